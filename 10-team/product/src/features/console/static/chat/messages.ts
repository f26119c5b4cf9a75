// What was said and done, as the chat and a stored session both show it.
import type { CallItem } from "../../../../http/record.ts";
import { h, Icon, Markdown, revealed, useState } from "../lib/index.ts";

const GIST_LENGTH = 200;
const CROSS = "M7 7l10 10M17 7 7 17";
const CLOCK = "M12 4a8 8 0 1 0 0 16 8 8 0 0 0 0-16m0 4v4l3 2";
const STATES: Record<CallItem["state"], { words: string; icon: string }> = {
  running: { words: "Running", icon: CLOCK },
  ok: { words: "Done", icon: "M5 13l4 4L19 7" },
  failed: { words: "Failed", icon: CROSS },
  asked: { words: "Needs approval", icon: CLOCK },
  refused: { words: "Not run", icon: "M6 12h12" },
  stopped: { words: "Stopped", icon: "M7 7h10v10H7z" },
  unknown: { words: "Outcome unknown", icon: "M9 9a3 3 0 1 1 3 3v2m0 4v.01" },
};

export function FromPerson({ text }: { text: string }) {
  return h("div", { class: "message person verbatim" }, text);
}

export function FromAgent({ text }: { text: string }) {
  return h("div", { class: "message prose" }, h(Markdown, { text }));
}

type CallProps = Pick<CallItem, "tool" | "input" | "output"> & { state?: CallItem["state"] };

export function Call({ tool, input, state, output }: CallProps) {
  // Most calls are never opened, and an output can be long.
  const [wasOpened, setOpened] = useState(false);
  const fields = fieldsOf(input);
  const gist = fields.find(([, value]) => typeof value === "string")?.[1] ?? "";
  const summary = h(
    "summary",
    { onClick: () => setOpened(true) },
    h("strong", null, revealed(tool)),
    h("span", null, revealed(String(gist).slice(0, GIST_LENGTH))),
    state &&
      h("small", { class: "state" }, h(Icon, { path: STATES[state].icon }), STATES[state].words),
  );
  const details = { class: `call ${state ?? ""}`, onToggle: () => setOpened(true) };
  return h("details", details, summary, wasOpened && h(CallBody, { fields, state, output }));
}

type Fields = [string, unknown][];

function CallBody({
  fields,
  state,
  output,
}: Pick<CallProps, "state" | "output"> & { fields: Fields }) {
  const inWords = (value: unknown) =>
    typeof value === "string" ? value : JSON.stringify(value, null, 2);
  const rows = fields.map(([name, value]): [string, string] => [
    revealed(name),
    revealed(inWords(value)),
  ]);
  if (output !== undefined)
    rows.push([state === "failed" ? "Error" : "Result", output || "(no output)"]);
  else if (state === "unknown")
    rows.push(["Result", "The server went down during this call. It may have run."]);
  return h(
    "dl",
    null,
    // A block that scrolls must be within reach of a keyboard.
    rows.map(([name, text]) => [
      h("dt", null, name),
      h("dd", null, h("pre", { tabIndex: 0 }, text)),
    ]),
  );
}

/** An input that was cut short, or is not an object, is shown as it is. */
function fieldsOf(json: string): Fields {
  try {
    const input = JSON.parse(json);
    if (input && typeof input === "object" && !Array.isArray(input)) return Object.entries(input);
  } catch {}
  return [["Input", json]];
}
