// A server in a process of its own, on Telegram: what it loads, and what survives kill -9.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { chats } from "../../../../test/support/chats.ts";
import { call, fakeApi } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";
import { spawnBrine } from "../../../../test/support/process.ts";
import { owned } from "../../../../test/support/server.ts";
import { fakeTelegram } from "./fake-telegram.ts";

const PARTS = ["A", "B"].map((letter) => letter.repeat(4000));

/** The model asks for the command once, and then gives a reply in two parts. */
async function scene(command) {
  const [fake, api] = [await fakeTelegram(), await fakeApi()];
  api.otherwise = ({ messages }) =>
    messages.length === 1 ? [call("bash", { command })] : PARTS.join("\n\n");
  const config = JSON.stringify({ channels: { telegram: fake.settings } });
  const workspace = folder({ "config.user.yaml": config, "owner.md": owned("telegram:11") });
  fake.hear({ text: "Go", file: { name: "a.txt", bytes: Buffer.from("Dill") } });
  const first = spawnBrine({ workspace, args: ["server", "--yes"], env: api.env });

  /** Starts a new server, and returns what had been sent by the time it had nothing left to do. */
  async function recover() {
    await eventually(fake.connected).toBe(false);
    const next = await chats({ fake, api, workspace, args: ["--yes"] });
    await eventually(() => fake.texts().at(-1)).toBe(PARTS[1]);
    await next.tell("/stop", { user: "22" });
    await next.tell("/name Last");
    await eventually(() => fake.texts("11").at(-1)).toContain("Last");
    await next.stop();
    return fake.texts("11").slice(0, -1);
  }
  const runs = () =>
    existsSync(join(workspace, "files/runs"))
      ? readFileSync(join(workspace, "files/runs"), "utf8")
      : "";
  return { fake, api, first, recover, runs };
}

test("a command that was running at the kill is not run again, and the model is told", async () => {
  const { api, first, recover, runs } = await scene("echo run >> runs; sleep 30");
  await eventually(runs).toBe("run\n");
  first.child.kill("SIGKILL");
  await first.exit;
  expect(await recover()).toEqual(PARTS);
  expect([runs(), api.results()[0].text]).toEqual([
    "run\n",
    expect.stringContaining("may have run"),
  ]);
});

test("only a kill between sending a part and recording it repeats that part", async () => {
  const { fake, first, recover } = await scene("true");
  fake.intercept = async (method) => {
    if (method === "sendMessage" && first.child.kill("SIGKILL")) await first.exit;
  };
  await first.exit;
  expect(await recover()).toEqual([PARTS[0], ...PARTS]);
});

test("the library of a channel that is not configured is never loaded", async () => {
  const fake = await fakeTelegram();
  const config = JSON.stringify({ channels: { telegram: fake.settings } });
  const run = spawnBrine({
    workspace: folder({ "config.user.yaml": config }),
    args: ["server", "--practice"],
    env: { NODE_DEBUG: "module,esm" },
  });
  await eventually(fake.connected).toBe(true);
  run.child.kill("SIGINT");
  expect(await run.exit).toBe(0);
  const libraries = run.stderr.match(/node_modules\/(grammy|discord\.js|@wecom|uqr)\b/g);
  expect(new Set(libraries)).toEqual(new Set(["node_modules/grammy"]));
});
