// Needs: api, memory, telegram

import { expect, onTestFinished, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { text, thinking } from "../../../../test/support/fake-api.ts";
import { put } from "../../../../test/support/files.ts";
import { hasPostgres, startCluster } from "./cluster.ts";
import { machines } from "./machines.ts";

test.skipIf(!hasPostgres())(
  "in one session for all, a second worker sends each person's notes as the first did (needs initdb)",
  { timeout: 90_000 },
  async () => {
    const cluster = await startCluster();
    onTestFinished(() => cluster.remove());
    const settings = { dm_scope: "main", memory: { learn: false } };
    const { api, fake, workspace, start, ask } = await machines(await cluster.database(), settings);
    put(workspace, {
      "memories/topics/a.md": "- Has debts.\n",
      "memories/people/telegram-33/topics/a.md": "- Has asthma.\n- Has twins.\n",
    });
    api.otherwise = [thinking(), text("ok")];
    const [, first] = await Promise.all([start("gateway"), start("worker")]);
    fake.hear({ user: "33", text: /\/join \w+/.exec(await ask("/invite Mum"))[0] });
    await eventually(() => fake.texts().join()).toContain("Mum has joined");

    async function notesFor(user) {
      const answers = () => fake.texts(user).filter((said) => said === "ok").length;
      const before = answers();
      fake.hear({ user, text: "Hello" });
      await eventually(answers).toBeGreaterThan(before);
      return JSON.stringify(api.requests.at(-1)).match(/debts|asthma|twins/g);
    }
    expect(await notesFor("11")).toEqual(["debts"]);
    expect(await notesFor("33")).toEqual(["asthma", "twins"]);
    const sent = api.said();

    await start("worker");
    first.host.emit("SIGTERM");
    await first.exit;
    expect(await notesFor("33")).toEqual(["asthma", "twins"]);
    expect(api.said().slice(0, sent.length)).toEqual(sent);
    expect(JSON.stringify(api.requests.at(-1))).toContain('"signature"');
    expect(await notesFor("11")).toEqual(["debts"]);
    put(workspace, { "memories/people/telegram-33/topics/a.md": "- Has twins.\n" });
    expect(await notesFor("33")).toEqual(["twins"]);
  },
);
