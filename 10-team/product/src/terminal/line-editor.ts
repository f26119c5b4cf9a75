// Node's readline, used for questions and for terminals that cannot redraw.
import { createInterface } from "node:readline";
import { PassThrough } from "node:stream";
import type { Host } from "../lib/host.ts";
import { type OpenEditor, suspend } from "./keyboard.ts";

/** `history` is newest first, and the line that is entered is added to it. */
export function lineEditor(host: Host, prompt: string, history: string[]): OpenEditor {
  return (done) => {
    const output = host.stdout.isTTY ? host.stdout : host.stderr;
    const input = new PassThrough();
    const lines = createInterface({
      input,
      output,
      prompt,
      history,
      historySize: 1000,
      terminal: true,
    });
    let entered: string | undefined;
    let warned = false;
    /** Readline holds one line, so the lines of a paste are collected here. */
    const pasted: string[] = [];
    let pasting = false;

    lines.on("line", (line) => {
      pasted.push(line);
      if (pasting) return;
      entered = pasted.join("\n");
      lines.close();
    });
    lines.on("close", () => {
      if (entered === undefined) output.write("\n");
      done(entered);
    });
    lines.on("SIGTSTP", () => {
      suspend(host);
      lines.prompt(true);
    });
    lines.on("SIGINT", () => {
      if (pasted.splice(0).length > 0 || lines.line !== "") {
        lines.write(null, { ctrl: true, name: "e" });
        lines.write(null, { ctrl: true, name: "u" });
        warned = false;
      } else if (warned) {
        lines.close();
      } else {
        // A Ctrl-C that was meant for a reply that has just ended should not end the chat.
        output.write("\nPress Ctrl-C again to leave.\n");
        lines.prompt();
        warned = true;
      }
    });

    lines.prompt();
    return {
      press(text, key) {
        if (key.name === "paste-start" || key.name === "paste-end") {
          pasting = key.name === "paste-start";
        } else lines.write(text, key);
      },
      cancel: () => lines.close(),
    };
  };
}
