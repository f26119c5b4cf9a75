// Plays a step's demo from start to end, and returns its recording.
import { existsSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Recording } from "./recording.ts";
import { type Options, Run } from "./run.ts";
import { Screen } from "./screen.ts";
import type { Demo } from "./script.ts";
import { stageFor } from "./stage.ts";

const TRACED = ["src/core/loop.ts", "src/core/tool-calls.ts"];
const NEUTRAL_FOLDER = "/demo";
/** Far more than any demo's turn needs, and it bounds what a real model can spend. */
const LIMITS = "limits:\n  model_calls: 20\n";

const NOTICES = [
  "The program and its tools are real. The model is scripted: no real model wrote its replies.",
  "Token counts are estimates, at four characters to a token. What the cache would serve is " +
    "worked out from the API's rules.",
  `The temporary folder's path is replaced with ${NEUTRAL_FOLDER}. That is the one change to what ` +
    "was sent and printed.",
];

export async function loadDemo(step: string): Promise<Demo> {
  const file = join(step, "demo.ts");
  if (existsSync(file)) return (await import(pathToFileURL(file).href)).default;
  throw new Error(`There is no ${file}. Run a step's demo, as in: pnpm --filter 01 demo`);
}

/** `step` is the step's folder. With no options, the demo is scripted and shows nothing. */
export async function play(
  step: string,
  demo: Demo,
  options: Options = { screen: new Screen({ write() {} }) },
): Promise<Recording> {
  const traced = TRACED.filter((path) => existsSync(join(step, path)));
  const run = new Run(options);
  try {
    const stage = stageFor(run, step, traced);
    for (const [path, text] of Object.entries(demo.files ?? {})) stage.write(path, text);
    if (traced.includes("src/core/tool-calls.ts")) {
      stage.write("config.user.yaml", LIMITS + stage.read("config.user.yaml"));
    }
    await run.serveModel();
    await demo.play(stage);
    await run.until("the end", () => true); // Throws if something failed after the last wait.
    const [unused] = run.scripted.waiting();
    if (unused)
      throw new Error(`The script has replies for "${unused}" that were never asked for.`);
  } finally {
    await run.close();
  }
  const sources = traced.map((path) => [path, readFileSync(join(step, path), "utf8")]);
  return {
    step: basename(step),
    title: demo.title,
    notices: NOTICES,
    sources: Object.fromEntries(sources),
    events: JSON.parse(JSON.stringify(run.timeline.events).replaceAll(run.home, NEUTRAL_FOLDER)),
  };
}
