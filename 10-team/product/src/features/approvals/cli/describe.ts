// Formats requests for the terminal. Control characters are escaped, so no text can hide or fake a
// line.
import { columns } from "../../../lib/columns.ts";
import { jsonForTerminal } from "../../../lib/json.ts";
import { count, excerpt, revealed } from "../../../lib/text.ts";
import type { Request } from "../collection/model.ts";

type ShowTime = (iso: string) => string;

export function requestLine(
  { id, state, source, created_at, title }: Request,
  showTime: ShowTime,
): string {
  const from = excerpt(source, 10).padEnd(10);
  return oneLine([id, state.padEnd(9), from, showTime(created_at), excerpt(title, 200)].join("  "));
}

export function requestPage(request: Request, showTime: ShowTime): string {
  const { response, message, body } = request;
  const json = (value = {}) => (Object.keys(value).length > 0 ? jsonForTerminal(value) : "");
  const rows: string[][] = [
    ["id", request.id],
    ["state", request.state],
    ["source", request.source],
    ["kind", request.kind],
    ["priority", request.priority],
    ["answer type", request.response_type],
    ["created", showTime(request.created_at)],
    ["due", request.due_at ? showTime(request.due_at) : ""],
    ["tags", request.tags.join(", ")],
    ["context", json(request.context)],
    ["metadata", json(request.metadata)],
    ...request.links.map(({ label, url, path }) => ["link", `${label}: ${url || path || ""}`]),
    ...request.attachments.map(({ path, size_bytes }) => {
      return ["attachment", `${path} (${count(size_bytes, "byte")})`];
    }),
    ["answered", response ? `${showTime(response.created_at)} by ${response.responder}` : ""],
    ["answer", json(response?.payload)],
  ];
  const filled = rows.filter(([, text]) => text);
  const table = columns(filled.map(([term = "", text = ""]) => [term, oneLine(text)]));
  const prose = body.trimStart().startsWith(message) ? [body] : [message, body];
  return [oneLine(request.title), table, ...prose.map(revealed)].filter(Boolean).join("\n\n");
}

function oneLine(text: string): string {
  return revealed(text).replace(/[\t\n]/g, " ");
}
