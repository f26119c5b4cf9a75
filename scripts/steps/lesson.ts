// Reads a step's lesson and its "What changed" table.

import { join } from "node:path";
import type { Tokens } from "marked";
import type { Step } from "./course.ts";
import { readText } from "./files.ts";
import { type Block, parseBlocks } from "./markdown.ts";

export interface ChangeRow {
  path: string;
  /** Where the File cell links to, if it is a link. */
  link: string | undefined;
  change: string;
  part: string;
  job: string;
  line: number;
}

export interface ChangeTable {
  columns: string[];
  rows: ChangeRow[];
  line: number;
}

export function readLesson(step: Step): Block[] | undefined {
  const text = readText(join(step.folder, "README.md"));
  return text === undefined ? undefined : parseBlocks(text);
}

export function findChangeTable(lesson: Block[]): ChangeTable | undefined {
  for (const { token, section, line } of lesson) {
    if (section !== "What changed" || token.type !== "table") continue;
    const firstRowLine = line + 2;
    return {
      columns: token.header.map((cell) => cell.text),
      rows: token.rows.map((cells, index) => readRow(cells, firstRowLine + index)),
      line,
    };
  }
  return undefined;
}

function readRow(cells: Tokens.TableCell[], line: number): ChangeRow {
  const [file = "", change = "", part = "", job = ""] = cells.map((cell) =>
    cell.text.replaceAll("`", ""),
  );
  const first = cells[0]?.tokens[0];
  const link: string | undefined = first?.type === "link" ? first.href : undefined;
  return { path: (link ?? file).replace(/^\.\//, ""), link, change, part, job, line };
}
