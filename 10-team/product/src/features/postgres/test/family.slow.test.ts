// Needs: api, telegram

import { expect, onTestFinished, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { heldReply } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { hasPostgres, startCluster } from "./cluster.ts";
import { machines } from "./machines.ts";

test.skipIf(!hasPostgres())(
  "a worker's invitation, message and removal all take effect on the gateway (needs initdb)",
  { timeout: 90_000 },
  async () => {
    const cluster = await startCluster();
    onTestFinished(() => cluster.remove());
    const { api, fake, start, ask } = await machines(await cluster.database());
    await Promise.all([start("gateway"), start("worker")]);
    const said = () => fake.texts().join("\n");

    fake.hear({ user: "33", text: /\/join \w+/.exec(await ask("/invite Mum"))[0] });
    await eventually(said).toContain("Mum has joined");
    api.script([call("message_person", { to: "Mum", text: "Dinner at 7." })], "Told.", heldReply());
    fake.hear({ text: "Tell Mum" });
    await eventually(said).toContain("Dinner at 7.");
    await eventually(said).toContain("Told.");

    fake.hear({ user: "33", text: "Lovely" });
    await eventually(() => api.requests).toHaveLength(3);
    expect(api.said().join()).toMatch(/<sent-to-this-chat.*Dinner at 7/s);
    expect(await ask("/running")).toContain("telegram:33");
    expect(await ask("/people remove Mum")).toContain("is removed");
    await eventually(() => ask("/running")).toBe("Nothing is running.");
  },
);
