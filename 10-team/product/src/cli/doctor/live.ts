// `doctor --live`: says what it will cost, tests the model in a chat, and logs in to each channel.

import { join } from "node:path";
import { estimate } from "../../../../src/core/tokens.ts";
import { ledger } from "../../base/usage/ledger.ts";
import { describeTotals, money } from "../../base/usage/wording.ts";
import { priceOf } from "../../core/catalogue.ts";
import { count, dayOf } from "../../lib/text.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import { openTestChat, type TestChat } from "../test-chat/open.ts";
import { loginChecks } from "./channels.ts";
import { type Check, runChecks, type Say } from "./checks.ts";
import { EXPECTED_CALLS, modelChecks } from "./live-model.ts";
import type { Report } from "./report.ts";
import type { Subject } from "./subject.ts";

/** Estimates for each call: the test's messages so far, and a short reply with its thinking. */
const MESSAGE_TOKENS = 400;
const REPLY_TOKENS = 200;

/** `serverChecks` tell whether a server is running. Returns false if the person interrupts. */
export function runLive(
  subject: Subject,
  terminal: Terminal,
  report: Report,
  serverChecks: Check[],
) {
  const { options } = subject;

  async function serverMayRun(): Promise<boolean> {
    return (await runChecks(serverChecks)).some(({ status }) => status !== "note");
  }

  return terminal.untilInterrupted(async (signal) => {
    /** Reports each check as soon as it is done. */
    async function run(checks: Check[]): Promise<void> {
      for (const check of checks) {
        if (signal.aborted) return;
        const findings = await runChecks([check]);
        if (!signal.aborted) report.add(findings);
      }
    }

    /** `unasked` is the answer when there is nobody to ask. */
    async function consents(question: string, unasked = false): Promise<boolean> {
      if (options.yes || !terminal.ui) return options.yes ?? unasked;
      return (await terminal.ui.select(question, ["Yes", "No"], signal)) === 0;
    }

    async function testModel(): Promise<void> {
      await using opened = new AsyncDisposableStack();
      let chat: TestChat | undefined;
      async function openAndShowCost(say: Say): Promise<void> {
        const started = opened.use(await openTestChat(options, terminal, signal));
        if (started.session.llm.provider === "practice") {
          return say.note("The model was not tried, as only the practice model would answer.");
        }
        noteOtherModels(started, subject, say);
        const cost = describeCost(started, subject);
        say.note(cost);
        report.announce(cost);
        chat = started;
      }
      const live = { name: "live", fix: "Correct the cause. A chat would fail in the same way." };
      await run([{ ...live, run: openAndShowCost }]);
      if (!chat || signal.aborted) return;
      if (await consents("Make these calls?", true)) {
        await run([...modelChecks(chat), spentCheck(chat, subject)]);
      } else {
        await run([{ ...live, run: (say) => say.note("The model was not tried.") }]);
      }
    }

    await testModel();
    for (const { liveChecks } of options.definitions) {
      await run((await liveChecks?.(subject, { signal, consents })) ?? []);
    }
    await run(loginChecks(subject, { serverMayRun, consents }));
    return !signal.aborted;
  });
}

function spentCheck({ session }: TestChat, { options }: Subject): Check {
  return {
    name: "spent",
    fix: "Check that .state/usage in the workspace can be read.",
    run(say) {
      const book = ledger(join(options.workspace, ".state", "usage"));
      const firstDay = dayOf(session.log.header.timestamp);
      say.note(describeTotals(book.ofSession(session.id, firstDay)));
    },
  };
}

function describeCost({ session: { llm }, request }: TestChat, { config }: Subject): string {
  const { system, tools } = request();
  const size = estimate([system, tools]) + MESSAGE_TOKENS;
  const tokens = Math.ceil((EXPECTED_CALLS * (size + REPLY_TOKENS)) / 1000) * 1000;
  const calls = `${EXPECTED_CALLS} calls to ${llm.wanted}/${llm.model} will use about ${count(tokens, "token")}`;
  const price = config.prices[llm.model] ?? priceOf(llm.model, size);
  if (!price) return `${calls}. Its price is not known.`;
  const usd = (EXPECTED_CALLS * (size * price.input + REPLY_TOKENS * price.output)) / 1e6;
  return `${calls}: about ${money(usd)}, or less with the cache.`;
}

function noteOtherModels({ session: { llm } }: TestChat, subject: Subject, say: Say): void {
  // The `agents` check has already reported any mistake in their files.
  const agents = subject.agents({ ...say, warning() {}, fault() {} }).all();
  const others = agents.filter((agent) => {
    return agent.llm.model !== llm.model || agent.llm.wanted !== llm.wanted;
  });
  if (others.length === 0) return;
  const ids = others.map(({ id }) => id).join(", ");
  say.note(`These agents use other models, which --agent <id> tries: ${ids}.`);
}
