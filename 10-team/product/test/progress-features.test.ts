// Runs with every feature that there is.
import { expect, test } from "vitest";
import { chats } from "./support/chats.ts";
import { call } from "./support/fake-api.ts";
import { asTimePasses, inPieces } from "./support/progress-contract.ts";

test("no shipped feature hides the growing reply, and it goes when the turn ends in a call", async () => {
  const { fake, api, clock, tell } = await chats();
  const reply = inPieces(["Let me see."]);
  reply.content.push(call("bash", { command: "touch jar" }));
  api.script(reply);
  await tell("Go");
  await asTimePasses(clock, () => fake.live).toMatchObject([
    { text: expect.stringMatching(/^⏳ Writing.*Let me see\.$/s) },
  ]);
  reply.next();
  await asTimePasses(clock, () => fake.live).toEqual([]);
  // The approval request, or without that feature, the model's answer to a refusal.
  expect(fake.texts()).toHaveLength(1);
});
