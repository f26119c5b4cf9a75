import { test } from "vitest";
import { eventually, terminal } from "./support/brine.ts";
import { fakeApi } from "./support/fake-api.ts";
import { folder, put } from "./support/files.ts";

test.each(["chat", "server --chat"])(
  "the prompt of `%s` follows a reloaded limit",
  async (command) => {
    const api = await fakeApi();
    const workspace = folder({ "config.user.yaml": "limits: { message_bytes: 20 }" });
    const tty = await terminal({ ...api, workspace, args: command.split(" ") });
    const long = "dill ".repeat(10).trim();
    await tty.say(long);
    await eventually(tty.screen).toContain("over the limit of 20 bytes");

    put(workspace, { "config.user.yaml": "limits: { message_bytes: 100 }" });
    await tty.say("/reload");
    await tty.say(long);
    await eventually(() => api.requests).toHaveLength(1);
  },
);
