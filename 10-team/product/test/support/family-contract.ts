// How people are invited, admitted and written to on a real platform. The fake is as
// channel-contract.ts describes, and has `press` if the platform has buttons.
import { rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { serveOn } from "./channel-contract.ts";
import { call } from "./fake-api.ts";

/** `newcomer` is the id of someone who is not admitted. */
export function familyContract(makeFake, { newcomer }) {
  async function start() {
    const fake = await makeFake();
    const [owner] = fake.users;
    const run = await serveOn(fake);
    const textsTo = (user) =>
      fake.sent.flatMap(({ chat, text }) => (chat === fake.chatOf(user) && text) || []);
    const heardBy = (user) => run.clock.eventually(() => textsTo(user).join("\n"), 200);
    const identity = `${fake.name}:${newcomer}`;
    return Object.assign(run, { fake, owner, identity, textsTo, heardBy });
  }

  describe("family", () => {
    test("a code admits a plain user once, whom the owner can then write to by name", async () => {
      const { fake, api, owner, identity, textsTo, heardBy } = await start();
      fake.hear({ user: owner, text: "/invite Mum" });
      await heardBy(owner).toMatch(/\/join [A-Z\d]{16}/);
      const again = fake.hear({ user: newcomer, text: /\/join \w+/.exec(textsTo(owner)[0])[0] });
      await heardBy(newcomer).toContain("Welcome!");
      await heardBy(owner).toContain("Mum has joined");
      again();

      api.script([call("message_person", { to: "mum", text: "Dinner at 7." })], "Told.", "Enjoy.");
      fake.hear({ user: owner, text: "Tell Mum" });
      await heardBy(newcomer).toMatch(/Message from .*Dinner at 7\./s);
      await heardBy(owner).toContain("Told.");
      fake.hear({ user: newcomer, text: "Lovely" });
      await heardBy(newcomer).toContain("Enjoy.");
      expect(api.said().join()).toContain(`role="user" id="${identity}"`);
      expect(api.said().join()).toMatch(/<sent-to-this-chat from=.*Dinner at 7\./s);
      expect([textsTo(owner).length, textsTo(newcomer).length]).toEqual([3, 3]);
    });

    test("someone who wrote before chats were recorded is reached, if the chat has their id", async () => {
      const { fake, api, owner, workspace, heardBy } = await start();
      const [, user] = fake.users;
      fake.hear({ user, text: "Hello" });
      await heardBy(user).toBe("ok");
      rmSync(join(workspace, ".state/contacts.jsonl"));

      api.script([call("message_person", { to: user, text: "Dinner at 7." })], "Told.");
      fake.hear({ user: owner, text: "Tell them" });
      await heardBy(owner).toContain("Told.");
      if (fake.chatOf(user) === user) await heardBy(user).toContain("Dinner at 7.");
      else expect(api.results()[0].text).toContain("has no direct chat");
    });

    test("the owner hears of a stranger once, and admits them by a press or a command", async () => {
      const { fake, api, owner, identity, textsTo, heardBy } = await start();
      fake.hear({ user: owner, text: "/people" });
      await heardBy(owner).toContain("Admitted:");
      fake.hear({ user: newcomer, text: "Hello?" });
      fake.hear({ user: newcomer, text: "Anyone?" });
      await heardBy(owner).toContain(`/people admit ${identity}`);
      if (fake.press) fake.press("Admit", { user: owner });
      else fake.hear({ user: owner, text: `/people admit ${identity}` });
      await heardBy(newcomer).toContain("The owner has admitted you.");
      await heardBy(owner).toContain("is admitted, as a plain user.");
      expect(textsTo(owner)).toHaveLength(3);
      expect(fake.sent.filter(({ buttons }) => buttons)).toEqual([]);
      expect(api.requests).toEqual([]);

      fake.hear({ user: newcomer, text: "Hello" });
      await heardBy(newcomer).toMatch(/\nok$/);
    });
  });
}
