// A workspace that the course's small program has written opens in the product.
// Runs with every feature that there is.
import { expect, test } from "vitest";
import { fakeTelegram } from "../../10-team/product/src/features/telegram/test/fake-telegram.ts";
import { chat } from "../../10-team/product/test/support/brine.ts";
import { server } from "../../10-team/product/test/support/server.ts";
import { startAgent } from "../../10-team/test/support/agent.ts";
import { call, fakeApi, thinking } from "../../10-team/test/support/fake-api.ts";
import { eventually, startServer } from "../../10-team/test/support/server.ts";

test("with its sessions, skills, cron jobs and notes", async () => {
  const files = { "skills/tea/SKILL.md": "---\ndescription: Make tea\n---\nWarm the pot." };
  const { workspace, telegram, stop } = await startServer({
    files,
    script: [
      [call("cron_add", { name: "Water", every: "2h", prompt: "Water the fern." })],
      "Set.",
      [call("remember", { text: "The guest's cat is called Nori." })],
    ],
  });
  telegram.hear("Remind me.");
  await eventually(telegram.texts).toHaveLength(1);
  telegram.hear("Remember my cat.", { user: 22 });
  await eventually(telegram.texts).toHaveLength(2);

  const course = await startAgent({ workspace });
  await course.use("remember", { text: "The cat is called Miso.", topic: "pets" });
  await course.use("cron_add", { name: "Tea", at: "2099-01-31 09:30", prompt: "Make tea." });
  await course.use("subagent_dispatch", { agent_id: "pickle", task: "Look." });
  course.api.script("What came before.");
  expect((await course.command("/compact")).text).toBe("Compacted.");
  course.api.script([thinking(), call("read", { path: "notes.txt" })], "Some shopping.");
  await course.say("What is in my notes?");
  await stop();

  const api = await fakeApi();
  const lines = ["What is my cat called?", "/skills", "/crons", "/tree"];
  const { stdout, stderr, code } = await chat(lines, { env: api.env, workspace, args: ["-c"] });
  // The one warning is for the friend whom the course's test names below the owner's identifiers.
  const warnings = [expect.stringContaining("owner.md:5: this line is ignored")];
  expect({ code, warnings: stderr.match(/^Warning.*/gm) }).toEqual({ code: 0, warnings });
  const sent = api.said().join("\n");
  expect(sent).toMatch(/What came before\..*What is in my notes\?.*Some shopping\./s);
  expect(api.results().at(-1).text).toContain("Buy cucumbers");
  expect(sent).toMatch(/<saved-notes .*Miso/s);
  expect(sent).not.toContain("Nori");
  for (const text of [
    "Make tea",
    "water: Every 2h",
    "tea: Once, at 2099-01-31 09:30",
    "1 you: Go.",
  ]) {
    expect(stdout).toContain(text);
  }

  const listed = await chat([], { workspace, args: ["sessions", "--json"] });
  expect(JSON.parse(listed.stdout)).toHaveLength(4);
});

test("and a plain user's notes are theirs there too", async () => {
  const { workspace, telegram, stop } = await startServer({
    script: [[call("remember", { text: "The cat is called Nori." })]],
  });
  telegram.hear("Remember my cat.", { user: 22 });
  await eventually(telegram.texts).toHaveLength(1);
  await stop();

  const [api, fake] = [await fakeApi(), await fakeTelegram()];
  const config = { channels: { telegram: { ...fake.settings, allowed_user_ids: ["22"] } } };
  const product = await server({ api, workspace, config });
  fake.hear({ text: "What is my cat called?", user: "22" });
  await eventually(() => api.requests).toHaveLength(1);
  expect(api.said().join()).toMatch(/<saved-notes .*Nori/s);
  await product.stop();
});
