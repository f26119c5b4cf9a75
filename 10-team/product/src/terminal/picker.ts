// A list to move through with the arrow keys, and to narrow by typing. Escape picks nothing.
import type { Key } from "node:readline";
import type { Host } from "../lib/host.ts";
import { printable } from "../lib/text.ts";
import { fitted } from "../lib/width.ts";
import { inquirerOutput } from "./inquirer-output.ts";

/** Drawing thousands of rows at each key would be slow. Typing reaches the rest. */
const MOST_SHOWN = 200;

export async function pickFrom(host: Host, question: string, options: string[]) {
  const { search } = await import("@inquirer/prompts");
  const screen = host.stdout.isTTY ? host.stdout : host.stderr;
  const { columns = 80, rows = 24 } = screen;

  function source(typed = "") {
    const words = typed.toLowerCase().split(" ");
    const fitting = [...options.entries()].filter(([, option]) => {
      return words.every((word) => option.toLowerCase().includes(word));
    });
    return fitting.slice(0, MOST_SHOWN).map(([value, option]) => {
      return { value, name: fitted(printable(option), columns - 3) };
    });
  }

  const output = inquirerOutput(screen, columns, rows);

  const cancel = new AbortController();
  const onEnd = () => cancel.abort();
  function onPress(_text: string, key: Key): void {
    if (key.name === "escape" || (key.ctrl && /^[cd]$/.test(key.name ?? ""))) cancel.abort();
  }
  host.stdin.on("keypress", onPress).on("end", onEnd);
  try {
    // Rows that scroll off the top could not be erased.
    const pageSize = Math.max(1, Math.min(10, rows - 5));
    const context = { input: host.stdin, output, signal: cancel.signal, clearPromptOnDone: true };
    return await search({ message: printable(question), source, pageSize }, context);
  } catch (error) {
    if (cancel.signal.aborted) return undefined;
    throw error;
  } finally {
    host.stdin.off("keypress", onPress).off("end", onEnd);
  }
}
