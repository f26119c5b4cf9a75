// What a demo can do to a run. `Stage`, in script.ts, describes each method.
import { globSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { messagesText } from "./blocks.ts";
import { post, telegram } from "./clients.ts";
import type { Run } from "./run.ts";
import type { Stage } from "./script.ts";

/** A server that has been idle for this long has no job left in its inbox. */
const IDLE_SECONDS = 2;

export function stageFor(run: Run, step: string, traced: string[]): Stage {
  const { timeline, scripted, workspace } = run;
  const { live, model, screen } = run.options;
  const matches = (pattern: string) => globSync(pattern, { cwd: workspace }).sort();
  const textIn = (path: string) => readFileSync(join(workspace, path), "utf8");
  /** Set while a server has the terminal as a channel. */
  let terminal: { turnsBefore: number; commands: number } | undefined;

  /** Such a server prints one answer for each command, and for each turn but a helper's. */
  function hasAnswered(): boolean {
    if (!terminal) return true;
    const turns = timeline.ended.slice(terminal.turnsBefore);
    const owed = turns.filter((name) => name === "chat" || name === "cron").length;
    return run.printed.filter((text) => text.startsWith("│")).length >= owed + terminal.commands;
  }

  const stage: Stage = {
    async narrate(text) {
      await screen.pause(800);
      await timeline.add({ type: "narration", text });
    },
    async confirm(happened, text) {
      if (happened) return await stage.narrate(text);
      if (!live) throw new Error(`The program did not do what the narration says: "${text}"`);
      await stage.narrate(
        "This scene went differently with the real model than it does in the script.",
      );
    },
    script(speaker, ...replies) {
      if (!live) scripted.queue(speaker, replies);
    },

    async start(...given) {
      if (given.includes("--yes")) throw new Error("With --yes, a real model would get a shell.");
      const args = model ? [...given, "--model", model] : given;
      await timeline.add({ type: "start", command: `node src/main.ts ${args.join(" ")}` });
      const turnsBefore = timeline.ended.length;
      terminal = args.includes("--chat") ? { turnsBefore, commands: 0 } : undefined;
      run.start(step, args, traced);
      const isServing = () => run.printed.some((text) => text.startsWith("Serving"));
      await run.until("the program to start", () => run.atPrompt || isServing());
      if (run.printed.some((text) => /^Serving.* ws\b/.test(text))) {
        await run.until("the API", () => run.printed.some((text) => text.startsWith("listening")));
      }
    },
    async begin(line) {
      await timeline.add({ type: "typed", text: line });
      if (terminal && line.startsWith("/")) terminal.commands++;
      run.atPrompt = false;
      run.program?.type(line);
    },
    async type(line) {
      const before = run.printed.length;
      await stage.begin(line);
      await stage.settle();
      return run.printed.slice(before).join("");
    },
    async settle() {
      if (!run.program?.isServer) return void (await run.until("the prompt", () => run.atPrompt));
      // Nobody knows how much a real model will do, so a live demo waits until all is quiet.
      const isDone = () => scripted.waiting().length + timeline.busy.size === 0 && hasAnswered();
      await run.until("the server to answer", () => !live && isDone(), IDLE_SECONDS);
    },
    waitFor: (what, happened, seconds = IDLE_SECONDS) => run.until(what, happened, seconds),
    wait: (seconds) => sleep(seconds * 1000),
    stallModel() {
      run.stalled = true;
    },
    async kill() {
      await screen.pause(1500);
      await run.end("kill");
      await timeline.add({ type: "kill" });
    },
    async stop() {
      await timeline.add({ type: "stop" });
      await run.end("stop");
    },

    read: (pattern) => matches(pattern).map(textIn).join(""),
    exists: (path) => matches(path).length > 0,
    write(path, text) {
      mkdirSync(dirname(join(workspace, path)), { recursive: true });
      writeFileSync(join(workspace, path), text);
    },
    async show(pattern) {
      const paths = matches(pattern);
      if (paths.length === 0 && !live) throw new Error(`No file matches ${pattern}.`);
      for (const path of paths) await timeline.add({ type: "file", path, text: textIn(path) });
    },

    telegram: (people) => telegram(run, people),
    post: (body, { withToken }) => post(run, body, withToken),

    printed: () => run.printed.join(""),
    calls: (speaker) => timeline.calls(speaker),
    lastSent(speaker) {
      const call = timeline.calls(speaker).at(-1);
      return call ? messagesText(call.request) : "";
    },
    turns: (speaker) => timeline.ended.filter((name) => name === speaker).length,
  };
  return stage;
}
