// What every channel must do, tested through the whole server. A platform's fake has:
// - `name`; `settings` for its section of the config; `files` for the workspace, if it needs any
// - `wrong`: other `settings` or `files`, with a token that it refuses; `secrets`, never to be shown
// - `users`: two ids; `chatOf(user)`: the id of their direct chat; `group`: an id, if it has groups
// - `hear({user, text, group, mention, quote, file})`, which returns what delivers that again
// - `sent`: `{chat, text}` or `{chat, file}` for each finished message; `typing`: chat ids
// - `fetched`: the texts for which the platform would load a URL, as an image or a preview
// - what progress-contract.ts asks for, if the platform can change a message
// - `connected()`, `dropConnection()`, and `failSends(chat, "busy")`, which undefined ends
// It fails the test if it is sent anything that the platform would refuse.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { NAME } from "../../src/lib/name.ts";
import { bareChannel } from "./bare-channel.ts";
import { eventually } from "./brine.ts";
import { doctor } from "./doctor.ts";
import { folder } from "./files.ts";
import { owned, server } from "./server.ts";
import { png } from "./tools.ts";

/** Starts a server on the fake, with its first user as the owner and its second as a plain user. */
export async function serveOn(fake, { config, files, ...options } = {}) {
  const [owner, user] = fake.users;
  const channels = { [fake.name]: { ...fake.settings, allowed_user_ids: [user] } };
  const run = await server({
    config: { ...config, channels: { ...channels, ...config?.channels } },
    files: { "owner.md": owned(`${fake.name}:${owner}`), ...fake.files, ...files },
    ...options,
  });
  await eventually(() => run.stderr).toContain(`${fake.name} is up`);
  await eventually(fake.connected).toBe(true);
  return run;
}

/** A workspace whose config has the fake's platform turned on. */
export function workspaceOn(fake, { settings, files } = {}) {
  const channels = { [fake.name]: { ...fake.settings, ...settings } };
  return folder({ "config.user.yaml": JSON.stringify({ channels }), ...fake.files, ...files });
}

/** Runs `doctor --live`. `said` is what it found about the fake's login, as "status: message". */
export async function checkLogin(fake, workspace = workspaceOn(fake), args = []) {
  const run = await doctor({ workspace, args: ["--live", ...args] });
  const found = run.checks.filter(({ check }) => check === fake.name);
  return { ...run, said: found.map(({ status, message }) => `${status}: ${message}`).join("\n") };
}

/**
 * `feature` is the platform's definition. `unreadable` is two messages for `hear`: one with content
 * that the channel knows it cannot read, and one of a shape that it does not know.
 */
