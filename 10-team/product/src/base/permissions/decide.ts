// Applies the rules to one call: it may run, it is denied, or it needs consent.
import type { ToolCall } from "../../../../src/core/tool.ts";
import { namesFor, ourName } from "../../core/toolbox.ts";
import { parseRule, type Rule } from "./rule.ts";
import { subjectOf } from "./subject.ts";

export const EFFECTS = ["allow", "ask", "deny"] as const;
export type Configured = Record<string, (typeof EFFECTS)[number]>;

export interface Question {
  /** The `ask` rule with a pattern that the call matched. */
  rule?: string;
  /** The rules that "always" would save. */
  suggested: string[];
}

interface Rules {
  configured: Configured;
  /** The rules that "always" has saved. */
  saved(): Rule[];
  hostTools: string[];
}

/** Undefined if the call may run. Throws if it is denied. */
export async function decide(call: ToolCall, given: Rules): Promise<Question | undefined> {
  const { configured, saved, hostTools } = given;
  const { tool, concern } = call;
  const name = ourName(tool.name);
  const rules = Object.entries(configured).map(([key, effect]) => {
    return { ...parseRule(key, hostTools), effect };
  });
  const [toolRule] = namesFor(tool).flatMap((own) =>
    rules.filter((rule) => rule.tool === ourName(own) && !hasPattern(rule)),
  );
  if (toolRule?.effect === "deny") throw new Error(`Not run: the config denies ${tool.name}.`);

  const patterns = rules.filter((rule) => rule.tool === name && hasPattern(rule));
  const withEffect = (effect: string) => patterns.filter((rule) => rule.effect === effect);
  const asks = toolRule ? toolRule.effect === "ask" : Boolean(tool.asks || concern);
  if (!asks && patterns.length === 0) return undefined;

  const subject = await subjectOf(call, hostTools);
  const savedRules = () => saved().filter((rule) => rule.tool === name);
  if (!subject) {
    // A tool that asks only because of a concern or a config rule can get no saved rule.
    if (!tool.asks) return { suggested: [] };
    return savedRules().length > 0 ? undefined : { suggested: [tool.name] };
  }

  const denied = withEffect("deny").find((rule) => subject.matches(rule) === "yes");
  if (denied) throw new Error(`Not run: the config denies ${denied.text}.`);
  const mayBeDenied = withEffect("deny").find((rule) => subject.matches(rule) === "maybe");
  if (mayBeDenied) {
    throw new Error(
      `Not run: the config denies ${mayBeDenied.text}, and this line does not show that it keeps to ` +
        "that. Check its syntax, and write its programs and arguments out, without variables, " +
        "file patterns or code piped to a shell.",
    );
  }
  const asking = withEffect("ask").find((rule) => subject.matches(rule) !== "no");
  if (asking) return { rule: asking.text, suggested: [] };
  if (!asks) return undefined;

  if (concern?.overridesSaved) {
    return subject.isCoveredBy(withEffect("allow")) ? undefined : { suggested: [] };
  }
  const allowing = [...withEffect("allow"), ...savedRules().filter(hasPattern)];
  return subject.isCoveredBy(allowing) ? undefined : { suggested: subject.suggest(allowing) };
}

function hasPattern({ words, host }: Rule): boolean {
  return Boolean(words ?? host);
}
