// The actions that only move the cursor or change the text.
import type { TextBuffer } from "./buffer.ts";
import type { Action } from "./keybindings.ts";

type Target = "left" | "right" | "wordLeft" | "wordRight" | "lineStart" | "lineEnd";

const move = (target: Target) => (buffer: TextBuffer) => {
  buffer.cursor = buffer[target]();
};
const cut = (target: Target) => (buffer: TextBuffer) => buffer.deleteTo(buffer[target]());

export const EDITS: Partial<Record<Action, (buffer: TextBuffer) => void>> = {
  "tui.editor.cursorLeft": move("left"),
  "tui.editor.cursorRight": move("right"),
  "tui.editor.cursorWordLeft": move("wordLeft"),
  "tui.editor.cursorWordRight": move("wordRight"),
  "tui.editor.cursorLineStart": move("lineStart"),
  "tui.editor.cursorLineEnd": move("lineEnd"),
  "tui.editor.deleteCharBackward": cut("left"),
  "tui.editor.deleteCharForward": cut("right"),
  "tui.editor.deleteWordBackward": cut("wordLeft"),
  "tui.editor.deleteWordForward": cut("wordRight"),
  "tui.editor.deleteToLineStart": cut("lineStart"),
  "tui.editor.deleteToLineEnd": cut("lineEnd"),
  "tui.editor.yank": (buffer) => buffer.yank(),
  "tui.editor.undo": (buffer) => buffer.undo(),
  "tui.input.newLine": (buffer) => buffer.insert("\n"),
};

/** The actions that run a slash command. */
export const SHORTCUTS: Partial<Record<Action, string>> = {
  "app.model.select": "/model",
  "app.model.cycleForward": "/model next",
  "app.thinking.cycle": "/thinking next",
};
