// A question from a turn that the user did not start opens only when they press Enter on an empty
// line. Otherwise a "yes" that they were typing to the agent could answer it.
import type { Ui } from "../../../src/core/tool.ts";
import type { Terminal } from "./terminal.ts";

interface Exceptions {
  isExpected?(): boolean;
  /** Aborts when the prompt closes, since the user can then no longer open the question. */
  closed?: AbortSignal;
}

export function onRequest(
  terminal: Terminal,
  { isExpected, closed }: Exceptions = {},
): Ui | undefined {
  const { ui } = terminal;
  if (!ui || !terminal.editorFor) return ui;

  async function wait(signal?: AbortSignal): Promise<void> {
    if (isExpected?.()) return;
    const ended = AbortSignal.any([signal, closed].filter((each) => each !== undefined));
    const requested = terminal.keys().untilEmptyLine(ended);
    terminal.editor?.draw();
    await requested;
    terminal.editor?.draw();
  }

  return {
    ...ui,
    async select(question, options, signal) {
      await wait(signal);
      return await ui.select(question, options, signal);
    },
    async input(question, signal) {
      await wait(signal);
      return await ui.input(question, signal);
    },
  };
}
