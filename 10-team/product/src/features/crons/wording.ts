// Messages for when a run goes wrong, or cannot start.

import type { Role } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { firstPart } from "../../lib/clip.ts";
import { COMMAND } from "../../lib/name.ts";
import type { CronJob } from "./job.ts";
import type { Run } from "./runs.ts";

const PROMPT_LIMITS = { output_lines: 40, output_bytes: 3000 };

/** An error may name files, servers or spending, so plain users and groups do not see it. */
export function maySeeErrors({ role, group }: { role?: Role; group: boolean }): boolean {
  return role !== undefined && role !== "user" && !group;
}

/** Appends the job's prompt, since it may be a reminder that is needed now. */
export function withPrompt(news: string, { prompt }: CronJob): string {
  const start = firstPart(prompt, PROMPT_LIMITS);
  return `${news}\n\nThe job says:\n${start.trimEnd()}${start === prompt ? "" : "…"}`;
}

/** Whether the chat has already been sent this run's prompt, with news of a failure or delay. */
export function wasTold(history: Run[]): boolean {
  return history.some(({ status }) => status === "failed" || status === "late");
}

export function howToRerun({ id }: CronJob): string {
  return `The job is kept. To run it again, send /crons run ${id}`;
}

export async function noServerWarning({ storage }: App): Promise<string> {
  const warning = ` No server is running, and nothing runs until one does. Start \`${COMMAND} server\`.`;
  return (await storage.serverRuns()) ? "" : warning;
}

/** An error from a provider may end with no full stop. */
export function asSentence(text: string): string {
  return /[.!?。…]$/.test(text) ? text : `${text}.`;
}
