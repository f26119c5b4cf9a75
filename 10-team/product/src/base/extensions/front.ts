// How extensions reach the user: through the terminal, or through the program that embeds Brine.

import type { Session } from "../../../../src/core/session.ts";
import type { Ui } from "../../../../src/core/tool.ts";
import type { Options } from "../../cli/arguments.ts";
import type { Dialogs } from "../../compat/dialogs.ts";
import type { PiEvent } from "../../compat/pi-types.ts";
import type { Env } from "../../lib/env.ts";
import { printable } from "../../lib/text.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import type { ExtensionError, ExtensionUI, Mode } from "./types.ts";

/** An SDK program or an RPC client. */
export interface Embedder {
  ui?: Ui;
  dialogs?: Dialogs;
  emit: Front["emit"];
}

export interface Front extends Pick<ExtensionUI, "notify" | "getEditorText" | "setEditorText"> {
  mode: Mode;
  cwd: string;
  env: Env;
  /** For a question that is asked outside any turn or command. */
  ui(): Ui | undefined;
  /** Whether a message that is put in the inbox will be answered. */
  hasInbox(): boolean;
  /** Sends an event to the program that embeds Brine, if there is one. */
  emit(event: PiEvent | ExtensionError): void;
  warn(text: string): void;
  secrets(session?: Session): string[];
}

export function frontOf(
  options: Options,
  terminal: Terminal,
  secrets: Front["secrets"],
  embedder?: Embedder,
): Front {
  const { screen } = terminal;
  const mode = modeOf(options, embedder);
  return {
    mode,
    cwd: options.cwd,
    env: terminal.host.env,
    warn: screen.warn,
    secrets,
    emit: (event) => embedder?.emit(event),
    ui: () => (mode === "server" ? undefined : (embedder?.ui ?? terminal.ui)),
    hasInbox: () =>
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
}

function modeOf(options: Options, embedder?: Embedder): Mode {
  if (options.command === "server") return "server";
  if (embedder) return options.mode === "rpc" ? "rpc" : "sdk";
  if (options.print) return options.mode === "json" ? "json" : "print";
  return "tui";
}
