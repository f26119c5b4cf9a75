// Needs: api, crons, session-search, telegram

import { expect, onTestFinished, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { heldReply } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { hasPostgres, startCluster } from "./cluster.ts";
import { machines } from "./machines.ts";

test.skipIf(!hasPostgres())(
  "invitations, messages, zones, searches, reports and removal work across a gateway and a worker (needs initdb)",
  { timeout: 90_000 },
  async () => {
    const cluster = await startCluster();
    onTestFinished(() => cluster.remove());
    const { api, fake, spawn, ask } = await machines(await cluster.database());
    await Promise.all([spawn("gateway"), spawn("worker")]);
    const said = () => fake.texts().join("\n");

    fake.hear({ user: "33", text: /\/join \w+/.exec(await ask("/invite Mum"))[0] });
    await eventually(said).toContain("Mum has joined");
    api.script([call("message_person", { to: "Mum", text: "Dinner at 7." })], "Told.");
    fake.hear({ text: "Tell Mum" });
    await eventually(said).toContain("Dinner at 7.");
    await eventually(said).toContain("Told.");

    async function asMum(text, ...replies) {
      api.script(...replies);
      const before = fake.texts("33").length;
      fake.hear({ user: "33", text });
      await eventually(() => fake.texts("33").length).toBeGreaterThan(before);
    }
    await asMum("I will bring Mum's trifle", "Good.");
    expect(api.said().join()).toMatch(/<sent-to-this-chat.*Dinner at 7/s);
    await asMum("/timezone Asia/Kathmandu");
    await asMum("/clear");
    await asMum("What did I promise?", [call("session_search", { query: "Mum" })], "Trifle.");
    expect(api.results()[0].text).toMatch(/zone="Asia\/Kathmandu".*trifle/s);
    expect(api.results()[0].text).not.toContain("Tell Mum");
    expect(await ask("/usage week by person")).toMatch(/for 5 calls.*Mum +[\d.]+K/s);

    // The worker saves the job, and the gateway's scheduler finds it due in her zone.
    const soon = new Date(Date.now() + 3000);
    const at = soon.toLocaleString("sv-SE", { timeZone: "Asia/Kathmandu" });
    await asMum("Remind me", [call("cron_add", { name: "Tea", at, message: "Tea time." })], "Set.");
    await eventually(said).toContain("Tea time.");

    api.script(heldReply());
    fake.hear({ user: "33", text: "Lovely" });
    await eventually(() => api.requests).toHaveLength(8);
    expect(await ask("/running")).toContain("telegram:33");
    expect(await ask("/people remove Mum")).toContain("is removed");
    await eventually(() => ask("/running")).toBe("Nothing is running.");
  },
);
