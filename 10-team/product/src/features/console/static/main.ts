// The console's frame: the navigation, and the view that the address names.

import type { ConsoleSettings } from "../shapes.ts";
import { signOut } from "./lib/account.ts";
import {
  address,
  api,
  h,
  Icon,
  settings,
  unread,
  useEffect,
  useLoad,
  useRef,
  whenLoaded,
} from "./lib/index.ts";
import { NAME } from "./lib/name.ts";
import { Logo, renderSignedIn } from "./sign-in.ts";
import { Boundary, hasView, loadViews, views } from "./views.ts";

const ADDRESS = /^#\/([^/?]+)(?:\/([^?]*))?(?:\?(.*))?$/;
const HOME = "chat";

function Frame() {
  const hash = address.use();
  const [, named = "", part = "", query] = ADDRESS.exec(hash) ?? [];
  const arrived = views.use();
  const name = [decoded(named), HOME].find(hasView) ?? arrived[0]?.name;
  const view = arrived.find((each) => each.name === name);
  const loaded = useSettings(hash);
  const main = useRef<HTMLElement>(null);

  useEffect(() => {
    main.current?.scrollTo(0, 0);
    if (!main.current?.contains(document.activeElement)) main.current?.focus();
  }, [hash]);

  const props = { part: decoded(part), query: new URLSearchParams(query) };
  const page = view && h(Boundary, { key: hash, title: view.title }, h(view.Page, props));
  const isOld = loaded.data && loaded.data.version !== document.documentElement.dataset.version;
  return h(
    "div",
    { class: "shell" },
    h(Title, { view: view?.title }),
    h("button", { class: "skip", onClick: () => main.current?.focus() }, "Skip to the content"),
    h("header", { class: "brand" }, h(Logo, null), h("span", null, NAME)),
    h(Navigation, { current: name }),
    h(
      "footer",
      null,
      // A copy on the home screen may stay open for weeks, and has no button to reload it.
      isOld && h("button", { class: "good", onClick: () => location.reload() }, "Reload to update"),
      !isOld && h("a", { class: "button quiet", href: "docs" }, "API"),
      h("button", { class: "quiet", onClick: signOut }, "Sign out"),
    ),
    h(
      "main",
      // It scrolls, so a keyboard must be able to reach it.
      { ref: main, tabIndex: 0 },
      loaded.data
        ? page
        : h(
            "div",
            { class: "page" },
            whenLoaded(loaded, () => null),
          ),
    ),
  );
}

/** Loads them again at each visit to a view or to the tab, since the zone or the server may have changed. */
function useSettings(hash: string) {
  const loaded = useLoad("settings", async () => {
    const latest = await api.get<ConsoleSettings>("console/settings");
    const isFirst = !settings.get();
    settings.set(latest);
    if (isFirst) loadViews();
    return latest;
  });
  useEffect(() => {
    const refresh = () => document.hidden || loaded.reload();
    if (settings.get()) void refresh();
    document.addEventListener("visibilitychange", refresh);
    return () => document.removeEventListener("visibilitychange", refresh);
  }, [hash]);
  return loaded;
}

function Navigation({ current }: { current?: string }) {
  const links = views
    .use()
    .map(({ name, title, icon, Badge }) =>
      h(
        "a",
        { key: name, href: `#/${name}`, "aria-current": name === current ? "page" : undefined },
        h(Icon, { path: icon }),
        title,
        Badge && h(Boundary, { title, quiet: true }, h(Badge, null)),
      ),
    );
  return h("nav", { "aria-label": "Views" }, links);
}

function Title({ view }: { view?: string }) {
  const number = unread.use();
  // Not in an effect, which waits for a frame that a hidden tab is slow to get.
  document.title = `${number > 0 ? `(${number}) ` : ""}${view ? `${view} · ` : ""}${NAME}`;
  return null;
}

/** An address that was typed by hand may hold a stray percent sign. */
function decoded(part: string): string {
  return new URLSearchParams(`part=${part.replace(/[+&]/g, encodeURIComponent)}`).get("part") ?? "";
}

// Only an installed copy on https has a badge.
unread.watch(() => navigator.setAppBadge?.(unread.get()).catch(() => {}));
await renderSignedIn(h(Frame, null));