export function channelContract(feature, makeFake, { groups = true, captions = true, unreadable }) {
  /** A channel with no server, that has had a message, as some platforms need before a reply. */
  async function writtenTo() {
    const run = await bareChannel(feature, await makeFake());
    await run.listen();
    run.fake.hear({ user: run.fake.users[0], text: "Hi" });
    await eventually(run.texts).toEqual(["Hi"]);
    return run;
  }

  async function start(options) {
    const fake = await makeFake();
    const [user] = fake.users;
    const textsIn = (chat) => fake.sent.flatMap((each) => (each.chat === chat && each.text) || []);
    const run = await serveOn(fake, options);
    /** Some channels space their messages out, so the clock moves while a test waits for them. */
    const said = (chat = fake.chatOf(user)) => run.clock.eventually(() => textsIn(chat), 200);
    return Object.assign(run, { fake, user, said, textsIn, chat: fake.chatOf(user) });
  }

  describe("as every channel must, it", () => {
    test("answers once however often a message is delivered, and types meanwhile", async () => {
      const { fake, api, user, chat, said } = await start();
      api.script(async () => {
        await eventually(() => fake.typing).toContain(chat);
        return "Hello, 世界 & <you>.";
      }, "Second.");
      const again = fake.hear({ user, text: "Hi 🥒", quote: "Earlier words" });
      await said().toEqual(["Hello, 世界 & <you>."]);
      again();
      fake.hear({ user, text: "More" });
      await said().toEqual(["Hello, 世界 & <you>.", "Second."]);
      expect(api.requests).toHaveLength(2);
      expect(api.said(0)).toEqual([
        expect.stringContaining(`<sender role="owner" id="${fake.name}:${user}">`),
        "user: <quoted-message>\nEarlier words\n</quoted-message>",
        "user: Hi 🥒",
      ]);
    });

    test("sends a long reply whole and in order, in parts that fit", async () => {
      const { fake, api, user, chat, clock, textsIn } = await start();
      const words = Array.from({ length: 1500 }, (_, index) => `值值值w${index}`);
      api.script(`Start.\n\n\`\`\`js\n${words.join("\n")}\n\`\`\`\n\nEnd.`);
      fake.hear({ user, text: "Go" });
      await clock.eventually(() => textsIn(chat).join("\n"), 200).toContain("End.");
      expect(textsIn(chat).length).toBeGreaterThan(1);
      expect(
        textsIn(chat)
          .join("\n")
          .match(/值值值w\d+/g),
      ).toEqual(words);
    });

    test("takes files and images in", async () => {
      const { fake, api, user, said, workspace } = await start();
      api.script("Read.", "Seen.");
      fake.hear({ user, file: { name: "notes.txt", bytes: Buffer.from("Buy dill.") } });
      await said().toEqual(["Read."]);
      expect(api.said(0).join()).toMatch(/<file name="notes.txt" saved="received.*Buy dill/s);
      expect(readdirSync(join(workspace, "files/received"))).toHaveLength(1);

      fake.hear({ user, file: { name: "dot.png", bytes: png(2, 2) } });
      await said().toEqual(["Read.", "Seen."]);
      expect(api.requests[1].messages.at(-1).content.map(({ type }) => type)).toContain("image");
    });

    test("sends a file", async () => {
      const { fake, channel, chat } = await writtenTo();
      const file = { name: "résumé.bin", bytes: Buffer.from([0, 1, 2, 255]) };
      await channel.sendFile({ chat }, file, "1");
      expect(fake.sent).toMatchObject([{ chat, file }]);
    });

    test("has the platform fetch no URL in the agent's words, in a message or an edit", async () => {
      const { fake, channel, chat } = await writtenTo();
      const url = "https://a.test/secret";
      const words = `${url} ![a](${url}) !![b [c]](${url}) \\\`![d](${url})\` ![e] <img src="${url}">`;
      const [text] = channel.split(`\`\`\`\n${words}\n\`\`\`\n\n${words}\n\n[e]: ${url}\n\nEnd.`);
      const ref = await channel.send({ chat }, text, "1");
      await channel.edit?.({ chat }, ref, `${text} Edited.`);
      expect(fake.sent).toMatchObject([{ text: expect.stringContaining(url) }]);
      expect([fake.fetched, fake.sent[0].edited]).toEqual([[], channel.edit && true]);
    });

    test("tells a sender what cannot be read, and tells a stranger nothing", async () => {
      const run = await start();
      run.fake.hear({ ...unreadable[0], user: "333" });
      await eventually(() => run.stderr).toContain("who is not admitted");
      for (const message of unreadable) run.fake.hear(message);
      await run.clock
        .eventually(() => run.fake.sent.map(({ text }) => text), 500)
        .toEqual([
          expect.stringMatching(/:333\b.* has written, and is not admitted/),
          expect.stringMatching(new RegExp(String.raw`^${NAME} cannot read a \w+`)),
          expect.stringMatching(new RegExp(`^${NAME} cannot read that kind of message`)),
        ]);
      expect(run.api.requests).toEqual([]);
    });

    if (!captions) {
      test("gives one reply to 12 files and the text that follows them", async () => {
        const { fake, api, clock } = await start();
        api.otherwise = () => (api.said().join().includes("Add them up") ? "66" : "Too early.");
        for (let index = 0; index < 12; index++) {
          fake.hear({ file: { name: `${index}.txt`, bytes: Buffer.from(`${index}`) } });
        }
        fake.hear({ text: "Add them up" });
        await clock.eventually(() => fake.sent, 20).toMatchObject([{ text: "66" }]);
        expect(
          api
            .said()
            .join()
            .match(/<file name/g),
        ).toHaveLength(12);
      });
    }

    test("refuses a file that is too large, and answers the rest", async () => {
      const { fake, user, said } = await start({ config: { limits: { attachment_bytes: 100 } } });
      fake.hear({ user, file: { name: "big.txt", bytes: Buffer.alloc(5000, "a") } });
      await said().toEqual([expect.stringContaining("over the limit of 100 bytes"), "ok"]);
    });

    if (groups) {
      test("answers in a group, without the mention of it in the message", async () => {
        const { fake, api, said } = await start();
        const [, user] = fake.users;
        fake.hear({ user, group: fake.group, mention: true, text: "What now?" });
        await said(fake.group).toEqual(["ok"]);
        expect(api.said().at(-1)).toBe("user: What now?");
        expect(api.said()[0]).toContain(`role="user" id="${fake.name}:${user}"`);
        expect(api.system()).toContain(`group chat on ${fake.name}`);
      });
    }

    test("tries a failed send again, and meanwhile answers another chat", async () => {
      const run = await start();
      const { fake, user, chat, said } = run;
      fake.failSends(chat, "busy");
      fake.hear({ user, text: "One" });
      await run.clock.eventually(() => run.stderr, 200).toContain("is kept until");
      fake.hear({ user: fake.users[1], text: "Two" });
      await said(fake.chatOf(fake.users[1])).toEqual(["ok"]);
      fake.failSends(chat, undefined);
      await run.clock.eventually(() => run.textsIn(chat), 5000).toEqual(["ok"]);
    });

    test("connects again when the connection drops", async () => {
      const { fake, user, said, clock } = await start();
      fake.dropConnection();
      await eventually(fake.connected).toBe(false);
      await clock.eventually(fake.connected).toBe(true);
      fake.hear({ user, text: "Still there?" });
      await said().toEqual(["ok"]);
    });

    test("says once that a token is wrong, without showing it, and the server goes on", async () => {
      const fake = await makeFake();
      const run = await server({
        config: { channels: { [fake.name]: fake.wrong.settings ?? fake.settings } },
        files: fake.wrong.files ?? fake.files,
      });
      await eventually(() => run.stderr).toContain(`${fake.name} is down`);
      run.clock.advance(600_000);
      expect(await run.stop()).toBe(0);
      expect(run.stderr.match(/is down.*/g)).toEqual([expect.not.stringContaining("Trying again")]);
      const log = readFileSync(join(run.workspace, ".logs/brine.log"), "utf8");
      expect(log).toContain(`${fake.name} is down`);
      for (const secret of fake.secrets) expect(run.stderr + log).not.toContain(secret);
    });

    test("has its login tried by `doctor --live`, which shows no wrong token", async () => {
      const fake = await makeFake();
      const good = await checkLogin(fake, workspaceOn(fake), ["--yes"]);
      expect(good.said).toMatch(/^ok: Logged in as \S+$/);
      await eventually(fake.connected).toBe(false);

      const bad = await checkLogin(fake, workspaceOn(fake, fake.wrong), ["--yes"]);
      expect(bad.said).toMatch(/^fault: .*(refused|no longer valid)/);
      for (const secret of fake.secrets) expect(bad.stdout + bad.stderr).not.toContain(secret);
    });
  });
}
