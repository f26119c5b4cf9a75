// Keeps the journal, and learns from it off to one side, so that no reply ever waits for that.

import * as z from "zod";
import type { Feature } from "../../../../src/core/feature.ts";
import { defineTool } from "../../../../src/core/tool.ts";
import { kindOf } from "../../core/origins.ts";
import { MINUTE } from "../../lib/duration.ts";
import { describeError } from "../../lib/errors.ts";
import { journalOf, latestTurn } from "./journal.ts";
import type { Learning } from "./learning.ts";
import type { Scope, Scopes } from "./scope.ts";
import type { Settings } from "./settings.ts";

export interface BackgroundOptions {
  scopes: Scopes;
  learning: Learning;
  settings(): Settings;
  /** Removes old sessions. */
  tidy(): Promise<void>;
  /**
   * A server ticks. A chat needs a timer, and a script's chat finishes its work before it ends.
   * A test has the tools of a saved chat, but keeps no journal.
   */
  mode: "server" | "chat" | "script" | "once" | "unsaved" | "test";
  now(): Date;
  warn(text: string): void;
}

export function background(options: BackgroundOptions): Feature {
  const { scopes, learning, settings, mode, now, warn } = options;
  const isChat = mode === "chat" || mode === "script";
  const ending = new AbortController();
  /** Those that have had a turn since they were last looked at. */
  const stirred = new Map<string, Scope>();
  let nextRound = 0;
  let working = Promise.resolve();

  async function tick(signal: AbortSignal): Promise<void> {
    // A round that is over a minute away was planned by a clock that has since gone back.
    const wait = nextRound - now().getTime();
    const isRound = wait <= 0 || wait > MINUTE;
    if (isRound) nextRound = now().getTime() + MINUTE;
    const due = isRound ? scopes.all() : [...stirred.values()];
    stirred.clear();
    for (const scope of settings().learn ? due : []) {
      await learning.tend(scope, signal);
      // There may be thousands, and messages are arriving.
      await new Promise(setImmediate);
    }
    if (isRound && !signal.aborted) await options.tidy();
  }

  function tickSoon(): void {
    working = working.then(() => tick(ending.signal)).catch((error) => warn(describeError(error)));
  }
  const first = isChat ? setImmediate(tickSoon) : undefined;
  const timer = isChat ? setInterval(tickSoon, MINUTE).unref() : undefined;

  const reflect = defineTool({
    name: "reflect",
    description: "Learn from the recent conversation now. This also happens by itself.",
    input: z.strictObject({}),
    offeredTo: (_session, sender) =>
      kindOf(sender) === "person" && mode !== "unsaved" && settings().learn,
    async run(_input, { session, sender, signal }) {
      const scope = scopes.of(session.agent.id, sender);
      journalOf(scope).add({ ...latestTurn(session, 0, now()).turn, work: "" });
      const added = await learning.reflect(scope, { sender, signal, cause: "message" });
      return added.map(({ text }) => `Observed: ${text}`).join("\n") || "Nothing new.";
    },
  });

  return {
    tools: [reflect],
    tick,
    running: learning.running,

    observe(event, session) {
      if (event.type !== "agent_end" || !settings().learn) return;
      if (mode === "unsaved" || mode === "test") return;
      const last = event.messages.at(-1);
      if (last?.role === "assistant" && ["refusal", "rejected"].includes(last.stopReason)) return;
      try {
        const { sender, turn } = latestTurn(session, event.messages.length, now());
        // A job says the same every day, and is no sign that anyone is awake. An agent is no person.
        if (kindOf(sender) !== "person" || !turn.said) return;
        const scope = scopes.of(session.agent.id, sender);
        journalOf(scope).add(turn);
        stirred.set(scope.state, scope);
        if (isChat) tickSoon();
      } catch (error) {
        warn(`That turn will not be learned from. ${describeError(error)}`);
      }
    },

    async stop() {
      clearImmediate(first);
      clearInterval(timer);
      if (mode !== "script") ending.abort();
      await working;
    },
  };
}
