// Writes the recordings of the steps' demos, as OUT_FOLDER/01-tools.json and so on.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Command } from "commander";
import { findRoot, findStep, listSteps, type Step } from "../steps/course.ts";
import { messageOf } from "../steps/errors.ts";
import { runCommand } from "./command.ts";
import { loadDemo, play } from "./play.ts";

/** A demo spends much of its time waiting. */
const AT_ONCE = 3;

/** With no step named, it records every step that has a demo. Returns the files that it wrote. */
export async function recordAll(folder: string, wanted: string[]): Promise<string[]> {
  const all = listSteps(findRoot(import.meta.dirname));
  const named = wanted.map((name) => findStep(all, name));
  const left = named.length > 0 ? named : all.filter(({ files }) => files.includes("demo.ts"));
  const written: string[] = [];
  mkdirSync(folder, { recursive: true });

  async function record(step: Step): Promise<void> {
    const recording = await play(step.folder, await loadDemo(step.folder)).catch((error) => {
      throw new Error(`The demo of ${step.name} failed. ${messageOf(error)}`);
    });
    const file = join(folder, `${step.name}.json`);
    writeFileSync(file, `${JSON.stringify(recording)}\n`);
    written.push(file);
  }
  const workers = Array.from({ length: AT_ONCE }, async () => {
    for (let step = left.pop(); step; step = left.pop()) await record(step);
  });
  await Promise.all(workers);
  return written.sort();
}

if (import.meta.main) {
  await runCommand(
    new Command("node scripts/demo/record.ts")
      .description("Play demos with the scripted model, and write each one's recording as JSON.")
      .argument("<folder>", "where the recordings go")
      .argument("[steps...]", "such as 01 03; by default, every step that has a demo")
      .action(async (folder, steps) => console.log((await recordAll(folder, steps)).join("\n"))),
  );
}
