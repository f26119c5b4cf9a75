// The console's frame: the navigation, and the view that the address names.
import * as features from "./features.js";
import { apiClient } from "./lib/api.js";
import { element, icon, page, problem } from "./lib/dom.js";
import { hasUnsaved, mayLeave } from "./lib/forms.js";
import { signIn } from "./lib/sign-in.js";
import { chat } from "./views/chat.js";
import { sessions } from "./views/sessions.js";
import { usage } from "./views/usage.js";

/**
 * Each is called once with the API and the list of views, and gives `{title, icon, badge?, pinned?,
 * show, shown?}`. For the address `#/name/part?query`, `show(part, query)` gives what is put on the
 * page, and `shown` is called then. Pinned views are listed first. The server writes features.js.
 */
const VIEWS = { chat, sessions, ...features, usage };

const main = document.querySelector("main");
const account = signIn(document.querySelector("#app"));
await account.token();
const api = apiClient(account);

const views = [];
for (const [name, make] of Object.entries(VIEWS)) {
  const view = make(api, views);
  const link = element("a", { href: `#/${name}` }, icon(view.icon), view.title, view.badge);
  views.push({ ...view, name, link });
}
views.sort((first, second) => Boolean(second.pinned) - Boolean(first.pinned));
document.querySelector("nav").append(...views.map(({ link }) => link));

let address;
let visits = 0;

async function route() {
  address = location.hash;
  const visit = ++visits;
  const [, name, part = "", query] = /^#\/(\w+)(?:\/([^?]*))?(?:\?(.*))?$/.exec(address) ?? [];
  const view = views.find((each) => each.name === name) ?? views[0];
  for (const { link } of views) link.ariaCurrent = link === view.link ? "page" : null;
  document.title = `${view.title} · Brine`;

  let content;
  try {
    content = await view.show(decodeURIComponent(part), new URLSearchParams(query));
  } catch (error) {
    const again = element("button", { onclick: route }, "Try again");
    content = page({ title: view.title, actions: again }, problem(error.message));
  }
  if (visit !== visits) return;
  main.replaceChildren(content);
  main.scrollTop = 0;
  main.focus();
  view.shown?.();
}

addEventListener("hashchange", () => {
  if (location.hash === address) return;
  if (mayLeave()) route();
  else history.pushState(null, "", address || location.pathname);
});
addEventListener("beforeunload", (event) => hasUnsaved() && event.preventDefault());
document.querySelector("#skip").onclick = () => main.focus();
document.querySelector("#sign-out").onclick = () => mayLeave() && account.signOut();
await route();
