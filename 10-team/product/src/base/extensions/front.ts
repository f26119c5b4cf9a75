// How extensions reach the person: through the terminal, or through the program that embeds Brine.

import type { Ui } from "../../../../src/core/tool.ts";
import type { Options } from "../../cli/arguments.ts";
import type { Dialogs } from "../../compat/dialogs.ts";
import { printable } from "../../lib/text.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import type { Front } from "./parts.ts";
import type { Mode } from "./types.ts";

/** An SDK program or an RPC client. */
export interface Embedder {
  ui?: Ui;
  dialogs?: Dialogs;
  emit: Front["emit"];
}

export function frontOf(options: Options, terminal: Terminal, embedder?: Embedder) {
  const { screen } = terminal;
  const mode = modeOf(options, embedder);
  const front: Omit<Front, "secrets"> = {
    mode,
    cwd: options.cwd,
    env: terminal.host.env,
    warn: screen.warn,
    emit: (event) => embedder?.emit(event),
    ui: () => (mode === "server" ? undefined : (embedder?.ui ?? terminal.ui)),
    takesMail: () =>
      mode === "tui" ? Boolean(terminal.editorFor) : !["print", "json"].includes(mode),
    notify(message, type = "info") {
      if (embedder?.dialogs?.notify) embedder.dialogs.notify(message, type);
      else screen.note(message, type === "warning" || type === "error" ? type : "muted");
    },
    getEditorText: () => (mode === "tui" ? (terminal.editor?.text ?? terminal.draft ?? "") : ""),
    setEditorText(text) {
      if (mode !== "tui") embedder?.dialogs?.setEditorText?.(text);
      else if (terminal.editor) terminal.editor.text = printable(text);
      else terminal.draft = printable(text);
    },
  };
  return front;
}

function modeOf(options: Options, embedder?: Embedder): Mode {
  if (options.command === "server") return "server";
  if (embedder) return options.mode === "rpc" ? "rpc" : "sdk";
  if (options.print) return options.mode === "json" ? "json" : "print";
  return "tui";
}
