// The other terminal tests emulate one. This one uses a real pseudo-terminal, in tmux.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, onTestFinished, test } from "vitest";
import { PACKAGE_FOLDER } from "../src/lib/installation.ts";
import { call, fakeApi, text } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";
import { has } from "./support/programs.ts";

const LAUNCHER = join(PACKAGE_FOLDER, "bin/brine.js");

function openTmux(columns, env) {
  const home = folder();
  function tmux(args, input) {
    const options = {
      input,
      encoding: "utf8",
      env: { PATH: process.env.PATH, HOME: home, ...env },
    };
    return execFileSync("tmux", ["-u", "-S", join(home, "socket"), ...args], options);
  }
  const script =
    '"$0" "$1" -w "$HOME/workspace"; echo "exit $?"; stty -a | grep -o -e "-*icanon"; cat';
  tmux([
    "new",
    "-d",
    "-x",
    String(columns),
    "-y",
    "16",
    "sh",
    "-c",
    script,
    process.execPath,
    LAUNCHER,
  ]);
  onTestFinished(() => tmux(["kill-server"]));
  const screen = () => tmux(["capture-pane", "-pJS-"]).replace(/ +$/gm, "").trim();
  return {
    keys: (...keys) => tmux(["send-keys", ...keys]),
    resize: (width) => tmux(["resize-window", "-x", String(width)]),
    paste: (block) => tmux(["load-buffer", "-", ";", "paste-buffer", "-p"], block),
    // Each look starts a process, so it looks less often than `eventually` does.
    sees: (pattern) => expect.poll(screen, { interval: 50, timeout: 10_000 }).toMatch(pattern),
  };
}

describe.runIf(has("tmux"))("in a real terminal (needs tmux)", () => {
  test.each([80, 40])(
    "of %i columns: Chinese, a long paste, and Ctrl-C at each stage",
    async (columns) => {
      const endless = { content: [text("很久**以前**")], breakAt: "message_delta", by: "hang" };
      const sleep = [call("bash", { command: "sleep 300" })];
      const api = await fakeApi("收到。", endless, sleep, sleep);
      const { keys, paste, resize, sees } = openTmux(columns, api.env);
      await sees(/you>$/);

      const block = Array.from({ length: 50 }, (_, at) => `第${at}行：${"黄瓜".repeat(10)}`).join(
        "\n",
      );
      paste(block);
      await sees(/第49行/);
      keys("Enter");
      await sees(/第0行.*第49行.*\npickle> 收到。\n\nyou>$/s);
      expect(api.said()).toEqual([`user: ${block}`]);

      keys("不要发", "C-c", "讲故事", "Enter");
      await sees(/\nyou> 讲故事\npickle> 很久以前$/);
      keys("C-c");
      await sees(/很久以前\nStopped\.\n\nyou>$/);

      keys("at the question", "Enter");
      await sees(/choose>$/);
      keys("C-c");
      await sees(/Stopped\.\n\nyou>$/);

      keys("in the command", "Enter");
      await sees(/choose>$/);
      keys("y", "Enter");
      await sees(/choose> y\n[⠀-⣿]/);
      keys("C-c");
      await sees(/Stopped by the user\]\nStopped\.\n\nyou>$/);

      keys("/resume", "Enter");
      await sees(/navigate/);
      keys("C-c");
      await sees(/\/resume\n\nyou>$/);

      keys("a".repeat(70));
      await sees(/you> a+(\n +a+)*$/);
      resize(30);
      await sees(/\/resume\n\nyou> a{24}\n +a{24}\n +a{22}$/);

      keys("C-c", "/ses", "Tab", "Enter");
      await sees(/Messages +12\nSource .*\n\nyou>$/);
      keys("C-d");
      await sees(/exit 0\nicanon$/);
    },
  );
});
