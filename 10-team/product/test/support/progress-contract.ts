// How a long turn's live message behaves on a platform that can change a message. Beyond what
// channel-contract.ts asks, the fake takes `limitsBy`, the clock for its rate limits, and has:
// - `live`: `{chat, text}` for each live message now in a chat. These are not in `sent`.
// - `frames`: each text that a live message has had; `pinged`: each mention that notified someone
// - `limits`: see rate-limits.ts; `deleteLive()`, if a person can delete the bot's messages
import { describe, expect, test } from "vitest";
import { bareChannel } from "./bare-channel.ts";
import { eventually } from "./brine.ts";
import { serveOn } from "./channel-contract.ts";
import { heldReply } from "./chats.ts";
import { text } from "./fake-api.ts";
import { manualClock } from "./server.ts";

/** A reply for the fake model that stops after each of `pieces`, until `next` is called. */
export function inPieces(pieces, before = []) {
  const gates = pieces.map(() => Promise.withResolvers());
  const pauses = Object.fromEntries(
    gates.map(({ promise }, index) => [pieces.slice(0, index + 1).join(""), promise]),
  );
  const content = [...before, text(pieces.join(""))];
  return { content, pauses, next: () => gates.shift().resolve() };
}

/** Like `clock.eventually`, but ever more slowly, so that a busy machine does not see minutes pass. */
export function asTimePasses(clock, read) {
  const began = performance.now();
  let seconds = 0;
  return eventually(() => {
    if (performance.now() - began >= seconds ** 2 / 2) {
      seconds++;
      clock.advance(1000);
    }
    return read();
  });
}

/** `closings` is what a platform that cannot delete a message leaves in its place. */
export function progressContract(feature, makeFake, { closings } = {}) {
  async function start() {
    const clock = manualClock();
    const fake = await makeFake({ limitsBy: clock.now });
    const run = await serveOn(fake, { clock });
    const soon = (read) => asTimePasses(clock, read);
    const live = () => fake.live.map(({ text }) => text);
    const sent = () => fake.sent.map(({ text }) => text).filter((text) => !closings?.test(text));
    return Object.assign(run, { fake, soon, live, sent, chat: fake.chatOf(fake.users[0]) });
  }

  describe("a live message", () => {
    test("grows, whatever the Markdown, and gives way to a reply that notifies", async () => {
      const { fake, api, clock, soon, live, sent } = await start();
      fake.hear({ text: "Quick" });
      await eventually(sent).toEqual(["ok"]);
      expect(fake.frames).toEqual([]);

      const risky = "@ann <@123> @everyone ![a](https://a.test/x) **bold <b> [half](https://a.te";
      const long = `st/y)\n\n\`\`\`js\n${"值值 < 1;\n".repeat(2000)}last line   `;
      const reply = inPieces([risky, long, "\n```\n\nThe end."]);
      api.script(reply);
      fake.hear({ text: "Slow" });
      await soon(live).toEqual([expect.stringMatching(/^⏳ Writing.*bold/s)]);
      reply.next();
      await soon(live).toEqual([expect.stringMatching(/^⏳ Writing.*….*last line/s)]);
      clock.advance(31_000);
      reply.next();
      reply.next();
      await soon(() => sent().at(-1)).toMatch(/The end\.$/);
      await soon(live).toEqual([]);
      expect(
        sent()
          .join()
          .match(/bold|last line/g),
      ).toEqual(["bold", "last line"]);
      expect(fake.sent.find(({ text }) => text.includes("bold")).replyTo).toBeUndefined();
      expect([fake.pinged, fake.fetched]).toEqual([[], []]);
    });

    test("leaves room for replies under the rate limits, in a direct chat and a group", async () => {
      const clock = manualClock();
      const { fake, channel, chat } = await bareChannel(
        feature,
        await makeFake({ limitsBy: clock.now }),
      );
      for (const where of [chat, fake.group]) {
        for (let update = 0; update < 900; update++) {
          clock.advance(channel.live.gapMs(where === fake.group));
          fake.limits(where);
          if (update % 4 === 0) fake.limits(where);
        }
      }
      expect(fake.limits.refused).toEqual([]);
    });

    test("waits out a 429, is not lost to a command's answer, and goes at /stop", async () => {
      const { fake, api, chat, soon, live, sent } = await start();
      api.script(heldReply());
      fake.hear({ text: "Go" });
      await soon(live).toEqual([expect.stringMatching(/^⏳ Thinking/)]);
      fake.limits.refuseNext(15);
      await soon(() => fake.limits.refused).toEqual([chat]);
      const before = fake.frames.length;
      await soon(() => fake.frames.length).toBeGreaterThan(before);
      expect(fake.limits.refused).toEqual([chat]);

      fake.hear({ text: "/running" });
      await soon(sent).toHaveLength(1);
      expect(live()).toHaveLength(1);
      fake.hear({ text: "/stop" });
      await soon(live).toEqual([]);
      await soon(sent).toEqual([expect.any(String), expect.stringContaining("Stopped")]);
    });

    test("does not outlast the server, and the resumed turn answers once", async () => {
      const { fake, api, workspace, clock, soon, live, sent, stop } = await start();
      api.script(heldReply(), "Resumed.");
      fake.hear({ text: "Go" });
      await soon(live).toHaveLength(1);
      await eventually(() => api.requests).toHaveLength(1);
      await stop();
      await eventually(live).toEqual([]);
      await serveOn(fake, { workspace, api, clock });
      await soon(sent).toEqual(["Resumed."]);
    });

    if (!closings) {
      test("that the person deletes stays deleted, and the reply still comes", async () => {
        const { fake, api, soon, live, sent } = await start();
        const reply = heldReply("Done.");
        api.script(reply);
        fake.hear({ text: "Go" });
        await soon(live).toHaveLength(1);
        fake.deleteLive();
        const typed = fake.typing.length;
        await soon(() => fake.typing.length).toBeGreaterThan(typed + 4);
        expect(live()).toEqual([]);
        reply.release();
        await eventually(sent).toEqual(["Done."]);
      });
    }
  });
}
