// The rarer cases of asking. The main paths are in permissions.test.ts.
import { test } from "vitest";
import { eventually, terminal } from "./support/brine.ts";
import { call, fakeApi } from "./support/fake-api.ts";

test("a sentence that lands in a question is no answer, and is kept for the next message", async () => {
  const api = await fakeApi([call("bash", { command: "true" })]);
  const tty = await terminal(api);
  await tty.say("go", /^choose>$/);
  await tty.say("yes and mind the tests", /^choose>$/);
  await tty.say("5", /^choose>$/);
  await tty.say("no", /^you> yes and mind the tests$/);
  await eventually(() => api.results()[0]?.text).toContain("said no");

  await tty.say("");
  await eventually(() => api.said().at(-1)).toBe("user: yes and mind the tests");
});
