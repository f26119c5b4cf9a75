// A deny or ask rule with a typo in its tool's name restricts nothing, so that tool must not run.
import type { Tool } from "../../../../src/core/tool.ts";
import { namesFor, ourName } from "../../core/toolbox.ts";
import { isNearMiss } from "../../lib/nearest.ts";
import type { Configured } from "./decide.ts";

/** Throws if a restricting rule names no tool, and looks as if it was meant for this one. */
export function refuseIfRuleIsMisspelt(tool: Tool, configured: Configured, all: Tool[]): void {
  const name = ourName(tool.name);
  const rules = Object.keys(configured);
  // A rule in the tool's own name shows that the other one is about another tool.
  if (rules.some((rule) => ourName(rule) === name)) return;

  // Two servers may have names that differ by a letter, so only a tool's own group is compared.
  const prefix = tool.group ? `${ourName(tool.group)}__` : "";
  const resembles = (typed: string) =>
    typed.startsWith(prefix) && isTypo(typed.slice(prefix.length), name.slice(prefix.length));
  const exists = (typed: string) => all.flatMap(namesFor).some((each) => ourName(each) === typed);
  const misspelt = rules.find((rule) => {
    return configured[rule] !== "allow" && resembles(ourName(rule)) && !exists(ourName(rule));
  });
  if (!misspelt) return;
  throw new Error(
    `Not run: tools.permissions has "${misspelt}: ${configured[misspelt]}", and there is no such ` +
      `tool. It may be meant for ${tool.name}. The user can correct it, or give ${tool.name} a rule.`,
  );
}

/** A near miss, or the same letters in another order. */
function isTypo(typed: string, name: string): boolean {
  const letters = (word: string) => [...word].sort().join("");
  return isNearMiss(typed, [name]) || letters(typed) === letters(name);
}
