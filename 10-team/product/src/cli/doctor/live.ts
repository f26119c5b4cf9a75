// `doctor --live`: says what it will cost, tests the model in a chat, and logs in to each channel.

import { join } from "node:path";
import { estimate } from "../../../../src/core/tokens.ts";
import { ledger } from "../../base/usage/ledger.ts";
import { describeTotals, money } from "../../base/usage/wording.ts";
import { priceOf } from "../../core/catalogue.ts";
import { count, localTime } from "../../lib/text.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import { loginChecks } from "./channels.ts";
import { type Check, runChecks, type Say } from "./checks.ts";
import { EXPECTED_CALLS, modelChecks } from "./live-model.ts";
import type { Report } from "./report.ts";
import type { Subject } from "./subject.ts";
import type { OpenTestChat } from "./test-chat.ts";

/** Allowances for each call: the test's own messages so far, and a short reply with its thinking. */
const MESSAGE_TOKENS = 400;
const REPLY_TOKENS = 200;

interface Context {
  terminal: Terminal;
  signal: AbortSignal;
  announce: Report["announce"];
  /** Runs each check, and reports it as soon as it is done. */
  run(checks: Check[]): Promise<void>;
  /** `unasked` is the answer when there is nobody to ask. */
  consents(question: string, unasked?: boolean): Promise<boolean>;
}

/** `server` is the check of whether one runs. Returns false if the person interrupts. */
export function runLive(subject: Subject, terminal: Terminal, report: Report, server: Check[]) {
  async function serverMayRun(): Promise<boolean> {
    return (await runChecks(server)).some(({ status }) => status !== "note");
  }

  return terminal.untilInterrupted(async (signal) => {
    const context: Context = {
      terminal,
      signal,
      announce: report.announce,
      async run(checks) {
        for (const check of checks) {
          if (signal.aborted) return;
          const findings = await runChecks([check]);
          if (!signal.aborted) report.add(findings);
        }
      },
      async consents(question, unasked = false) {
        if (subject.options.yes || !terminal.ui) return subject.options.yes ?? unasked;
        return (await terminal.ui.select(question, ["Yes", "No"], signal)) === 0;
      },
    };
    await testModel(subject, context);
    await context.run(loginChecks(subject, { serverMayRun, consents: context.consents }));
    return !signal.aborted;
  });
}

async function testModel(subject: Subject, context: Context): Promise<void> {
  const { terminal, signal, run } = context;
  await using opened = new AsyncDisposableStack();
  let chat: OpenTestChat | undefined;
  async function start(say: Say): Promise<void> {
    const started = opened.use(await subject.openChat(subject.options, terminal, signal));
    if (started.llm.provider === "practice") {
      return say.note("The model was not tried, as only the practice model would answer.");
    }
    noteOtherModels(started, subject, say);
    const cost = describeCost(started, subject);
    say.note(cost);
    context.announce(cost);
    chat = started;
  }
  const live = { name: "live", fix: "Mend that. A chat would fail in the same way." };
  await run([{ ...live, run: start }]);
  if (!chat || signal.aborted) return;
  if (await context.consents("Make these calls?", true)) {
    await run([...modelChecks(chat, chat.request().tools.length > 0), spentCheck(chat, subject)]);
  } else {
    await run([{ ...live, run: (say) => say.note("The model was not tried.") }]);
  }
}

function spentCheck({ session }: OpenTestChat, { options }: Subject): Check {
  return {
    name: "spent",
    fix: "Check that .state/usage in the workspace can be read.",
    run(say) {
      const book = ledger(join(options.workspace, ".state", "usage"));
      const firstDay = localTime(session.log.header.timestamp).slice(0, 10);
      say.note(describeTotals(book.ofSession(session.id, firstDay)));
    },
  };
}

function describeCost({ llm, request }: OpenTestChat, { config }: Subject): string {
  const { system, tools } = request();
  const size = estimate([system, tools]) + MESSAGE_TOKENS;
  const tokens = Math.ceil((EXPECTED_CALLS * (size + REPLY_TOKENS)) / 1000) * 1000;
  const calls = `${EXPECTED_CALLS} calls to ${llm.wanted}/${llm.model} will use about ${count(tokens, "token")}`;
  const price = config.prices[llm.model] ?? priceOf(llm.model, size);
  if (!price) return `${calls}. Its price is not known.`;
  const usd = (EXPECTED_CALLS * (size * price.input + REPLY_TOKENS * price.output)) / 1e6;
  return `${calls}: about ${money(usd)}, or less with the cache.`;
}

function noteOtherModels({ llm }: OpenTestChat, subject: Subject, say: Say): void {
  // The `agents` check has already reported any mistake in their files.
  const agents = subject.agents({ ...say, warning() {}, fault() {} }).all();
  const others = agents.filter((agent) => {
    return agent.llm.model !== llm.model || agent.llm.wanted !== llm.wanted;
  });
  if (others.length === 0) return;
  const ids = others.map(({ id }) => id).join(", ");
  say.note(`These agents use other models, which --agent <id> tries: ${ids}.`);
}
