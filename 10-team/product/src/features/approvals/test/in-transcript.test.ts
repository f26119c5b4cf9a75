// A stored session shows a call that needed consent with its real outcome.
// Needs: api

import { expect, test } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { apiServer } from "../../api/test/http.ts";

test("a call that was asked about shows as waiting, and then as what became of it", async () => {
  const run = await apiServer();
  const { session_id } = (await run.say("Hello")).body;
  const parts = async () =>
    (await run.http(`GET /sessions/${session_id}/transcript`)).body.entries.flatMap(
      (each) => each.parts,
    );
  const lastCall = async () => (await parts()).findLast(({ kind }) => kind === "call");

  for (const [command, answer, state, output] of [
    ["echo $((6 * 7))", "/approve", "ok", "42"],
    ["exit 3", "/approve", "failed", "3"],
    ["echo no > no", "/reject", "refused", undefined],
  ]) {
    run.api.script([call("bash", { command })], "Noted.");
    await run.say("Go");
    expect(await lastCall()).toMatchObject({ state: "asked" });
    await run.say(answer);
    await run.clock.eventually(async () => (await parts()).at(-1).text, 500).toBe("Noted.");
    expect(await lastCall()).toMatchObject({
      state,
      ...(output && { output: expect.stringContaining(output) }),
    });
  }
  // A request that is withdrawn wakes no session.
  run.api.script([call("bash", { command: "echo late > late" })]);
  await run.say("Go");
  await run.say("/stop");
  expect(await lastCall()).toMatchObject({ state: "refused" });

  const texts = (kind) =>
    parts().then((all) => all.filter((each) => each.kind === kind).map(({ text }) => text));
  expect(await texts("said")).toEqual(["Hello", "Go", "Go", "Go", "Go"]);
  expect(await texts("reply")).toEqual(["ok", "Noted.", "Noted.", "Noted."]);
});
