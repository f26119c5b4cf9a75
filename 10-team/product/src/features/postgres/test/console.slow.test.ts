// Needs: api, approvals, console, send-file, telegram

import { readFileSync } from "node:fs";
import { describe, expect, onTestFinished } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { has } from "../../../../test/support/programs.ts";
import { inPieces } from "../../../../test/support/progress-contract.ts";
import { test } from "../../console/test/browser.ts";
import { chatTools, PNG, soon } from "../../console/test/chat-page.ts";
import { relay } from "../../console/test/relay.ts";
import { hasPostgres, startCluster } from "./cluster.ts";
import { machines } from "./machines.ts";

describe.skipIf(!hasPostgres() || !has("chromium"))(
  "the console (needs initdb and chromium)",
  () => {
    test("chats with a worker through a gateway, which is killed during a reply", async ({
      open,
    }) => {
      const cluster = await startCluster();
      onTestFinished(() => cluster.remove());
      const { api, start, spawn } = await machines(await cluster.database());
      const [gateway] = await Promise.all([spawn("gateway"), start("worker")]);
      const net = await relay(gateway);
      const { page, log, button, see, say, shown, said, attach, idle } = chatTools(await open(net));

      const reply = inPieces(["So far ", "so good", "."]);
      const command = "echo $((6 * 7)) | tee made.txt";
      api.script(
        reply,
        [call("bash", { command })],
        [call("send_file", { path: "made.txt" })],
        "Sent.",
      );
      await attach("Attach files", { "photo.png": PNG });
      await say("Look");
      await shown("So far");
      expect(JSON.stringify(api.requests[0])).toContain('"type":"image"');

      gateway.child.kill("SIGKILL");
      await see("Reconnecting…");
      await say("Make it");
      reply.next();
      net.pointAt(await start("gateway"));
      await shown("Waiting its turn");
      await shown("So far so good");
      reply.next();
      reply.next();

      await button("Approve").click();
      await shown("Sent.");
      await idle();
      await page.reload();
      await soon(said).toEqual(["Look", "So far so good.", "Make it", "Sent."]);
      await log.locator(".call.ok summary").first().click();
      await log.locator(".call pre", { hasText: /^42/ }).waitFor();
      const [saved] = await Promise.all([
        page.waitForEvent("download"),
        button("made.txt").click(),
      ]);
      expect(readFileSync(await saved.path(), "utf8")).toBe("42\n");
    });
  },
);
