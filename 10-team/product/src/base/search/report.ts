// Collects a search's results up to the output limits, and reports whatever was left out.
import type { Limits } from "../../config/limits.ts";
import { count, excerpt } from "../../lib/text.ts";
import { OutOfTime } from "./pace.ts";

const MOST_EXAMPLES = 3;
const FULL = "There are more results than fit";

interface Wording {
  nothing: string;
  /** How to ask for less. */
  narrow: string;
  /** Say how much .gitignore hides even when something was found. */
  countIgnored?: boolean;
}

export class Report {
  /** How many files and folders .gitignore has kept out. */
  ignored = 0;
  readonly #limits: Limits;
  readonly #remarks = new Map<string, { examples: string[]; total: number }>();

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  /** Records that something was skipped. Paths with the same remark share one line. */
  note(remark: string, path: string): void {
    const paths = this.#remarks.get(remark) ?? { examples: [], total: 0 };
    if (paths.total++ < MOST_EXAMPLES) paths.examples.push(excerpt(path, 100));
    this.#remarks.set(remark, paths);
  }

  /** The text for the model. It stops the search as soon as there is no room for more. */
  async of(results: AsyncIterable<string>, wording: Wording): Promise<string> {
    const lines: string[] = [];
    let bytes = 0;
    let stopped: string | undefined;
    try {
      for await (const line of results) {
        bytes += Buffer.byteLength(line) + 1;
        if (lines.length === this.#limits.output_lines || bytes > this.#limits.output_bytes) {
          stopped = FULL;
          break;
        }
        lines.push(line);
      }
    } catch (error) {
      if (!(error instanceof OutOfTime)) throw error;
      stopped = `The search ran out of time after ${count(this.#limits.search_seconds, "second")}`;
    }

    const notes = this.#notes(wording.countIgnored || lines.length === 0);
    // Drop results until the notes fit, or clipping the output would cut the notes off.
    while (lines.length > 0 && !this.#fits([...lines, ...notes])) {
      lines.pop();
      stopped ??= FULL;
    }
    if (stopped) notes.push(`[Cut here. ${stopped}. ${wording.narrow}]`);
    else if (lines.length === 0) lines.push(wording.nothing);
    return [...lines, ...notes].join("\n");
  }

  #fits(lines: string[]): boolean {
    const { output_lines, output_bytes } = this.#limits;
    return lines.length <= output_lines && Buffer.byteLength(lines.join("\n")) <= output_bytes;
  }

  #notes(countIgnored: boolean): string[] {
    const notes = [...this.#remarks].map(([remark, { examples, total }]) => {
      const more = total > examples.length ? ` and ${total - examples.length} more` : "";
      return `[${remark}: ${examples.join(", ")}${more}]`;
    });
    if (countIgnored && this.ignored > 0) {
      notes.push(`[.gitignore hides ${count(this.ignored, "path")}. To see one, give it as path.]`);
    }
    return notes;
  }
}
