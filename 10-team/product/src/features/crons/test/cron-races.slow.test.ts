// Several processes change jobs at once. Whatever reports success is kept.
import { execFile } from "node:child_process";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { promisify } from "node:util";
import { expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { folder } from "../../../../test/support/files.ts";
import { spawnBrine } from "../../../../test/support/process.ts";
import { runLog } from "../runs.ts";
import { cron } from "./jobs.ts";

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const urlOf = (path) => JSON.stringify(new URL(path, import.meta.url));
const node = (script) => promisify(execFile)(process.execPath, ["-e", script]);
const filesIn = (workspace) =>
  globSync("crons/*/CRON.md", { cwd: workspace }).map((path) =>
    readFileSync(join(workspace, path), "utf8"),
  );

/** Three terminals make their calls, once all have started. Returns how many were saved. */
async function race(workspace, callsOf) {
  await chat([], { workspace });
  const runs = times(3, () => spawnBrine({ workspace, args: ["chat", "--practice"] }));
  for (const { child } of runs) child.stdin.write("Hello\n");
  const haveStarted = () => runs.every(({ stdout }) => stdout.includes("Hello"));
  await expect.poll(haveStarted, { timeout: 40_000 }).toBe(true);
  for (const [index, { child }] of runs.entries()) {
    const lines = callsOf(index).map(([tool, input]) => `call ${tool} ${JSON.stringify(input)}\n`);
    child.stdin.end(lines.join(""));
  }
  await Promise.all(runs.map(({ exit }) => exit));
  return runs.flatMap(({ stdout }) => stdout.match(/Saved \S+/g) ?? []).length;
}

test("jobs that are added with one name all exist, and changes to different keys are all kept", async () => {
  const files = times(15, (id) => [`crons/${id}/CRON.md`, cron("every: 1h")]);
  const workspace = folder(Object.fromEntries(files));
  const keys = ["name", "description", "prompt"];
  const callsOf = (index) => [
    ...times(15, (id) => ["cron_update", { id: `${id}`, [keys[index]]: "new" }]),
    ...times(15, (at) => ["cron_add", { name: "Tea", every: "1h", message: `${index}-${at}` }]),
  ];
  expect(await race(workspace, callsOf)).toBe(90);
  expect(new Set(filesIn(workspace).filter((text) => text.includes("Tea"))).size).toBe(45);
  expect(filesIn(workspace).join().match(/new/g)).toHaveLength(45);
}, 60_000);

test("a plain user gets no more jobs than the limit", async () => {
  const workspace = folder();
  const script = `
    const { cronFeature } = await import(${urlOf("./cron-feature.ts")});
    const { use } = await cronFeature(${JSON.stringify(workspace)}, { now: () => new Date() }, "user");
    const job = { name: "Tea", every: "1h", message: "Tea" };
    for (let tries = 0; tries < 10; tries++) await use("cron_add", job).then(console.log, () => {});`;
  const outputs = await Promise.all(times(3, () => node(script)));
  expect(outputs.flatMap(({ stdout }) => stdout.match(/Saved/g) ?? [])).toHaveLength(10);
  expect(filesIn(workspace)).toHaveLength(10);
}, 30_000);

test("the run log loses no line while it is trimmed", async () => {
  const logs = folder();
  const line = { time: "", status: "ok", text: "", definition: "" };
  for (let id = 0; id < 170; id++) await runLog(logs).record("a", { ...line, id: `old ${id}` });
  const script = (name) => `
    const runs = (await import(${urlOf("../runs.ts")})).runLog(${JSON.stringify(logs)});
    for (let id = 0; id < 30; id++) await runs.record("a", { ...${JSON.stringify(line)}, id: "new ${name} " + id });`;
  await Promise.all(times(3, (name) => node(script(name))));
  expect(
    runLog(logs)
      .of("a")
      .filter(({ id }) => id.startsWith("new")),
  ).toHaveLength(90);
}, 30_000);
