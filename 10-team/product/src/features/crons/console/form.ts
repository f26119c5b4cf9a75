// The form for a job, new or old.
import { api, Buttons, Field, Form, h, useLoad, useState, type Values, zone } from "brine/console";
import type { JobCard } from "../shapes.ts";
import { repeatOf, timingOf } from "./repeat.ts";
import type { Fields } from "./save.ts";
import { nextInWords } from "./times.ts";
import { WhenFields } from "./when-fields.ts";

const BODIES = {
  message: { label: "Message", hint: "Sent as it is, with no call to a model" },
  prompt: { label: "Prompt", hint: "Each run starts a new session, so say all that it needs" },
};
const KINDS: [string, string][] = [
  ["message", "A reminder"],
  ["prompt", "A job for the agent"],
];
const NAME_LENGTH = 40;

interface JobFormProps {
  /** As it was when the form was opened. */
  job?: JobCard;
  /** For an old job, it is given only the fields that have changed. */
  save(fields: Fields, id?: string): Promise<void>;
}

export function JobForm({ job, save }: JobFormProps) {
  const [first] = useState(() => {
    const timezone = job?.zone ?? zone();
    return { timezone, repeat: repeatOf(job, timezone) };
  });
  const [repeat, setRepeat] = useState(first.repeat);
  const [timezone, setTimezone] = useState(first.timezone);
  const [kind, setKind] = useState<keyof typeof BODIES>(
    job?.kind === "prompt" ? "prompt" : "message",
  );
  const timing = timingOf(repeat);
  const isSameTiming = JSON.stringify(timing) === JSON.stringify(timingOf(first.repeat));
  const isRetimed = !job || !isSameTiming || timezone !== first.timezone;

  async function submit(values: Values): Promise<void> {
    if (!timing) throw new Error("Choose at least one day.");
    // A browser sends each line break of a text area as CR LF.
    const body = (values[kind] ?? "").replaceAll("\r\n", "\n").trim();
    if (!body) throw new Error(`Write the ${kind} first.`);
    const { name = "", description = "", agent, id } = values;
    const fields: Fields = {};
    if (!job || name !== job.name) fields.name = name.trim() || nameFrom(body);
    if (description !== (job?.description ?? "")) fields.description = description;
    if (body !== job?.body || kind !== job.kind) fields[kind] = body;
    if (agent !== undefined && agent !== (job?.agent ?? "")) fields.agent = agent || null;
    if (isRetimed) Object.assign(fields, timing, "every" in timing ? {} : { timezone });
    if (job?.once && repeat.kind !== "once") fields.one_off = false;
    await save(fields, id?.trim());
  }

  const onKind = (value: string) => setKind(value === "prompt" ? "prompt" : "message");
  const unchanged = isRetimed ? undefined : `Next run: ${nextInWords(job)}`;
  const buttons = h(
    Buttons,
    null,
    h("button", { class: "main" }, "Save"),
    h("a", { class: "button", href: "#/crons" }, "Cancel"),
  );
  const idHint = "The name of its folder. If empty, it is made from the name.";
  return h(
    Form,
    { submit, guarded: true, buttons },
    // Only a reminder can be for someone else.
    !job?.recipient && h(Field, { label: "Kind", value: kind, options: KINDS, onValue: onKind }),
    h(Field, { ...BODIES[kind], name: kind, value: job?.body, rows: 4, required: true }),
    h(WhenFields, { repeat, setRepeat, timezone, setTimezone, unchanged }),
    h(
      "div",
      { class: "pair" },
      h(Field, { label: "Name", name: "name", value: job?.name, hint: "Optional" }),
      h(Field, {
        label: "Description",
        name: "description",
        value: job?.description,
        hint: "Optional",
      }),
      kind === "prompt" && h(AgentField, { chosen: job?.agent }),
      !job && h(Field, { label: "Id", name: "id", hint: idHint, verbatim: true }),
    ),
  );
}

function AgentField({ chosen }: { chosen?: string }) {
  const { data = [] } = useLoad("agents", () => api.get<{ id: string; name?: string }[]>("agents"));
  const names = new Map([["", "The default"]]);
  if (chosen) names.set(chosen, chosen);
  for (const { id, name = id } of data) names.set(id, name);
  return h(Field, { label: "Agent", name: "agent", value: chosen, options: [...names] });
}

/** The first words. */
function nameFrom(body: string): string {
  const [line = ""] = body.split("\n");
  const start = [...line].slice(0, NAME_LENGTH).join("");
  return start === line ? line.replace(/\.$/, "") : `${start.replace(/\s+\S*$/, "")}…`;
}
