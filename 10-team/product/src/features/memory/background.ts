// Writes each turn to the journal, and learns from it in the background, so that no reply waits.

import * as z from "zod";
import type { Feature } from "../../../../src/core/feature.ts";
import { defineTool } from "../../../../src/core/tool.ts";
import type { App } from "../../base/app.ts";
import type { Options } from "../../cli/arguments.ts";
import { kindOf } from "../../core/origins.ts";
import { MINUTE } from "../../lib/duration.ts";
import { describeError } from "../../lib/errors.ts";
import { journalOf, latestTurn } from "./journal.ts";
import type { Learning } from "./learning.ts";
import { retention } from "./retention.ts";
import type { Scope } from "./scope.ts";
import type { MemoryStore } from "./store.ts";

export function background(app: App, memory: MemoryStore, learning: Learning): Feature {
  const { options, now, warn } = app;
  const { scopes, settings } = memory;
  const removeOldSessions = retention(app, memory);
  const keepsJournal = !options.isTest && isSaved(options);
  // A server calls `tick` itself, and a chat needs a timer. A single turn, as with -p, gets neither.
  const isChat = keepsJournal && options.command === "chat" && !options.print;
  // A chat that a script drives finishes learning before it exits.
  const finishesFirst = isChat && !app.terminal.interactive;
  const shutdown = new AbortController();
  /** The scopes that have had a turn since the last tick. All others are checked once a minute. */
  const active = new Map<string, Scope>();
  let nextRound = 0;
  let working = Promise.resolve();

  async function tick(signal: AbortSignal): Promise<void> {
    if (!settings().enabled) return;
    // A wait of over a minute means that the clock has been set back.
    const wait = nextRound - now().getTime();
    const isRound = wait <= 0 || wait > MINUTE;
    if (isRound) nextRound = now().getTime() + MINUTE;
    const due = isRound ? scopes.all() : [...active.values()];
    active.clear();
    for (const scope of settings().learn ? due : []) {
      await learning.runIfDue(scope, signal);
      // Yield to the event loop, since there may be thousands of scopes.
      await new Promise(setImmediate);
    }
    if (isRound && !signal.aborted) await removeOldSessions();
  }

  function tickSoon(): void {
    working = working
      .then(() => tick(shutdown.signal))
      .catch((error) => warn(describeError(error)));
  }
  const first = isChat ? setImmediate(tickSoon) : undefined;
  const timer = isChat ? setInterval(tickSoon, MINUTE).unref() : undefined;

  return {
    tick,
    running: learning.running,

    observe(event, session) {
      if (event.type !== "agent_end" || !keepsJournal) return;
      if (!settings().enabled || !settings().learn) return;
      const last = event.messages.at(-1);
      if (last?.role === "assistant" && ["refusal", "rejected"].includes(last.stopReason)) return;
      try {
        const { sender, turn } = latestTurn(session, event.messages.length, now());
        // Only people are learned from. A job's turn would also delay the dream, which waits for quiet.
        if (kindOf(sender) !== "person" || !turn.said) return;
        const scope = scopes.of(session.agent.id, sender);
        journalOf(scope).add(turn);
        active.set(scope.state, scope);
        if (isChat) tickSoon();
      } catch (error) {
        warn(`That turn will not be learned from. ${describeError(error)}`);
      }
    },

    async stop() {
      clearImmediate(first);
      clearInterval(timer);
      if (!finishesFirst) shutdown.abort();
      await working;
    },
  };
}

export function reflectTool(
  { options, now }: App,
  { scopes, settings }: MemoryStore,
  learning: Learning,
) {
  return defineTool({
    name: "reflect",
    description: "Learn from the recent conversation now. This also happens by itself.",
    input: z.strictObject({}),
    offeredTo: (_session, sender) =>
      kindOf(sender) === "person" && isSaved(options) && settings().learn,
    async run(_input, { session, sender, signal }) {
      const scope = scopes.of(session.agent.id, sender);
      journalOf(scope).add({ ...latestTurn(session, 0, now()).turn, work: "" });
      const added = await learning.reflect(scope, { sender, signal, cause: "message" });
      return added.map(({ text }) => `Observed: ${text}`).join("\n") || "Nothing new.";
    },
  });
}

/** The test chat of `init` and `doctor` saves nothing, but must offer the tools of a saved chat. */
function isSaved({ isTest, command, session }: Options): boolean {
  return Boolean(isTest) || command === "server" || session !== false;
}
