// The form for a job, new or old.
import { buttons, element, fill } from "../lib/dom.js";
import { editor, field, VERBATIM } from "../lib/forms.js";

const TIMINGS = {
  schedule: {
    choice: "On a schedule",
    label: "Schedule",
    hint: "Minute, hour, day, month, weekday: 0 9 * * 1-5",
  },
  every: { choice: "At an interval", label: "Every", hint: "Such as 30m, 2h or 1d" },
  at: { choice: "Once", label: "At", hint: "Such as 2031-01-31 09:30" },
};
const BODIES = {
  prompt: {
    choice: "A job for the agent",
    label: "Prompt",
    hint: "The message that starts each run",
  },
  message: {
    choice: "A reminder",
    label: "Message",
    hint: "Sent as it is, with no call to a model",
  },
};
/** When one of these is emptied, its key is removed from the file. */
const REMOVABLE = ["agent", "timezone"];

/** `save` is given only the fields that have changed. */
export function jobForm(job, agents, save) {
  const kinds = Object.keys(TIMINGS);
  const kind = kinds.find((each) => job[each]) ?? "schedule";
  const timings = Object.fromEntries(
    Object.entries(TIMINGS).map(([name, { label, hint }]) => {
      const attributes = { value: job[name], hint, required: true, class: "code", ...VERBATIM };
      return [name, field(label, name, attributes)];
    }),
  );
  const timing = element("div", timings[kind]);
  const runs = field("Runs", undefined, {
    value: kind,
    options: kinds.map((each) => [each, TIMINGS[each].choice]),
    onchange: ({ target }) => fill(timing, timings[target.value]),
  });

  const names = new Map(agents.map(({ id, name }) => [id, name ?? id]));
  if (job.agent && !names.has(job.agent)) names.set(job.agent, job.agent);
  const pair = (...fields) => element("div", { class: "pair" }, fields);
  const agent = field("Agent", "agent", {
    value: job.agent ?? "",
    options: [["", "The default"], ...names],
  });

  const [body, agentSlot] = [element("div"), element("div")];
  function showBody(name, value) {
    const { label, hint } = BODIES[name];
    fill(body, field(label, name, { value, rows: 5, required: true, hint }));
    fill(agentSlot, name === "prompt" && agent);
  }
  const firstBody = job.message ? "message" : "prompt";
  showBody(firstBody, job[firstBody]);
  const does = field("Kind", undefined, {
    value: firstBody,
    options: Object.entries(BODIES).map(([name, { choice }]) => [name, choice]),
    onchange: ({ target }) => showBody(target.value, body.querySelector("textarea").value),
  });

  function submit(values) {
    const changed = Object.entries(values).filter(([name, value]) => value !== (job[name] ?? ""));
    const fields = changed.map(([name, value]) => {
      return [name, REMOVABLE.includes(name) ? value.trim() || null : value];
    });
    return save(Object.fromEntries(fields));
  }

  return editor(
    submit,
    !job.id &&
      field("Id", "id", {
        required: true,
        hint: "The name of its folder, such as morning-news",
        ...VERBATIM,
      }),
    pair(
      field("Name", "name", { value: job.name, required: true }),
      field("Description", "description", { value: job.description }),
    ),
    does,
    body,
    pair(runs, timing),
    pair(
      field("Time zone", "timezone", {
        value: job.timezone,
        hint: "Such as Europe/Berlin. Yours, if empty",
        ...VERBATIM,
      }),
      agentSlot,
    ),
    buttons(
      element("button", { class: "main" }, "Save"),
      element("a", { class: "button", href: "#/crons" }, "Cancel"),
    ),
  );
}
