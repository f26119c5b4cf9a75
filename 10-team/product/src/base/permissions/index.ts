// Decides whether a tool call may run, and asks for consent. No prompt can bypass this code.

import * as z from "zod";
import type { Feature } from "../../../../src/core/feature.ts";
import { identityOf } from "../../../../src/core/sender.ts";
import type { ToolCall, ToolContext, Ui } from "../../../../src/core/tool.ts";
import type { JobStamp, Offer, Scope } from "../../core/consent.ts";
import { whoIn } from "../../core/operations.ts";
import { sourceOf } from "../../core/origins.ts";
import type { Hooks } from "../../engine/combine.ts";
import type { Monitor } from "../../engine/monitor.ts";
import { describeError } from "../../lib/errors.ts";
import { live } from "../../lib/live.ts";
import { excerpt, revealed, spelledOut } from "../../lib/text.ts";
import type { App } from "../app.ts";
import type { Definition } from "../definition.ts";
import { permissionsCommand } from "./command.ts";
import { decide, EFFECTS, type Question } from "./decide.ts";
import { chatGrants } from "./grants.ts";
import { refuseIfRuleIsMisspelt } from "./misspelt.ts";
import { hostToolsIn, parseRule } from "./rule.ts";
import { savedRules } from "./saved.ts";

/** A malformed rule stops the start, since it may have been meant to deny. */
export function permissionSettings(definitions: Definition[]) {
  const rules = z.record(z.string(), z.enum(EFFECTS)).superRefine((all, context) => {
    for (const key of Object.keys(all)) {
      try {
        parseRule(key, hostToolsIn(definitions));
      } catch (error) {
        context.addIssue({ code: "custom", path: [key], message: describeError(error) });
      }
    }
  });
  return { tools: z.object({ permissions: rules.default({}) }).prefault({}) };
}

/** The optional "from now on" answer goes last, so that these three keep their numbers. */
const ANSWERS = ["yes, once", "always in this chat", "no"];
const SCOPES: (Scope | "once" | undefined)[] = ["once", "chat", undefined, "always"];

interface Parts extends Pick<App, "options" | "config" | "store" | "runtime" | "warn"> {
  hooks(): Hooks;
  monitor: Monitor;
}

export type Consent = ReturnType<typeof createConsent>;

export function createConsent({ options, config, store, runtime, warn, hooks, monitor }: Parts) {
  const configured = live(() => config.tools.permissions);
  const hostTools = hostToolsIn(options.definitions);
  const versionOf = (job: string) => hooks().all("versionOfJob")[0]?.(job);
  const saved = savedRules({ runtime, warn }, hostTools, versionOf);
  const grants = chatGrants(store.queue("grants"), options.now);
  const command = permissionsCommand(options.workspace, configured, saved, grants);

  async function accept(offer: Offer, scope: Scope): Promise<void> {
    await (scope === "chat" ? grants.add(offer.grant) : saved.add(offer.rules, offer.job));
  }

  async function askPerson(ui: Ui, { tool, input }: ToolCall, context: ToolContext, offer: Offer) {
    const { sender, session, signal } = context;
    const who = sender.delegate ? `, for ${session.agent.name}` : "";
    const lines = [`Allow ${tool.name}${who}?`, spelledOut(input), offer.reason];
    const maySave = offer.rules.length > 0 && sender.role === "owner";
    const answers = maySave
      ? [...ANSWERS, `from now on, allow ${offer.rules.join(" and ")}`]
      : ANSWERS;
    const asking = { type: "approval", tool: tool.name, ...whoIn(context) } as const;
    const scope = await monitor.measure(asking, async (approval) => {
      approval.outcome = "stopped";
      const choice = await ui.select(lines.filter(Boolean).join("\n"), answers, signal);
      if (signal.aborted) throw new Error("Not run: the user stopped this turn.");
      const chosen = choice === undefined ? undefined : SCOPES[choice];
      approval.outcome = chosen ? "approved" : "rejected";
      approval.answeredBy = identityOf(sender);
      return chosen;
    });
    if (!scope) throw new Error("Not run: the user said no.");
    if (scope !== "once") await accept(offer, scope);
  }

  /** The inputs that each turn has had advice about. A turn is identified by its signal. */
  const advised = new WeakMap<AbortSignal, Set<string>>();

  function adviseOnce({ concern, input }: ToolCall, turn: AbortSignal): void {
    const known = advised.get(turn) ?? new Set();
    if (!concern?.advice || known.has(JSON.stringify(input))) return;
    advised.set(turn, known.add(JSON.stringify(input)));
    throw new Error(
      `Not run. ${concern.reason} ${concern.advice} Or repeat this call, to ask for consent.`,
    );
  }

  async function getConsent(call: ToolCall, context: ToolContext, offer: Offer): Promise<void> {
    if (await grants.covers(offer.grant)) return;
    adviseOnce(call, context.signal);
    if (context.ui) return await askPerson(context.ui, call, context, offer);
    await hooks().all("deferCall")[0]?.(call, context, offer);

    const { name } = call.tool;
    const allowing = offer.grant.rule ? [offer.grant.rule] : offer.rules;
    const keys = (allowing.length > 0 ? allowing : [name]).map((rule) => JSON.stringify(rule));
    const advice = `The user can pass --yes, or set ${keys.join(" and ")} to allow in tools.permissions.`;
    const refusal = `Not run: ${name} needs permission and there is nobody to ask.`;
    throw new Error([refusal, offer.reason, advice].filter(Boolean).join(" "));
  }

  const feature: Feature = {
    stages: { wrapTool: "consent" },
    commands: () => [command],
    wrapTool: (next) => async (call, context) => {
      refuseIfRuleIsMisspelt(call.tool, configured, hooks().tools());
      const usable = () => saved.usableBy(jobOf(context));
      const question = await decide(call, { configured, saved: usable, hostTools });
      if (question && !options.yes && !call.approved) {
        await getConsent(call, context, offerFor(call, context, question));
      }
      return await next(call, context);
    },
  };
  return { feature, accept };
}

function jobOf({ sender: { schedule } }: ToolContext): JobStamp | undefined {
  if (!schedule) return undefined;
  const { job, version, generation } = schedule;
  return { id: job, stamp: [version, generation].filter(Boolean).join(" ") };
}

function offerFor({ tool, concern }: ToolCall, context: ToolContext, question: Question): Offer {
  const { sender, session } = context;
  const { rule, suggested } = question;
  const job = jobOf(context);
  const reasons = [concern?.reason, rule && `The config says to ask for ${rule}.`];
  return {
    // On one line, as it may quote what the model wrote.
    reason: revealed(excerpt(reasons.filter(Boolean).join(" "), 1000)) || undefined,
    grant: {
      session: sender.delegate?.root ?? session.id,
      source: job ? `cron:${job.id}` : sourceOf(sender),
      tool: tool.name,
      role: sender.role,
      concern: concern?.kind,
      rule,
    },
    rules: suggested,
    job,
  };
}
