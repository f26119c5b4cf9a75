// A request in the chat: one card, whose buttons give way to its outcome however it ends.
import { element, fill } from "../lib/dom.js";
import { fromAgent } from "../lib/messages.js";
import { requestCard } from "./card.js";

/** What the approvals view adds to the chat. */
export function inChat(api) {
  /** The short ids of the requests that are shown as cards. */
  const asked = new Set();

  function chatCard({ content, buttons }) {
    if (buttons?.length) dispatchEvent(new Event("approvals-changed"));
    const id = /^\/(?:approve|answer) (\S+)/.exec(buttons?.[0]?.line ?? "")?.[1];
    if (!id) return undefined;
    asked.add(id.slice(-6));
    return liveCard(api, id, fromAgent(content));
  }

  const repeatsCard = (text) => asked.has(/^I have asked the owner \((\w+)\)/.exec(text)?.[1]);
  return { chatCard, repeatsCard };
}

/** `notice` is shown until the request has been fetched. */
function liveCard(api, id, notice) {
  const node = element("div", notice);
  const over = new AbortController();
  let state;

  function show(request) {
    if (request.state === state || over.signal.aborted) return;
    state = request.state;
    if (state !== "pending") over.abort();
    fill(node, requestCard(api, request, state === "pending" ? answered : undefined));
  }

  function answered(request) {
    show(request);
    dispatchEvent(new Event("approvals-changed"));
  }

  /** If it fails, the next poll of the inbox tries again. */
  function refresh() {
    api.get(`api/v1/requests/${encodeURIComponent(id)}`).then(show, (error) => {
      if (error.status !== 404) return;
      over.abort();
      fill(node, element("p", { class: "muted" }, "The request was deleted."));
    });
  }

  const onPoll = ({ detail: pending }) => (state && pending.has(id)) || refresh();
  addEventListener("approvals-pending", onPoll, { signal: over.signal });
  refresh();
  return node;
}
