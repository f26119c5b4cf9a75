// Shows a demo in the terminal. What the program prints is left as it is, and the demo's own
// remarks stand behind a "┊".
import { setTimeout as sleep } from "node:timers/promises";
import { stripVTControlCharacters } from "node:util";
import { Chalk, type ChalkInstance } from "chalk";
import wrapAnsi from "wrap-ansi";
import { textOf } from "./blocks.ts";
import type { DemoEvent, ModelCall, ToolResult } from "./recording.ts";

const MOST_COLUMNS = 100;
const MOST_RESULT_LINES = 5;
const READING_MS_PER_WORD = 230;

interface Options {
  write(text: string): void;
  paced?: boolean;
  colour?: boolean;
  columns?: number;
  live?: boolean;
}

export class Screen {
  readonly paced: boolean;
  readonly #options: Options;
  readonly #chalk: ChalkInstance;
  /** The line that the cursor is on, so far. */
  #line = "";
  /** A prompt is held back until something is typed at it, so that narration can come first. */
  #prompt = "";
  #afterBlankLine = true;
  #isServer = false;
  /** The main conversation needs a name only once it has helpers. */
  #chatName = "";

  constructor(options: Options) {
    this.paced = options.paced ?? false;
    this.#options = options;
    this.#chalk = new Chalk({ level: options.colour ? 1 : 0 });
  }

  async pause(milliseconds: number): Promise<void> {
    if (this.paced) await sleep(milliseconds);
  }

  heading(title: string, text: string): Promise<void> {
    this.#paragraph(`${this.#chalk.bold(title)}\n${text}`);
    return this.pause(3000);
  }

  async show(event: DemoEvent): Promise<void> {
    const { bold, cyan, dim, magenta, red } = this.#chalk;
    switch (event.type) {
      case "narration":
        this.#paragraph(cyan(this.#behind("▌ ", printable(event.text))));
        return await this.pause(event.text.split(" ").length * READING_MS_PER_WORD);
      case "start":
        this.#isServer = event.command.includes(" server");
        this.#prompt = "";
        return this.#lines(bold(`$ ${event.command}`));
      case "typed":
        return await this.#type(event.text);
      case "printed":
        if (event.text === "you> ") this.#prompt = event.text;
        else this.#write((event.stream === "stderr" ? dim : String)(printable(event.text)));
        return;
      case "kill":
        this.#lines(red.bold("✖ kill -9"));
        return await this.pause(1500);
      case "stop":
        return this.#write(dim(this.#isServer ? "^C\n" : `${this.#prompt}^D`));
      case "file":
        this.#lines(bold(`$ cat ${printable(event.path)}`));
        this.#lines(printable(event.text.trimEnd()));
        return await this.pause(2500);
      case "message": {
        const way = event.direction === "in" ? `${event.who} → server` : `server → ${event.who}`;
        this.#lines(magenta(this.#behind("", `${bold(`${way}:`)} ${printable(event.text)}`)));
        return await this.pause(1500);
      }
      case "call":
        if (event.purpose === "helper") this.#chatName = "lead";
        return this.#remark(this.#describe(event), this.#chalk.yellow);
    }
  }

  /** The person has answered a question, and their terminal has echoed the answer. */
  echoed(): void {
    this.#line = "";
  }

  /** A chat prints its own replies and calls. A server prints only answers, and a helper nothing. */
  reply(call: ModelCall): void {
    if (this.#printsItself(call)) return;
    for (const block of call.reply?.content ?? []) {
      const text = textOf([block]);
      if (block.type === "tool_use") this.#remark(`  ${this.#nameOf(call)}→ ${text}`);
      else if (text && call.purpose !== "turn") this.#remark(`  ${this.#nameOf(call)}${text}`);
    }
  }

  result(call: ModelCall, { text, isError }: ToolResult): void {
    if (isError && this.#printsItself(call)) return;
    const lines = text.trim().split("\n");
    const hidden = lines.length - MOST_RESULT_LINES;
    if (hidden > 1) lines.splice(MOST_RESULT_LINES, hidden, `… ${hidden} more lines`);
    this.#remark(`  ${this.#nameOf(call)}${isError ? "✗" : "←"} ${lines.join("\n    ")}`);
  }

  #printsItself({ purpose }: ModelCall): boolean {
    return purpose === "turn" && !this.#isServer;
  }

  #nameOf({ speaker }: ModelCall): string {
    const name = speaker === "chat" ? this.#chatName : speaker;
    return name && `${name}: `;
  }

  #describe({ speaker, round, request, tokens }: ModelCall): string {
    const { live } = this.#options;
    const about = [speaker === "chat" ? this.#chatName : speaker, round && `round ${round}`];
    const count = request.messages.length;
    // A real cache is not ours to estimate.
    const cached = tokens.read > 0 && !live ? `, ${tokens.read} cached` : "";
    const size = `${count} message${count === 1 ? "" : "s"}, ~${tokens.total} tokens${cached}`;
    return `${about.filter(Boolean).join(", ")}, to the ${live ? "real" : "scripted"} model: ${size}`;
  }

  async #type(text: string): Promise<void> {
    this.#write(this.#prompt);
    this.#prompt = "";
    await this.pause(700);
    for (const piece of this.paced ? text : [text]) {
      this.#write(this.#chalk.bold(piece));
      await this.pause(22);
    }
    this.#write("\n");
  }

  #behind(margin: string, text: string): string {
    const width = Math.min(this.#options.columns || MOST_COLUMNS, MOST_COLUMNS) - margin.length;
    return wrapAnsi(text, width, { hard: true }).replace(/^/gm, margin);
  }

  #remark(text: string, style = this.#chalk.dim): void {
    const lines = printable(text).split("\n");
    const indented = lines.map((line) => this.#behind(`┊ ${/^ {0,20}/.exec(line)}`, line));
    this.#lines(style(indented.join("\n")));
  }

  #paragraph(text: string): void {
    if (this.#line || !this.#afterBlankLine) this.#lines("");
    this.#lines(`${this.#behind("", text)}\n`);
  }

  #lines(text: string): void {
    this.#write(`${this.#line ? "\n" : ""}${text}\n`);
  }

  #write(text: string): void {
    if (!text) return;
    this.#options.write(text);
    const plain = stripVTControlCharacters(text);
    this.#afterBlankLine = plain.endsWith("\n\n");
    this.#line = (this.#line + plain).split("\n").at(-1) ?? "";
  }
}

/** A real model's words, or a file's, must not redraw the screen on which a question is asked. */
export function printable(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]|\p{Bidi_Control}/gu, "�");
}
