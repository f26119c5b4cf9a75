// Replays the transcripts under "Try it" in this step's lesson, on an emulated terminal.
// In a transcript, `…` stands for any text: within a line, or for whole lines when it is alone.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { chat, KEYS, terminal } from "./support/brine.ts";
import { folder } from "./support/files.ts";
import { manualClock } from "./support/server.ts";

const PROMPT = /^(?:you|choose)>(?: |$)/;

function patternOf(lines) {
  const parts = lines.map((line) =>
    line === "…" ? "(?:.*\\n)*?" : `${line.split("…").map(RegExp.escape).join(".*")}\\n`,
  );
  return new RegExp(`^${parts.join("")}$`);
}

async function replay(command, lines, workspace) {
  const words = command.match(/"[^"]*"|\S+/g).map((word) => word.replaceAll('"', ""));
  const [script, ...rest] = words.slice("pnpm --filter NN".split(" ").length);
  const serves = script === "serve";
  const options = {
    args: script === "brine" ? rest : [serves ? "server" : script, ...rest],
    workspace,
    // A server's loops would spin if their waits ended at once.
    ...(serves ? manualClock() : { sleep: async () => {} }),
  };
  const typed = lines.filter((line) => PROMPT.test(line)).map((line) => line.replace(PROMPT, ""));
  if (typed.length === 0) {
    const { stdout, stderr } = await chat([], options);
    return stderr + stdout;
  }

  const tty = await terminal(options);
  for (const line of typed) await tty.say(line, /^(you|choose)>$/);
  const screen = async () => (await tty.screen()).replace(/\n+you>$/, "\n");
  // A transcript may end with what a job says, some seconds later.
  await options.eventually?.(screen, 200).toMatch(patternOf(lines));
  const seen = await screen();
  tty.press(KEYS.ctrlD);
  await tty.exit;
  return seen;
}

const lesson = join(import.meta.dirname, "../README.md");

test("the lesson's transcripts are what a learner sees", async () => {
  const section = readFileSync(lesson, "utf8").match(/^## Try it$(.*?)^## /ms)[1];
  const runs = [...section.matchAll(/^```console\n(.*?)^```/gms)].flatMap(([, block]) =>
    block.split(/^\$ /m).slice(1),
  );
  expect(runs.length).toBeGreaterThan(0);

  const workspace = folder();
  for (const run of runs) {
    const [command, ...lines] = run.trim().split("\n");
    expect(await replay(command, lines, workspace), command).toMatch(patternOf(lines));
  }
});
