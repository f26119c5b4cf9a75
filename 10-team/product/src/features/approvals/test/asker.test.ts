import { expect, test } from "vitest";
import { TERMINAL } from "../../../../../src/core/sender.ts";
import { askerInWords } from "../asker.ts";

const ann = { platform: "telegram", chat: "7", user: "7", name: "you", role: "admin" };

test.each([
  [TERMINAL, "you, in the terminal"],
  [{ platform: "ws", chat: "console", role: "owner" }, "you, in the console"],
  [{ platform: "ws", chat: "backup", role: "owner" }, "the API client backup"],
  [{ ...ann, role: "owner", group: true }, "you, in a group on telegram"],
  [ann, "you (telegram:7, admin)"],
  [{ ...TERMINAL, schedule: { job: "news" } }, "the job news"],
  [{ ...ann, schedule: { job: "news" } }, "the job news (set up by telegram:7, admin)"],
])("a request says whose work it comes from: %#", (sender, words) => {
  expect(askerInWords(sender)).toBe(words);
});
