// Puts Brine's questions to a program's dialogs.
import type { Ui } from "./ui.ts";

/** The signal is aborted when an answer is no longer wanted. */
type More = { signal: AbortSignal };

/** Undefined is no answer. */
export interface Dialogs {
  select(title: string, options: string[], more: More): Promise<string | undefined>;
  input?(title: string, placeholder: string, more: More): Promise<string | undefined>;
}

/** A dialog that is never answered cannot hold up a turn that has been stopped. */
export function uiOver(dialogs: Dialogs, signal: AbortSignal): Ui {
  async function ask(open: () => Promise<string | undefined> | undefined) {
    if (signal.aborted) return undefined;
    const { promise, resolve } = Promise.withResolvers<undefined>();
    const giveUp = () => resolve(undefined);
    signal.addEventListener("abort", giveUp);
    try {
      return await Promise.race([open(), promise]);
    } finally {
      signal.removeEventListener("abort", giveUp);
    }
  }

  async function select(question: string, options: string[]): Promise<number | undefined> {
    const answer = await ask(() => dialogs.select(question, options, { signal }));
    return answer !== undefined && options.includes(answer) ? options.indexOf(answer) : undefined;
  }

  return {
    select,
    pick: select,
    input: (question) => ask(() => dialogs.input?.(question, "", { signal })),
  };
}
