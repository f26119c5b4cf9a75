// A stored session as a person reads it, and carrying one on from another conversation.
import { expect, test } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { apiServer } from "./http.ts";

test("a transcript has what was typed, how each call ended, and errors as errors", async () => {
  const files = {
    "files/notes.txt": "Pack socks.",
    "skills/pack/SKILL.md": "---\nname: pack\ndescription: Packs\n---\nFold it.",
  };
  const run = await apiServer({ files });
  const calls = [call("read", { path: "notes.txt" }), call("read", { path: "none.txt" })];
  run.api.script(calls, "Socks.", "Folded.", { status: 401 });
  const { session_id } = (await run.say("Sum up @notes.txt <b>now</b>")).body;
  await run.say("/skill:pack shirts");
  await run.say("More");

  const { body } = await run.http(`GET /sessions/${session_id}/transcript`);
  expect(body).toMatchObject({ title: "Sum up @notes.txt <b>now</b>", started_by: "person" });
  expect(body.entries.flatMap(({ parts }) => parts)).toMatchObject([
    { kind: "said", text: body.title, attached: [{ title: "notes.txt", text: "Pack socks." }] },
    { kind: "call", state: "ok", output: expect.stringContaining("Pack socks.") },
    { kind: "call", state: "failed", input: '{"path":"none.txt"}' },
    { kind: "reply", text: "Socks." },
    {
      kind: "said",
      text: "/skill:pack shirts",
      attached: [{ title: "Skill pack" }, { text: "shirts" }],
    },
    { kind: "reply", text: "Folded." },
    { kind: "said", text: "More", attached: [] },
    { kind: "problem" },
  ]);
});

test("/resume takes a session that another conversation has only just used", async () => {
  const run = await apiServer();
  const { session_id } = (await run.say("Lisbon", { source: "other" })).body;
  expect((await run.say(`/resume ${session_id}`)).body.content).toContain("Back in");
  expect((await run.say("And Porto?")).body.session_id).toBe(session_id);
  expect((await run.say("Faro?", { source: "other" })).body.session_id).toBe(session_id);
});
