// The cards of the list: a job, a job whose file is broken, and a one-off that has finished.
import { Action, api, Badge, Buttons, goTo, h, Muted, Problem, toast } from "brine/console";
import type { ComponentChildren } from "preact";
import type { FinishedCard, JobCard, JobCards, JobText } from "../shapes.ts";
import { LongText, Result } from "./result.ts";
import { cardPathOf, pathOf } from "./save.ts";
import { nextInWords, timingInWords } from "./times.ts";

const BODY_TERMS = { message: "Says", prompt: "Does", heartbeat: "Checks" };

type Reloads = { reload(): Promise<void> };

const fact = (term: string, value: ComponentChildren) => [
  h("dt", null, term),
  h("dd", null, value),
];
export const messageOf = ({ kind, body }: JobText) => (kind === "message" ? body : undefined);

function aboutFacts({ kind, body, destination, agent, creator }: JobText) {
  return [
    fact(BODY_TERMS[kind], h(LongText, { text: body })),
    fact("To", destination),
    kind === "prompt" && agent && fact("Agent", agent),
    creator && fact("Made by", creator),
  ];
}

/** On the job's own page, its name and its runs are outside the card. */
export function Job({ job, reload, isAlone }: Reloads & { job: JobCard; isAlone?: boolean }) {
  const { id, name, description, problem, last } = job;
  const title = isAlone ? kindOf(job) : h("a", { href: `#/${pathOf(id)}` }, name);
  const lastRun = last
    ? h(Result, { key: last.id, run: last, message: messageOf(job) })
    : "It has not run yet";
  return h(
    "article",
    { class: "card job", "aria-label": name },
    h("header", null, h("h2", null, title), h(State, { job })),
    description !== "" && h(Muted, null, description),
    problem && h(Problem, null, problem),
    h(
      "dl",
      null,
      fact("When", timingInWords(job)),
      fact("Next", nextInWords(job)),
      aboutFacts(job),
      !isAlone && fact("Last", lastRun),
    ),
    h(Controls, { job, reload }),
  );
}

function kindOf({ kind, recipient }: JobText): string {
  if (kind === "message") return recipient ? `A reminder for ${recipient}` : "A reminder";
  return kind === "prompt" ? "A job for the agent" : "A checklist";
}

function State({ job: { isRunning, enabled, next } }: { job: JobCard }) {
  if (isRunning) return h(Badge, { tone: "good" }, "Running");
  if (!enabled) return h(Badge, null, "Off");
  if (!next) return h(Badge, { tone: "warm" }, "Time passed");
  return next.reason === "pause" ? h(Badge, { tone: "bad" }, "Paused") : null;
}

function Controls({ job, reload }: Reloads & { job: JobCard }) {
  const { id, name, kind, agent, enabled, isRunning, once, recipient } = job;
  async function run(): Promise<void> {
    if (isRunning) return toast(`${name} is running already.`);
    if (recipient && !confirm(`Send this reminder to ${recipient} now?`)) return;
    await api.request("POST", `${cardPathOf(id)}/run`).finally(reload);
    toast(`${name} is starting.`);
  }
  async function toggle(): Promise<void> {
    await api.request("PUT", cardPathOf(id), { enabled: !enabled }).finally(reload);
    const hasPassed = once && Date.parse(once.time) < Date.now();
    if (!enabled && hasPassed) toast("Its time has passed. Edit it to choose another.");
  }
  const edit = h("a", { class: "button", href: `#/${pathOf(id)}?edit` }, "Edit");
  return [
    kind === "heartbeat" && h(Muted, null, `To change it, edit HEARTBEAT.md in ${agent}’s folder.`),
    h(
      Buttons,
      null,
      kind !== "heartbeat" && edit,
      h(Action, { run }, "Run now"),
      h(Action, { run: toggle }, enabled ? "Turn off" : "Turn on"),
    ),
  ];
}

export function DeleteButton({ id, name, done }: { id: string; name: string; done?(): unknown }) {
  async function run(): Promise<void> {
    if (!confirm(`Move “${name}” to the trash?`)) return;
    await api.request("DELETE", pathOf(id));
    toast("Moved to the trash.");
    goTo("#/crons");
    await done?.();
  }
  return h(Action, { run, class: "danger" }, "Delete");
}

export function Broken({ job, reload }: Reloads & { job: JobCards["broken"][number] }) {
  const { id, problem, isHeartbeat } = job;
  return h(
    "article",
    { class: "card job", "aria-label": id },
    h("header", null, h("h2", null, id), h(Badge, { tone: "bad" }, "Broken")),
    h(Muted, null, `${problem} It does not run until its file is mended on the server.`),
    !isHeartbeat && h(Buttons, null, h(DeleteButton, { id, name: id, done: reload })),
  );
}

export function Finished({ job, reload }: Reloads & { job: FinishedCard }) {
  const { name, description, run } = job;
  const path = `cron-cards/finished?${new URLSearchParams({ run: run.id })}`;
  const clear = () => api.request("DELETE", path).finally(reload);
  const result = h(Result, { run, message: messageOf(job) });
  return h(
    "article",
    { class: "card job", "aria-label": `${name}, finished` },
    h("header", null, h("h3", null, name), h(Action, { run: clear, class: "quiet" }, "Clear")),
    description !== "" && h(Muted, null, description),
    h("dl", null, aboutFacts(job), fact("Ran", result)),
  );
}
