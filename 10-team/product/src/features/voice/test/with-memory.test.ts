// Needs: memory
import { expect, test } from "vitest";
import { note, voiceChats } from "./voice-helpers.ts";

test("notes are recalled for what the sender speaks, and not for a forwarded recording", async () => {
  const { ask, api, speech } = await voiceChats({
    // With no notes given whole, only a search can find this one.
    config: { memory: { notes_bytes: 0 } },
    files: { "memories/MEMORY.md": "The garage code is 4711.\n" },
  });
  const lastRequest = () => JSON.stringify(api.requests.at(-1));
  speech.script("What is the garage code?", "What is the garage code?");
  await ask("", note({ voice: "shared" }));
  expect(lastRequest()).toContain("What is the garage code?");
  expect(lastRequest()).not.toContain("4711");
  await ask("", note());
  expect(lastRequest()).toContain("4711");
});
