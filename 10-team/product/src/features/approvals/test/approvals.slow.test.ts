// Needs: crons, telegram

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { call, fakeApi } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";
import { spawnBrine } from "../../../../test/support/process.ts";
import { owned } from "../../../../test/support/server.ts";
import { fakeTelegram } from "../../telegram/test/fake-telegram.ts";

/** Real processes, on the real clock. 11 is the owner. */
async function scene() {
  const [fake, api] = [await fakeTelegram(), await fakeApi()];
  const config = JSON.stringify({ channels: { telegram: fake.settings } });
  const workspace = folder({ "config.user.yaml": config, "owner.md": owned("telegram:11") });
  const start = () => spawnBrine({ workspace, args: ["server"], env: api.env });
  let server = start();

  async function killAndRestart() {
    server.child.kill("SIGKILL");
    await server.exit;
    await eventually(() => fake.connected()).toBe(false);
    server = start();
  }
  const file = join(workspace, "files/runs");
  const runs = () => (existsSync(file) ? readFileSync(file, "utf8") : "");
  const said = () => eventually(() => fake.texts().at(-1));
  return { fake, api, killAndRestart, runs, said };
}

test("a job that needs the shell is approved after a crash, runs once, and can be asked about", async () => {
  const { fake, api, killAndRestart, runs, said } = await scene();
  api.script(
    [call("cron_add", { name: "Disk", at: "in 1s", prompt: "Check the disk." })],
    "I will.",
    [call("bash", { command: "echo run >> runs; echo 42% full" })],
  );
  api.otherwise = ({ messages }) =>
    (messages.length === 5 &&
      `The disk is ${JSON.stringify(messages).match(/(\d+%) full\\n/)?.[1]} full.`) ||
    "ok";
  fake.hear({ text: "Check the disk in a moment" });
  await said().toContain("Allow bash?");

  await killAndRestart();
  fake.press("Approve");
  await eventually(() => fake.texts()).toContain("The disk is 42% full.");
  expect(runs()).toBe("run\n");

  api.script("No.");
  fake.hear({ text: "Is that bad?" });
  await said().toBe("No.");
  expect(api.said().join()).toMatch(/in a moment.*The disk is 42% full.*Is that bad/s);
}, 30_000);

test("an approved command that was running at a crash is not run again", async () => {
  const { fake, api, killAndRestart, runs, said } = await scene();
  api.script([call("bash", { command: "echo run >> runs; sleep 20" })], "I cannot tell.");
  fake.hear({ text: "Go" });
  await said().toContain("Allow bash?");
  fake.press("Approve");
  await eventually(runs).toBe("run\n");

  await killAndRestart();
  await eventually(() => fake.texts()).toContain("I cannot tell.");
  expect([runs(), api.said().join()]).toEqual(["run\n", expect.stringContaining("may have run")]);
}, 30_000);
