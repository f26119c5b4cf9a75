// Adapts a program's dialogs to Brine's `Ui`.
import type { Ui } from "../../../src/core/tool.ts";

/** The signal is aborted when an answer is no longer wanted. */
type More = { signal: AbortSignal };

/** Undefined means that there was no answer. Only extensions use the last three. */
export interface Dialogs {
  select(title: string, options: string[], more: More): Promise<string | undefined>;
  input?(title: string, placeholder: string, more: More): Promise<string | undefined>;
  confirm?(title: string, message: string, more: More): Promise<boolean | undefined>;
  notify?(message: string, type: "info" | "warning" | "error"): void;
  setEditorText?(text: string): void;
}

/** Each question gives up when `stopped` is aborted, even if the dialog never returns. */
export function uiOver(dialogs: Dialogs, stopped: AbortSignal): Ui {
  async function ask<Answer>(open: (more: More) => Promise<Answer> | undefined, own = stopped) {
    const signal = AbortSignal.any([stopped, own]);
    if (signal.aborted) return undefined;
    const { promise, resolve } = Promise.withResolvers<undefined>();
    const giveUp = () => resolve(undefined);
    signal.addEventListener("abort", giveUp);
    try {
      return await Promise.race([open({ signal }), promise]);
    } finally {
      signal.removeEventListener("abort", giveUp);
    }
  }

  async function select(question: string, options: string[], signal?: AbortSignal) {
    const answer = await ask((more) => dialogs.select(question, options, more), signal);
    return answer !== undefined && options.includes(answer) ? options.indexOf(answer) : undefined;
  }

  const confirm: Ui["confirm"] = async (title, message, signal) =>
    (await ask((more) => dialogs.confirm?.(title, message, more), signal)) === true;

  return {
    select,
    pick: select,
    input: (question, signal, placeholder = "") =>
      ask((more) => dialogs.input?.(question, placeholder, more), signal),
    confirm: dialogs.confirm && confirm,
  };
}
