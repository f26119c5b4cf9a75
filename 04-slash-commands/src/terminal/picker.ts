// A list to move through with the arrow keys, and to narrow by typing. Escape picks nothing.
import type { Key } from "node:readline";
import { Writable } from "node:stream";
import type { Host } from "../lib/host.ts";
import { printable } from "../lib/text.ts";

/** Drawing thousands of rows at each key would be slow. Typing reaches the rest. */
const MOST_SHOWN = 200;

export async function pickFrom(host: Host, message: string, options: string[]) {
  const { search } = await import("@inquirer/prompts");
  const choices = options.map((option, value) => ({ name: printable(option), value }));
  function source(typed = "") {
    const words = typed.toLowerCase().split(" ");
    const fits = ({ name }: { name: string }) =>
      words.every((word) => name.toLowerCase().includes(word));
    return choices.filter(fits).slice(0, MOST_SHOWN);
  }

  const cancel = new AbortController();
  function onPress(_text: string, key: Key): void {
    if (key.name === "escape" || (key.ctrl && /^[cd]$/.test(key.name ?? ""))) cancel.abort();
  }
  const onEnd = () => cancel.abort();
  // The prompt ends the stream that it draws on, so it is given one of its own.
  const screen = host.stdout.isTTY ? host.stdout : host.stderr;
  const output = new Writable({
    write: (chunk, _encoding, done) => done(void screen.write(chunk)),
  });
  Object.assign(output, { isTTY: true, columns: screen.columns, rows: screen.rows });

  host.stdin.on("keypress", onPress).on("end", onEnd);
  try {
    const context = { input: host.stdin, output, signal: cancel.signal, clearPromptOnDone: true };
    return await search({ message, source, pageSize: 10 }, context);
  } catch (error) {
    if (cancel.signal.aborted) return undefined;
    throw error;
  } finally {
    host.stdin.off("keypress", onPress).off("end", onEnd);
  }
}
