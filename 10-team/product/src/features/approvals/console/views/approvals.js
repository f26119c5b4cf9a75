// The approval inbox, and the count of what is waiting.
import { requestCard } from "../approvals/card.js";
import { inChat } from "../approvals/live.js";
import { element, empty, fill, page } from "../lib/dom.js";
import { hasUnsaved } from "../lib/forms.js";

/** It asks, as the inbox's stream says nothing of a request that is cancelled or expires. */
const POLL_MS = 3000;
const MOST_EARLIER = 50;

export function approvals(api) {
  const badge = element("span", { class: "count" });
  const list = element("div", { class: "cards" });
  const offline = element("p", { class: "status", role: "status" });
  /** The cards that can still be answered, by id. */
  const open = new Map();
  let latest = 0;

  function settle(request) {
    const old = open.get(request.id);
    if (!open.delete(request.id)) return;
    const card = requestCard(api, request);
    // Someone else answered first, and the words that were meant for it are still worth having.
    const unsent = hasUnsaved(old) && old.querySelector("textarea")?.value;
    if (unsent) card.append(element("p", { class: "muted verbatim" }, `Not sent: ${unsent}`));
    const hadFocus = old.contains(document.activeElement);
    old.replaceWith(card);
    if (hadFocus) card.focus();
  }

  function answered(request) {
    settle(request);
    poll();
  }

  /** A new card goes last, and none is removed, so that another never slides under a finger. */
  async function refresh() {
    const mine = ++latest;
    const { requests } = await api.get("api/v1/inbox?status=pending");
    if (mine !== latest) return;
    const waiting = element("span", { class: "unseen" }, " waiting");
    fill(badge, requests.length > 0 && [requests.length, waiting]);
    for (const request of requests.toReversed()) {
      if (open.has(request.id)) continue;
      open.set(request.id, list.appendChild(requestCard(api, request, answered)));
    }
    const pending = new Set(requests.map(({ id }) => id));
    dispatchEvent(new CustomEvent("approvals-pending", { detail: pending }));
    for (const [id, card] of open) {
      if (pending.has(id)) continue;
      const request = await api.get(`api/v1/requests/${encodeURIComponent(id)}`).catch(unlessGone);
      if (request) settle(request);
      else if (open.delete(id)) card.remove();
    }
  }

  function poll() {
    if (document.hidden) return;
    refresh().then(
      () => fill(offline),
      (error) => fill(offline, error.message),
    );
  }
  setInterval(poll, POLL_MS);
  addEventListener("approvals-changed", poll);
  document.addEventListener("visibilitychange", poll);
  poll();

  async function earlier() {
    poll();
    const { requests } = await api.get(`api/v1/inbox?status=all&limit=${MOST_EARLIER}`);
    const cards = requests.flatMap((each) =>
      each.state === "pending" ? [] : requestCard(api, each),
    );
    return page(
      { title: "Earlier requests", back: { href: "#/approvals", label: "Approvals" } },
      element("div", { class: "cards" }, cards),
      empty("None yet", "A request comes here once it is answered or cancelled."),
    );
  }

  async function show(part) {
    if (part) return await earlier();
    open.clear();
    fill(list);
    await refresh();
    const actions = element("a", { class: "button", href: "#/approvals/earlier" }, "Earlier");
    return page(
      { title: "Approvals", actions },
      offline,
      list,
      empty("Nothing is waiting", "When an agent needs your consent or an answer, it asks here."),
    );
  }

  return {
    title: "Approvals",
    icon: "M12 3l8 3v6c0 4-3 7.5-8 9-5-1.5-8-5-8-9V6zM8.5 12l2.5 2.5 4.5-5",
    badge,
    pinned: true,
    show,
    ...inChat(api),
  };
}

function unlessGone(error) {
  if (error.status !== 404) throw error;
}
