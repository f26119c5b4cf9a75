// What every channel with buttons must do. Besides what channel-contract.ts asks, its fake has
// `press(label, {user, late})`, and the ids of presses in `answered` and `tooLate`.
import { describe, expect, test } from "vitest";
import { bareChannel } from "./bare-channel.ts";
import { eventually } from "./brine.ts";
import { serveOn } from "./channel-contract.ts";

export const BUTTONS = [
  { label: "Approve", line: "/approve 01jabc" },
  { label: "Ask", line: "Why 🥒?" },
];

/** A channel with no server. `offer` sends buttons, by default to the owner. */
export async function withButtons(feature, makeFake, settings) {
  const run = await bareChannel(feature, await makeFake(), { settings });
  const offer = (to = { chat: run.chat }, buttons = BUTTONS) =>
    run.channel.send(to, "May **I**?", `part-${run.fake.sent.length}`, buttons);
  return { ...run, offer };
}

/** `threadId` is a thread in the fake's group. A line of over `longest` characters is refused. */
export function buttonContract(feature, makeFake, { threadId, longest }) {
  const bare = () => withButtons(feature, makeFake);

  describe("buttons", () => {
    test("a press is the line as typed, with an id of its own that redelivery keeps", async () => {
      const { fake, chat, heard, offer, listen } = await bare();
      await listen();
      await offer();
      expect(fake.sent).toMatchObject([{ chat, buttons: BUTTONS }]);
      fake.hear({ text: "/approve 01jabc" });
      await eventually(() => heard).toHaveLength(1);
      const again = fake.press("Approve");
      fake.press("Approve");
      again();
      await eventually(() => heard).toHaveLength(4);
      const [typed, first, second, repeated] = heard;
      const { user, name, group, text } = typed;
      expect(first).toMatchObject({ user, name, chat, group, text });
      expect(repeated).toEqual(first);
      expect(new Set([typed.id, first.id, second.id]).size).toBe(3);
    });

    test("in a group, a press needs no mention, and is from whoever pressed", async () => {
      const { fake, heard, offer, listen } = await bare();
      const [, user] = fake.users;
      await listen();
      for (const [index, thread] of [undefined, threadId].entries()) {
        await offer({ chat: fake.group, thread });
        fake.press("Ask", { user });
        const press = { user, chat: fake.group, group: true, text: "Why 🥒?" };
        await eventually(() => heard[index]).toMatchObject(press);
        expect(heard[index].thread).toBe(thread);
      }
    });

    test("a press that could not be stored is not acknowledged", async () => {
      const { fake, offer, listen } = await bare();
      await offer();
      const { ended } = await listen(async () => {
        // A round trip, in which an early acknowledgement would arrive.
        await offer();
        throw new Error("The disk is full.");
      });
      const again = fake.press("Approve");
      expect(await ended).toContain("The disk is full.");
      expect(fake.answered).toEqual([]);
      await listen();
      again();
      await eventually(() => fake.answered).not.toEqual([]);
    });

    test("a refused acknowledgement loses neither the press nor the connection", async () => {
      const { fake, offer, listen, texts } = await bare();
      await listen();
      await offer();
      fake.press("Approve", { late: true });
      await eventually(() => fake.tooLate).toHaveLength(1);
      await offer();
      fake.press("Ask");
      await eventually(() => fake.answered).toHaveLength(1);
      expect(texts()).toEqual(["/approve 01jabc", "Why 🥒?"]);
    });

    test("through the server, a press has the role of the presser, and a stranger has none", async () => {
      const { fake, offer } = await bare();
      const [, user] = fake.users;
      const { api } = await serveOn(fake);
      await offer({ chat: fake.group });
      fake.press("Ask", { user: "33" });
      await eventually(() => fake.answered).toHaveLength(1);
      fake.press("Ask", { user });
      await eventually(() => fake.sent.slice(1)).toMatchObject([{ chat: fake.group, text: "ok" }]);
      expect(api.requests).toHaveLength(1);
      expect(api.said()[0]).toContain(`role="user" id="${fake.name}:${user}"`);
      expect(api.said().at(-1)).toBe("user: Why 🥒?");
    });

    test("many buttons fit, and one that is too long does not hold the message up", async () => {
      const { fake, chat, offer } = await bare();
      const many = Array.from({ length: 12 }, (_, n) => ({
        label: `${n}`,
        line: `${n}`.padEnd(64),
      }));
      await offer({ chat }, [...many, { label: "Long", line: "值".repeat(longest + 1) }]);
      await offer({ chat }, []);
      expect(fake.sent.map(({ buttons }) => buttons)).toEqual([many, undefined]);
    });
  });
}
