// Gives the terminal the workspace's theme, its key bindings and the message editor.

import { join } from "node:path";
import type { App } from "../base/app.ts";
import { redact } from "../lib/secrets.ts";
import { suggest } from "./editor/completion.ts";
import { inputHistory } from "./editor/history.ts";
import { MessageEditor } from "./editor/index.ts";
import { type Bindings, loadBindings } from "./editor/keybindings.ts";
import { loadTheme } from "./theme.ts";

export function configureTerminal(app: App): void {
  const { terminal, workspace, options, secretsOf } = app;
  const { host, screen } = terminal;
  const { commands } = app.engine;
  const { themes } = app.extensions.brought;
  screen.paint = loadTheme(app.config.theme, workspace, host, screen.warn, themes);
  if (!terminal.interactive || !screen.canRedraw) return;

  terminal.bindings = loadBindings(workspace, screen.warn);
  const bindings: Bindings = (key) => terminal.bindings?.(key);
  let secrets = (): string[] => [];
  const history = inputHistory({
    file: join(workspace, ".state", "typed.jsonl"),
    toSave: (line) => (options.session !== false ? redact(line, secrets()) : undefined),
    warn: screen.warn,
  });
  terminal.editorFor = (prompt) => (done) => {
    // Set only when a chat opens, or Escape at a start-up question would stop the server.
    terminal.interrupts = (key) => bindings(key) === "app.interrupt";
    const { draft } = terminal;
    terminal.draft = undefined;
    secrets = () => secretsOf(prompt.session());
    screen.live.bracketPastes(true);
    return new MessageEditor({
      host,
      screen,
      bindings,
      history,
      prompt,
      draft,
      saveDraft: (text) => (terminal.draft = text),
      done,
      suggest: (before) => suggest(before, commands, prompt.session()),
    });
  };
}
