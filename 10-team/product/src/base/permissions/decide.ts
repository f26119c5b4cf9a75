// What the rules say of one call: that it may run, that it may not, or that someone must be asked.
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

/** Undefined if the call may run. Throws if it is denied. */
export async function decide(
  call: ToolCall,
  configured: Configured,
  saved: () => Rule[],
): Promise<Question | undefined> {
  const { tool, concern } = call;
  const name = ourName(tool.name);
  const rules = Object.entries(configured).map(([key, effect]) => ({ ...parseRule(key), effect }));
  const [whole] = namesFor(tool).flatMap((own) =>
    rules.filter((rule) => rule.tool === ourName(own) && !hasPattern(rule)),
  );
  if (whole?.effect === "deny") throw new Error(`Not run: the config denies ${tool.name}.`);

  const patterns = rules.filter((rule) => rule.tool === name && hasPattern(rule));
  const withEffect = (effect: string) => patterns.filter((rule) => rule.effect === effect);
  const asks = whole ? whole.effect === "ask" : Boolean(tool.asks || concern);
  if (!asks && patterns.length === 0) return undefined;

  const subject = await subjectOf(call);
  const own = () => saved().filter((rule) => rule.tool === name);
  if (!subject) {
    // A file, note or job tool asks because of this one call, or because the config says so.
    if (!tool.asks) return { suggested: [] };
    return own().length > 0 ? undefined : { suggested: [tool.name] };
  }

  const denied = withEffect("deny").find((rule) => subject.matches(rule) === "yes");
  if (denied) throw new Error(`Not run: the config denies ${denied.text}.`);
  const doubted = withEffect("deny").find((rule) => subject.matches(rule) === "maybe");
  if (doubted) {
    throw new Error(
      `Not run: the config denies ${doubted.text}, and this line does not show that it keeps to ` +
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
  const allowing = [...withEffect("allow"), ...own().filter(hasPattern)];
  return subject.isCoveredBy(allowing) ? undefined : { suggested: subject.suggest(allowing) };
}

function hasPattern({ words, host }: Rule): boolean {
  return Boolean(words ?? host);
}
