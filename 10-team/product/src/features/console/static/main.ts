// The console's frame: the navigation, and the view that the address names.
import type { ConsoleSettings } from "../shapes.ts";
import { signOut } from "./lib/account.ts";
import {
  address,
  api,
  h,
  Icon,
  mayLeave,
  settings,
  useEffect,
  useLoad,
  useRef,
  type View,
  whenLoaded,
} from "./lib/index.ts";
import { renderSignedIn } from "./sign-in.ts";
import * as modules from "./views.js";

const ADDRESS = /^#\/([\w-]+)(?:\/([^?]*))?(?:\?(.*))?$/;
const USUAL_ORDER = 50;

const views = Object.entries<View>(modules)
  .map(([name, view]) => ({ name, order: USUAL_ORDER, ...view }))
  .sort((first, second) => first.order - second.order);

function Frame() {
  const hash = address.use();
  const [, name, part = "", query] = ADDRESS.exec(hash) ?? [];
  const view = views.find((each) => each.name === name) ?? views[0];
  const main = useRef<HTMLElement>(null);
  // Loaded again at each visit, since the person may have changed their zone in the chat.
  const loaded = useLoad("settings", async () => {
    settings.set(await api.get<ConsoleSettings>("console/settings"));
    return true;
  });
  const isFirst = useRef(true);

  useEffect(() => {
    document.title = `${view?.title} · Brine`;
    if (!isFirst.current) void loaded.reload();
    isFirst.current = false;
    main.current?.scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus();
  }, [hash]);

  const page =
    view && h(view.Page, { key: hash, part: decoded(part), query: new URLSearchParams(query) });
  const links = views.map(({ name, title, icon, Badge }) =>
    h(
      "a",
      { href: `#/${name}`, "aria-current": name === view?.name ? "page" : undefined },
      h(Icon, { path: icon }),
      title,
      Badge && h(Badge, null),
    ),
  );
  return h(
    "div",
    { class: "shell" },
    h("button", { class: "skip", onClick: () => main.current?.focus() }, "Skip to the content"),
    h("header", { class: "brand" }, h("img", { src: "console/icon.svg", alt: "" }), "Brine"),
    h("nav", { "aria-label": "Views" }, links),
    h(
      "footer",
      null,
      h("a", { class: "button quiet", href: "docs" }, "API"),
      h("button", { class: "quiet", onClick: () => mayLeave() && signOut() }, "Sign out"),
    ),
    h("main", { ref: main, tabIndex: -1 }, loaded.data ? page : whenLoaded(loaded, () => null)),
  );
}

/** An address that was typed by hand may hold a stray percent sign. */
function decoded(part: string): string {
  return new URLSearchParams(`part=${part.replace(/[+&]/g, encodeURIComponent)}`).get("part") ?? "";
}

await renderSignedIn(h(Frame, null));
