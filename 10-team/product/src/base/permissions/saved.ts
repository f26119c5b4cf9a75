// The rules that "always" has saved, in config.runtime.yaml. They can only allow.
import type { Schedule } from "../../../../src/core/sender.ts";
import type { JobStamp } from "../../core/consent.ts";
import { describeError } from "../../lib/errors.ts";
import type { Runtime, SavedRule } from "../../workspace/runtime.ts";
import { parseRule, type Rule } from "./rule.ts";

export function stampOf({ job, version, generation }: Schedule): JobStamp {
  return { id: job, stamp: [version, generation].filter(Boolean).join(" ") };
}

export interface SavedOptions {
  runtime: Runtime;
  /** The hash of a job's file as it is now. Undefined if the job is gone. */
  versionOf(job: string): string | undefined;
  warn(text: string): void;
}

export type Saved = ReturnType<typeof savedRules>;

export function savedRules({ runtime, versionOf, warn }: SavedOptions) {
  const isCurrent = ({ job, stamp }: SavedRule) => !job || stamp?.split(" ")[0] === versionOf(job);
  const isSame = (first: SavedRule, second: SavedRule) =>
    first.allow === second.allow && first.job === second.job;

  function usableBy(job: JobStamp | undefined): Rule[] {
    const own = runtime
      .read()
      .saved_rules.filter(
        (each) => !each.job || (each.job === job?.id && each.stamp === job.stamp),
      );
    return own.flatMap(({ allow }) => {
      try {
        return parseRule(allow);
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
