// Asks whether to trust a project, and keeps the answers in the workspace, one to a line.

import { appendFileSync, existsSync, mkdirSync } from "node:fs";
import { dirname, join } from "node:path";
import * as z from "zod";
import type { Ui } from "../../../../src/core/tool.ts";
import { parseJson } from "../../lib/json.ts";
import { NAME } from "../../lib/name.ts";
import { revealed } from "../../lib/text.ts";
import { readTextFile } from "../../lib/text-file.ts";

const VERSION = 1;
const decision = z.object({
  version: z.literal(VERSION),
  folder: z.string(),
  trusted: z.boolean(),
});
const fromLater = z.object({ version: z.number().gt(VERSION) });

export interface Person {
  ui?: Ui;
  warn(text: string): void;
  /** Lets an extension answer for the person. Its answer wins over a saved one. */
  decide?(folder: string): Promise<{ trusted: boolean; remember?: boolean } | undefined>;
}

export async function isTrusted(
  folder: string,
  workspace: string,
  { ui, warn, decide }: Person,
): Promise<boolean> {
  const file = join(workspace, ".state", "trust.jsonl");
  const text = existsSync(file) ? readTextFile(file) : "";
  const known = decisionsIn(text, file, warn).findLast((made) => made.folder === folder);

  function remember(trusted: boolean): boolean {
    if (known?.trusted === trusted) return trusted;
    const line = JSON.stringify({ version: VERSION, folder, trusted });
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    appendFileSync(file, `${/[^\n]$/.test(text) ? "\n" : ""}${line}\n`, { mode: 0o600 });
    return trusted;
  }

  const decided = await decide?.(folder);
  if (decided) return decided.remember ? remember(decided.trusted) : decided.trusted;
  if (known) return known.trusted;
  if (!ui) {
    warn(
      `The settings, skills and extensions in ${folder} are not used. Pass --trust to use them.`,
    );
    return false;
  }

  const choice = await ui.select(
    `${revealed(folder)} has its own settings, skills or extensions. They will steer the agent, ` +
      "and an extension is a program that can do all that you can. Trust it?",
    ["yes, from now on", "not now", "don't ask again"],
  );
  if (choice === undefined || choice === 1) return false;
  return remember(choice === 0);
}

function decisionsIn(text: string, file: string, warn: (text: string) => void) {
  return text.split("\n").flatMap((line, index) => {
    const value = parseJson(line);
    if (fromLater.safeParse(value).success) {
      throw new Error(
        `${file} was written by a newer ${NAME}. Upgrade, or pass --trust or --no-trust.`,
      );
    }
    const { data } = decision.safeParse(value);
    if (!data && line.trim()) warn(`${file}:${index + 1}: this line is damaged, and is ignored.`);
    return data ?? [];
  });
}
