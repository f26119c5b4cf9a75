import type { JobStamp } from "../../core/consent.ts";
import { describeError } from "../../lib/errors.ts";
import type { SavedRule } from "../../workspace/runtime.ts";
import type { App } from "../app.ts";
import { parseRule, type Rule } from "./rule.ts";

export type Saved = ReturnType<typeof savedRules>;

/** `versionOf` gives the hash of a job's current file, or undefined if the job is gone. */
export function savedRules(
  { runtime, warn }: Pick<App, "runtime" | "warn">,
  hostTools: string[],
  versionOf: (job: string) => string | undefined,
) {
  const isCurrent = ({ job, stamp }: SavedRule) => !job || stamp?.split(" ")[0] === versionOf(job);
  const isSame = (first: SavedRule, second: SavedRule) =>
    first.allow === second.allow && first.job === second.job;

  function usableBy(job: JobStamp | undefined): Rule[] {
    const isUsable = (rule: SavedRule) =>
      !rule.job || (rule.job === job?.id && rule.stamp === job.stamp);
    const usable = runtime.read().saved_rules.filter(isUsable);
    return usable.flatMap(({ allow }) => {
      try {
        return parseRule(allow, hostTools);
      } catch (error) {
        warn(`config.runtime.yaml: ${allow} ${describeError(error)}. It allows nothing.`);
        return [];
      }
    });
  }

  /** Also clears out the rules of jobs that have changed or gone. */
  async function add(rules: string[], job: JobStamp | undefined): Promise<void> {
    const added = rules.map((allow) => ({ allow, ...(job && { job: job.id, stamp: job.stamp }) }));
    const stays = (old: SavedRule) => isCurrent(old) && !added.some((each) => isSame(each, old));
    await runtime.change((old) => ({ saved_rules: [...old.saved_rules.filter(stays), ...added] }));
  }

  async function remove(rule: SavedRule): Promise<void> {
    await runtime.change((old) => ({
      saved_rules: old.saved_rules.filter((each) => !isSame(each, rule)),
    }));
  }

  return { usableBy, add, remove, list: () => runtime.read().saved_rules.filter(isCurrent) };
}
