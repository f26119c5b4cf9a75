// Which key does what. An action in keybindings.json replaces its default keys; [] leaves it none.
import type { Key } from "node:readline";
import * as z from "zod";
import { describeError } from "../../lib/errors.ts";
import { findEntry } from "../../lib/paths.ts";
import { readJsonSettings } from "../../lib/settings.ts";

const DEFAULTS = {
  "tui.editor.cursorUp": ["up"],
  "tui.editor.cursorDown": ["down"],
  "tui.editor.cursorLeft": ["left", "ctrl+b"],
  "tui.editor.cursorRight": ["right", "ctrl+f"],
  "tui.editor.cursorWordLeft": ["alt+left", "ctrl+left", "alt+b"],
  "tui.editor.cursorWordRight": ["alt+right", "ctrl+right", "alt+f"],
  "tui.editor.cursorLineStart": ["home", "ctrl+a"],
  "tui.editor.cursorLineEnd": ["end", "ctrl+e"],
  "tui.editor.deleteCharBackward": ["backspace"],
  "tui.editor.deleteCharForward": ["delete"],
  "tui.editor.deleteWordBackward": ["ctrl+w", "alt+backspace"],
  "tui.editor.deleteWordForward": ["alt+d", "alt+delete"],
  "tui.editor.deleteToLineStart": ["ctrl+u"],
  "tui.editor.deleteToLineEnd": ["ctrl+k"],
  "tui.editor.yank": ["ctrl+y"],
  "tui.editor.undo": ["ctrl+-"],
  "tui.input.submit": ["enter"],
  "tui.input.newLine": ["shift+enter", "alt+enter", "ctrl+j"],
  "tui.input.tab": ["tab"],
  "app.message.followUp": ["ctrl+q"],
  "app.interrupt": ["escape"],
  "app.clear": ["ctrl+c"],
  "app.exit": ["ctrl+d"],
  "app.suspend": ["ctrl+z"],
  "app.editor.external": ["ctrl+g"],
  "app.model.select": ["ctrl+l"],
  "app.model.cycleForward": ["ctrl+p"],
  "app.thinking.cycle": ["shift+tab"],
};

export type Action = keyof typeof DEFAULTS;
export type Bindings = (key: Key) => Action | undefined;

const MODIFIERS = ["ctrl", "alt", "shift"];
const SPELLINGS = new Map(
  Object.entries({ control: "ctrl", meta: "alt", option: "alt", return: "enter", esc: "escape" }),
);
const KEY_NAME =
  /^(.|f\d+|enter|escape|tab|space|backspace|delete|insert|home|end|page(up|down)|up|down|left|right)$/u;

/** Keys that Node does not name, or names in another way. */
const BY_SEQUENCE = new Map([
  ["\n", "ctrl+j"],
  ["\x1b", "escape"],
  ["\x1f", "ctrl+-"],
  ["\x1b[13;2u", "shift+enter"],
]);

export function loadBindings(workspace: string, warn: (text: string) => void): Bindings {
  const file = findEntry(workspace, "keybindings.json");
  const own = file ? readOwn(file, warn) : {};
  const actions = new Map<string, Action>();
  // The user's bindings come last, so they override a default that uses the same key.
  const kept = Object.entries(DEFAULTS).filter(([action]) => !own[action]);
  for (const [action, keys = []] of [...kept, ...Object.entries(own)]) {
    for (const written of keys) {
      const name = parseKey(written);
      const earlier = actions.get(name ?? "");
      if (earlier && own[earlier])
        warn(`${file}: "${written}" is given to both ${earlier} and ${action}.`);
      if (name) actions.set(name, action as Action);
      else warn(`${file}: "${written}" for ${action} is not a key. Write one like "ctrl+k".`);
    }
  }
  if (![...actions.values()].includes("tui.input.submit")) {
    warn(`${file}: no key is left for tui.input.submit, so Enter is used.`);
    actions.set("enter", "tui.input.submit");
  }
  return (key) => actions.get(nameOf(key));
}

function readOwn(file: string, warn: (text: string) => void): Record<string, string[] | undefined> {
  const shape = Object.keys(DEFAULTS).map(
    (action) => [action, z.array(z.string()).optional()] as const,
  );
  try {
    return readJsonSettings(file, z.object(Object.fromEntries(shape)), warn);
  } catch (error) {
    warn(`${describeError(error)} The default keys are used.`);
    return {};
  }
}

function parseKey(written: string): string | undefined {
  const parts = written
    .toLowerCase()
    .replaceAll(" ", "")
    .split(/[+-](?!$)/);
  const [name = "", ...modifiers] = parts.map((part) => SPELLINGS.get(part) ?? part).reverse();
  if (!KEY_NAME.test(name) || modifiers.some((part) => !MODIFIERS.includes(part))) return undefined;
  return [...MODIFIERS.filter((modifier) => modifiers.includes(modifier)), name].join("+");
}

function nameOf({ sequence = "", name = sequence, ctrl, meta, shift }: Key): string {
  const modifiers = [ctrl && "ctrl", meta && "alt", shift && "shift"].filter(Boolean);
  return BY_SEQUENCE.get(sequence) ?? [...modifiers, SPELLINGS.get(name) ?? name].join("+");
}
