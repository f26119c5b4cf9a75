// The message editor: several lines, pasting, completion, history and configurable keys.
import type { Key } from "node:readline";
import { describeError } from "../../lib/errors.ts";
import type { Host } from "../../lib/host.ts";
import { type Editor, suspend } from "../keyboard.ts";
import type { Prompt } from "../prompt.ts";
import type { Screen } from "../screen.ts";
import { EDITS, SHORTCUTS } from "./actions.ts";
import { TextBuffer } from "./buffer.ts";
import { commonStart, type Suggestions } from "./completion.ts";
import { editExternally } from "./external.ts";
import type { History } from "./history.ts";
import type { Action, Bindings } from "./keybindings.ts";
import { drawEditor, hintsFor } from "./view.ts";

const LEAVE = "Press Ctrl-C again to leave.";

interface Options {
  host: Host;
  screen: Screen;
  bindings: Bindings;
  history: History;
  prompt: Pick<Prompt, "busy" | "listing">;
  suggest(before: string): Suggestions;
  draft?: string;
  /** Saves the typed text when a shortcut closes the editor, so that the next prompt restores it. */
  saveDraft(draft: string): void;
  done(line?: string): void;
}

export class MessageEditor implements Editor {
  /** Whether the line was entered with Ctrl-Q, and so waits for the turn to end. */
  followUp = false;
  #finished = false;
  readonly #options: Options;
  readonly #buffer = new TextBuffer();
  /** What has been pasted so far, while a paste lasts. */
  #pasted?: string[];
  /** How many lines back the user is in the history, and the text that they were typing before. */
  #recall = { depth: 0, typed: "" };
  #notice?: string;
  #redraw?: NodeJS.Immediate;

  constructor(options: Options) {
    this.#options = options;
    if (options.draft) this.#buffer.set(options.draft);
    options.host.stdout.on("resize", this.draw);
    this.draw();
  }

  press(text: string | undefined, key: Key): void {
    if (this.#takePaste(key)) return;
    const action = this.#options.bindings(key);
    const warned = this.#notice === LEAVE;
    this.#notice = undefined;
    // Keys often arrive in bursts, so draw once after all of them.
    this.#redraw ??= setImmediate(this.draw);
    try {
      if (action === "app.clear") this.#clear(warned);
      else if (action) this.#act(action);
      else if (text && !key.ctrl && !key.meta) this.#buffer.insert(text);
    } catch (error) {
      this.#notice = describeError(error);
    }
  }

  get busy(): boolean {
    return this.#options.prompt.busy;
  }

  get typing(): boolean {
    return this.#buffer.text !== "";
  }

  get text(): string {
    return this.#buffer.text;
  }

  set text(text: string) {
    this.#buffer.set(text);
    this.draw();
  }

  prepend(text: string): void {
    this.text = [text, this.text].filter(Boolean).join("\n");
  }

  cancel(): void {
    this.#finish(undefined);
  }

  /** The terminal brackets a paste, so that a line end in it is not taken for Enter. */
  #takePaste({ name, sequence = "" }: Key): boolean {
    if (name === "paste-start") this.#pasted = [];
    else if (!this.#pasted) return false;
    else if (name !== "paste-end") this.#pasted.push(sequence);
    else {
      this.#buffer.insert(this.#pasted.join("").replace(/\r\n?/g, "\n"));
      this.#pasted = undefined;
      this.#notice = undefined;
      this.draw();
    }
    return true;
  }

  #act(action: Action): void {
    const { host, screen, history, saveDraft } = this.#options;
    const buffer = this.#buffer;
    const shortcut = SHORTCUTS[action];
    if (shortcut) {
      saveDraft(buffer.text);
      // During a turn /model would only show the model. Afterwards it can offer its list.
      this.followUp = true;
      this.#finish(shortcut);
    } else if (action === "tui.input.submit" || action === "app.message.followUp") {
      this.followUp = action === "app.message.followUp";
      this.#finish(buffer.text);
      history.add(buffer.text);
    } else if (action === "tui.input.tab") {
      this.#complete();
    } else if (action === "tui.editor.cursorUp") {
      if (!buffer.moveByLine(-1)) this.#recallBy(1);
    } else if (action === "tui.editor.cursorDown") {
      if (!buffer.moveByLine(1)) this.#recallBy(-1);
    } else if (action === "app.exit") {
      if (buffer.text === "" && this.busy) this.#finish("/exit");
      else if (buffer.text === "") this.cancel();
      else buffer.deleteTo(buffer.right());
    } else if (action === "app.suspend") {
      screen.live.handOver(() => suspend(host));
    } else if (action === "app.editor.external") {
      screen.live.handOver(() => buffer.set(editExternally(buffer.text, host)));
    } else {
      EDITS[action]?.(buffer);
    }
  }

  #clear(warned: boolean): void {
    if (this.#buffer.text !== "") this.#buffer.set("");
    else if (warned) this.cancel();
    else this.#notice = LEAVE;
  }

  #complete(): void {
    const suggestions = this.#options.suggest(this.#buffer.before);
    const agreed = commonStart(suggestions);
    if (agreed.length < suggestions.typed.length || agreed === "") return;
    this.#buffer.deleteTo(this.#buffer.cursor - suggestions.typed.length);
    this.#buffer.insert(agreed);
  }

  #recallBy(step: 1 | -1): void {
    const lines = this.#options.history.lines();
    const depth = this.#recall.depth + step;
    if (depth < 0 || depth > lines.length) return;
    const typed = this.#recall.depth === 0 ? this.#buffer.text : this.#recall.typed;
    this.#recall = { depth, typed };
    this.#buffer.set(lines[lines.length - depth] ?? typed);
  }

  readonly draw = (): void => {
    clearImmediate(this.#redraw);
    this.#redraw = undefined;
    if (this.#finished) return;
    const { screen, prompt } = this.#options;
    drawEditor(screen, this.#buffer, this.#notice ? [this.#notice] : this.#hints(), prompt);
  };

  #hints(): string[] {
    try {
      return hintsFor(this.#options.suggest(this.#buffer.before));
    } catch (error) {
      return [describeError(error)];
    }
  }

  #finish(line: string | undefined): void {
    clearImmediate(this.#redraw);
    this.#options.host.stdout.off("resize", this.draw);
    this.#finished = true;
    this.#options.screen.showBelow([]);
    this.#options.done(line);
  }
}
