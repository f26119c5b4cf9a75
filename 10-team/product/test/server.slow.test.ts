// Needs: telegram

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fakeTelegram } from "../src/features/telegram/test/fake-telegram.ts";
import { eventually } from "./support/brine.ts";
import { chats } from "./support/chats.ts";
import { call, fakeApi } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";
import { spawnBrine } from "./support/process.ts";
import { owned } from "./support/server.ts";

const PARTS = ["A", "B"].map((letter) => letter.repeat(4000));

/** The model asks for the command once, and then gives a reply in two parts. */
async function scene(command, env = {}) {
  const [fake, api] = [await fakeTelegram(), await fakeApi()];
  api.otherwise = ({ messages }) =>
    messages.length === 1 ? [call("bash", { command })] : PARTS.join("\n\n");
  const config = JSON.stringify({ channels: { telegram: fake.settings } });
  const workspace = folder({ "config.user.yaml": config, "owner.md": owned("telegram:11") });
  fake.hear({ text: "Go", file: { name: "a.txt", bytes: Buffer.from("Dill") } });
  const first = spawnBrine({ workspace, args: ["server", "--yes"], env: { ...api.env, ...env } });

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

test("after kill -9 at each write there is, the message is answered once and no call repeats", async () => {
  const NODE_OPTIONS = `--import=${new URL("support/die-child.js", import.meta.url)}`;
  let killed = true;
  let write = 0;
  while (killed) {
    const env = { NODE_OPTIONS, DIE_AFTER: String(++write) };
    const { fake, api, first, recover, runs } = await scene("echo run >> runs", env);
    await eventually(() => first.child.signalCode ?? fake.texts()[1]).toBeDefined();
    first.child.kill("SIGTERM");
    killed = (await first.exit) !== 0;

    // The first part may be on its way while its message's job is being removed.
    expect([PARTS, [PARTS[0], ...PARTS]], `after write ${write}`).toContainEqual(await recover());
    expect(api.said().filter((line) => line === "user: Go")).toHaveLength(1);
    const unsure = api.results()[0].text.includes("may have run");
    // Undo's journal is written between the command's end and its result.
    expect(unsure ? ["", "run\n"] : ["run\n"], `after write ${write}`).toContain(runs());
  }
  expect(write).toBeGreaterThan(12);
}, 180_000);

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
