// Loaded into a step's program with `--import`. It changes none of the program's code, and reports
// what the program does as it happens, so that nothing is lost to `kill -9`.
import { AsyncLocalStorage } from "node:async_hooks";
import type { ChildProcess } from "node:child_process";
import { subscribe } from "node:diagnostics_channel";
import { Interface } from "node:readline/promises";
import type { Reply } from "./recording.ts";
import { traceLines } from "./trace-lines.ts";

/** One pass of the loop: a model call, and the tools that it asks for. */
export interface Round {
  id: string;
  number: number;
  session: string;
  sender?: { schedule?: object; delegate?: { member?: { name: string } } };
}

export type Message =
  | { role: "user"; content: Reply["content"] }
  | ({ role: "assistant"; errorMessage?: string } & Reply);

export type Report =
  | { type: "printed"; stream: "stdout" | "stderr"; text: string }
  | { type: "prompt"; text: string }
  | { type: "spawned" | "exited"; pid: number }
  | { type: "line"; round: Round; file: string; line: number }
  | { type: "stored"; round: Round; message: Message }
  | { type: "request"; id: string; round?: Round };

interface Turn {
  session: { id?: string; messages: Message[] };
  sender?: Round["sender"];
  model?: unknown;
}

/** Everything goes down one channel, which keeps it in order. */
const report = (what: Report) => process.send?.(what);
process.on("disconnect", () => process.exit(1));
process.channel?.unref();

// The program prompts, and asks before a command, only when a terminal is typing to it.
process.stdin.isTTY = true;
for (const stream of ["stdout", "stderr"] as const) {
  process[stream].write = (text: string | Uint8Array) => {
    report({ type: "printed", stream, text: Buffer.from(text).toString() });
    return true;
  };
}

// A model can print "you> " too, so the printed text cannot show that the program is waiting.
const { prompt } = Interface.prototype;
Interface.prototype.prompt = function () {
  prompt.call(this);
  report({ type: "prompt", text: this.getPrompt() });
};

// A shell command has a process group of its own, which would outlive a killed program.
subscribe("child_process", (message) => {
  const child = (message as { process: ChildProcess }).process;
  child.on("spawn", () => report({ type: "spawned", pid: Number(child.pid) }));
  child.on("exit", () => report({ type: "exited", pid: Number(child.pid) }));
});

/** The round that the running code belongs to. Several conversations may be under way at once. */
const current = new AsyncLocalStorage<Round>();
const sessions = new WeakMap<object, { turn: Turn; round: Round; stored: number }>();

/** Notes the start of a turn or a round, and reports the messages that the session has gained. */
function follow(turn: Turn, number = 1): void {
  const { session, sender } = turn;
  const fresh = { id: crypto.randomUUID(), number, session: session.id ?? "only", sender };
  const state = sessions.get(session) ?? { turn, round: fresh, stored: session.messages.length };
  sessions.set(session, state);
  // Mail is recorded with only a part of a turn, which has no model.
  const isNewTurn = turn.model && turn !== state.turn;
  if (isNewTurn || number > state.round.number) Object.assign(state, { turn, round: fresh });
  for (const message of session.messages.slice(state.stored)) {
    report({ type: "stored", round: state.round, message });
    state.stored++;
  }
  current.enterWith(state.round);
}

const traced: Record<string, string> = JSON.parse(process.env.DEMO_TRACED ?? "{}");
await traceLines(traced, ["turn", "round"], (file, line, [turn, number]) => {
  if (turn) follow(turn as Turn, number as number | undefined);
  const round = current.getStore();
  if (round) report({ type: "line", round, file, line });
});

// The header lets the demo's server match a request to the round that made it.
const { fetch } = globalThis;
globalThis.fetch = (url, options) => {
  if (!String(url).startsWith(`${process.env.ANTHROPIC_BASE_URL}/`)) return fetch(url, options);
  const id = crypto.randomUUID();
  report({ type: "request", id, round: current.getStore() });
  const headers = new Headers(options?.headers);
  headers.set("x-demo-request", id);
  return fetch(url, { ...options, headers });
};
