// One request, whole, with every hidden character spelled out.
import {
  badge,
  buttons,
  download,
  element,
  icon,
  muted,
  outsideLink,
  problem,
} from "../lib/dom.js";
import { action } from "../lib/forms.js";
import { count, dotted, revealed, when } from "../lib/words.js";
import { answerForm } from "./answer.js";

const DECISIONS = new Map([
  ["approve", ["Approved", "good"]],
  ["reject", ["Rejected", "bad"]],
  ["revise", ["Sent back", "warm"]],
]);

/** With `answered`, it can be answered. */
export function requestCard(api, request, answered) {
  const { id, title, message, body, source, created_at, due_at, context, response } = request;
  const path = `api/v1/requests/${encodeURIComponent(id)}`;
  const due = answered && due_at && `due ${when(due_at)}`;
  const place = Object.values(context ?? {}).join(" · ");

  function attachment({ filename, size_bytes }) {
    const label = [icon("M12 4v11m-5-4 5 5 5-5M5 20h14"), revealed(filename)];
    async function save() {
      const file = await api.request("GET", `${path}/attachments/${encodeURIComponent(filename)}`);
      download(filename, await file.blob());
    }
    return action(label, save, { title: `Download ${count(size_bytes, "byte")}` });
  }

  async function respond(payload) {
    return await api.post(`${path}/responses`, { payload, responder: "console" });
  }

  return element(
    "article",
    { class: "card request", tabindex: -1, "aria-label": revealed(title) },
    element("header", element("h2", revealed(title)), stateOf(request)),
    muted(revealed(dotted(id.slice(-6), source, when(created_at), due))),
    Boolean(message) && message !== body && element("p", { class: "verbatim" }, revealed(message)),
    Boolean(body) && element("pre", revealed(body)),
    place !== "" && muted(`In ${revealed(place)}`),
    request.links.map(link),
    request.attachments.length > 0 && buttons(request.attachments.map(attachment)),
    request.problems?.map(problem),
    response && answerIn(response),
    answered && answerForm(request, respond, answered),
  );
}

function stateOf({ state, priority, response }) {
  if (state === "pending") return ["high", "urgent"].includes(priority) && badge(priority, "warm");
  return badge(...(DECISIONS.get(response?.payload.decision) ?? [state]));
}

function link({ label, url, path }) {
  const target = revealed(url ?? path ?? "");
  return element("p", url ? outsideLink(target, revealed(label)) : `${revealed(label)}: ${target}`);
}

function answerIn({ payload, responder, created_at }) {
  const lines = Object.entries(payload)
    .filter(([name, value]) => name !== "decision" || !DECISIONS.has(value))
    .map(
      ([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`,
    );
  return [
    lines.length > 0 && element("blockquote", { class: "verbatim" }, revealed(lines.join("\n"))),
    muted(`Answered by ${dotted(responder, when(created_at))}`),
  ];
}
