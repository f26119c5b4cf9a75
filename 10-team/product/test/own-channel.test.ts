// A channel that a fork adds as one more definition, with no other edit. It is the manual's example.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { base } from "../src/base/index.ts";
import { chat, eventually, KEYS, terminal } from "./support/brine.ts";
import { doctor } from "./support/doctor.ts";
import { KEY } from "./support/fake-api.ts";
import { folder, put } from "./support/files.ts";
import { owned, server } from "./support/server.ts";
import tray from "./support/tray.ts";

const CONFIG = "config.user.yaml";
const fork = { definitions: [base, tray], env: { ANTHROPIC_API_KEY: KEY } };
const init = (args, workspace) => chat([], { ...fork, workspace, args: ["init", ...args] });
const channelsIn = (workspace) => parse(readFileSync(join(workspace, CONFIG), "utf8")).channels;

test("`init --channels` lists it, needs its required key, and turns it on", async () => {
  expect((await init(["--help"])).stdout).toMatch(/which to turn on: tray,\s+or none/);
  const missing = await init(["--channels", "tray"]);
  expect([missing.code, missing.stderr]).toEqual([
    1,
    expect.stringContaining("channels.tray.folder is needed"),
  ]);

  const workspace = folder({ [CONFIG]: "channels: {tray: {enabled: false, folder: desk}}" });
  expect((await init(["--channels", "tray"], workspace)).code).toBe(0);
  expect(channelsIn(workspace)).toEqual({ tray: { enabled: true, folder: "desk" } });
});

test("the wizard offers it and asks for its key, and the server then answers on it", async () => {
  const trayFolder = folder({ "in/ann.1.txt": "Hello" });
  const flags = ["--provider", "anthropic", "--model", "claude-opus-5-6", "--api-key", KEY];
  const args = [
    "init",
    ...flags,
    "--anthropic-workspace",
    "none",
    "--timezone",
    "UTC",
    "--no-test",
  ];
  const tty = await terminal({ ...fork, args, first: /select/ });
  expect(await tty.screen()).toMatch(/Chat platforms\n.*tray\n/);
  tty.press(" ");
  await tty.screen();
  tty.press(KEYS.enter);
  await eventually(tty.lastLine).toContain("channels.tray.folder");
  tty.press(trayFolder);
  await eventually(tty.screen).toContain(trayFolder);
  tty.press(KEYS.enter);
  expect(await tty.exit).toBe(0);
  const { workspace } = tty;
  expect(channelsIn(workspace)).toEqual({ tray: { enabled: true, folder: trayFolder } });

  put(workspace, { "owner.md": owned("tray:ann") });
  const { api } = await server({ workspace, definitions: fork.definitions });
  const out = join(trayFolder, "out");
  const replies = () => readdirSync(out).map((name) => readFileSync(join(out, name), "utf8"));
  await eventually(replies).toEqual(["ok"]);
  expect(api.said()).toEqual([expect.stringContaining('id="tray:ann"'), "user: Hello"]);
  expect(readdirSync(join(trayFolder, "in"))).toEqual([]);
});

test("`doctor` checks its section and its owner", async () => {
  const check = (config, owner) =>
    doctor({ ...fork, workspace: folder({ [CONFIG]: config, "owner.md": owned(owner) }) });
  const mistyped = await check("channels: {tray: {folder: desk}}", "trey:ann");
  expect(mistyped.of("warning").join("\n")).toMatch(/Did you mean "tray".*tray has no owner/s);

  const good = await check("channels: {tray: {folder: desk}}", "tray:ann");
  expect(good.of("ok")).toContainEqual(expect.stringMatching(/^channels: .*tray/));

  const missing = await check("channels: {tray: {enabled: true}}", "tray:ann");
  expect(missing.of("fault")).toEqual([expect.stringMatching(/tray.folder.* is missing/s)]);
});
