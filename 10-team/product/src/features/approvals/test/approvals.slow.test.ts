// Approvals across a `kill -9`. A real process needs a platform that it can reach over HTTP.
// Needs: crons, telegram

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { eventually, piped } from "../../../../test/support/brine.ts";
import { call, fakeApi } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";
import { spawnBrine } from "../../../../test/support/process.ts";
import { owned } from "../../../../test/support/server.ts";
import { fakeTelegram } from "../../telegram/test/fake-telegram.ts";

/** On the real clock. The server that is killed is a real process. 11 is the owner. */
async function scene() {
  const [fake, api] = [await fakeTelegram(), await fakeApi()];
  const config = JSON.stringify({ channels: { telegram: fake.settings } });
  const workspace = folder({ "config.user.yaml": config, "owner.md": owned("telegram:11") });
  const options = { workspace, args: ["server"], env: api.env };
  const connected = () => expect.poll(fake.connected, { timeout: 30_000 }).toBe(true);
  const server = spawnBrine(options);
  await connected();

  async function killAndRestart() {
    server.child.kill("SIGKILL");
    await server.exit;
    await eventually(() => fake.connected()).toBe(false);
    const next = piped(options);
    onTestFinished(async () => {
      next.host.emit("SIGTERM");
      await next.exit;
    });
    await connected();
  }
  const file = join(workspace, "files/runs");
  const runs = () => (existsSync(file) ? readFileSync(file, "utf8") : "");
  const said = () => eventually(() => fake.texts().at(-1));
  return { fake, api, killAndRestart, runs, said };
}

test("after a crash, a running command is not run again, and a waiting one can be approved", async () => {
  const { fake, api, killAndRestart, runs, said } = await scene();
  api.script([call("bash", { command: "echo first >> runs; sleep 20" })]);
  fake.hear({ text: "Go" });
  await said().toContain("Allow bash?");
  fake.press("Approve");
  await eventually(runs).toBe("first\n");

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
  await said().toMatch(/Allow bash\?.*42% full/s);

  api.script("I cannot tell.");
  await killAndRestart();
  await said().toBe("I cannot tell.");
  expect(api.said().join()).toContain("may have run");
  fake.press("Approve");
  await eventually(() => fake.texts()).toContain("The disk is 42% full.");
  expect(runs()).toBe("first\nrun\n");

  api.script("No.");
  fake.hear({ text: "Is that bad?" });
  await said().toBe("No.");
  expect(api.said().join()).toMatch(/in a moment.*The disk is 42% full.*Is that bad/s);
}, 60_000);
