// The terminal's Ui: a question, numbered options, and a typed answer.
import type { Ui } from "../../../src/core/tool.ts";
import type { Host } from "../lib/host.ts";
import type { Keyboard } from "./keyboard.ts";
import { lineEditor } from "./line-editor.ts";
import { pickFrom } from "./picker.ts";
import type { Screen } from "./screen.ts";

const WIDEST_ROW = 80;

export function terminalUi(screen: Screen, keyboard: () => Keyboard, host: Host): Ui {
  let queue: Promise<unknown> = Promise.resolve();

  /** Parallel tool calls may each have a question, so questions are asked one at a time. */
  function queued<Answer>(ask: () => Promise<Answer>): Promise<Answer> {
    const answer = queue.then(ask);
    queue = answer.catch(() => {});
    return answer;
  }

  async function readAnswer(label: string, signal?: AbortSignal): Promise<string | undefined> {
    screen.live.erase();
    const editor = lineEditor(host, screen.paint.user(label), []);
    return await screen.quietDuring(keyboard().answer(editor, signal));
  }

  async function select(question: string, options: string[], signal?: AbortSignal) {
    if (signal?.aborted) return undefined;
    screen.note(question, "warning");
    const numbered = options.map((option, index) => `${index + 1}) ${option}`);
    const row = numbered.join("   ");

    while (!signal?.aborted) {
      screen.note(row.length > WIDEST_ROW ? numbered.join("\n") : row);
      const typed = await readAnswer("choose> ", signal);
      if (typed === undefined) break;
      const chosen = match(typed.trim().toLowerCase(), options);
      if (chosen !== undefined) return chosen;
      if (typed.trim().includes(" ")) {
        screen.note("That is not an option, so it is kept for your next message.");
        keyboard().typeAhead(typed);
      }
    }
    return undefined;
  }

  async function input(question: string, signal?: AbortSignal) {
    if (signal?.aborted) return undefined;
    screen.note(question, "warning");
    return (await readAnswer("answer> ", signal))?.trim() || undefined;
  }

  function pick(question: string, options: string[]) {
    screen.live.erase();
    return screen.quietDuring(keyboard().detachDuring(() => pickFrom(host, question, options)));
  }

  return {
    input: (question, signal) => queued(() => input(question, signal)),
    select: (question, options, signal) => queued(() => select(question, options, signal)),
    pick: (question, options) => queued(() => pick(question, options)),
  };
}

/** Accepts an option's number, or a prefix of exactly one option. Enter alone chooses nothing. */
function match(typed: string, options: string[]): number | undefined {
  if (/^\d+$/.test(typed)) return options[Number(typed) - 1] ? Number(typed) - 1 : undefined;
  const starts = options.flatMap((option, at) =>
    option.toLowerCase().startsWith(typed) ? at : [],
  );
  return typed !== "" && starts.length === 1 ? starts[0] : undefined;
}
