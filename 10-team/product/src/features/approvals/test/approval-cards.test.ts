// What the console is told of a request.
// Needs: api

import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { FIXTURES } from "../../../../test/support/files.ts";
import { DAY } from "../../../../test/support/timed-chats.ts";
import { API_ENV, withClients } from "../../api/test/http.ts";
import { standingOf } from "../cards.ts";
import { requestEndings } from "../endings.ts";
import { formFields } from "../form-fields.ts";
import { scene } from "./approvals-helpers.ts";

async function withCards(run) {
  const card = async ({ id }) => (await run.http(`GET /approvals/cards/${id}`)).body;
  const output = async ({ id }) => (await run.http(`GET /approvals/cards/${id}/output`)).body.text;
  return Object.assign(await withClients(run), { card, output });
}

test("a call that ran is still said to have run when its answer's file is gone", async () => {
  const run = await withCards(await scene({ env: API_ENV }));
  const request = await run.hold();
  await run.tell(`/approve ${request.id} The call is fine`);
  await run.woken();
  expect(await run.output(request)).toMatch(/^output\n/);
  rmSync(join(run.workspace, "approvals/responses"), { recursive: true });
  run.clock.advance(2 * DAY);
  const card = await run.card(request);
  expect([card.state, card.call, card.asks]).toEqual(["approved", "ok", undefined]);
  expect((await run.http("GET /approvals/counts")).body).toEqual([
    { collection: "default", count: 0 },
  ]);
});

test("withdrawn, cancelled, running and stopped are told apart", async () => {
  const run = await withCards(await scene({ env: API_ENV }));
  const withdrawn = await run.hold();
  await run.ask("/stop");
  expect(await run.card(withdrawn)).toMatchObject({
    state: "withdrawn",
    remark: "It was stopped.",
  });

  const slow = await run.hold([call("bash", { command: "sleep 99" })]);
  await run.tell(`/approve ${slow.id}`);
  await run.clock.eventually(() => run.card(slow)).toMatchObject({ call: "running" });
  await run.tell(`/stop ${slow.id.slice(-6)}`);
  await run.clock.eventually(() => run.card(slow)).toMatchObject({ call: "stopped" });

  // Another program's request never expires.
  const { body: other } = await run.http("POST /api/v1/requests", {
    title: "A",
    due_at: "2031-01-01T00:00:00Z",
  });
  expect((await run.card(other)).state).toBe("pending");
  await run.http(`POST /api/v1/requests/${other.id}/cancel`);
  expect((await run.card(other)).state).toBe("cancelled");
});

test("endings, as they were first stored, still open, and a crash leaves a call unknown", async () => {
  const stored = JSON.parse(readFileSync(join(FIXTURES, "approval-endings-v1.json"), "utf8"));
  const endings = requestEndings({
    get: (key) => stored[key],
    set: (key, value) => Object.assign(stored, { [key]: value }),
  });
  for (const id of "cd") await endings.markInterrupted(id);
  const request = { state: "cancelled", metadata: {} };
  const standing = async (id) => standingOf(request, { ending: await endings.get(id) }, new Date());
  expect(await Promise.all([..."abcd"].map(standing))).toMatchObject([
    { state: "expired" },
    { state: "withdrawn", remark: "The job was deleted." },
    { call: "failed", remark: expect.stringContaining("only once") },
    { call: "unknown" },
  ]);
});

test("a JSON Schema becomes a form, even one that refers to itself", () => {
  const node = {
    type: "object",
    properties: { next: { $ref: "#/$defs/node" }, other: { $ref: "#" } },
  };
  const properties = {
    type: { const: "order" },
    size: { title: "How big", oneOf: [{ const: 1, title: "Small" }, { const: 2 }] },
    dueDate: { anyOf: [{ type: "null" }, { type: "string", format: "date" }] },
    price: { type: ["number", "null"], minimum: 0 },
    labels: { type: "object" },
    tree: { $ref: "#/$defs/node" },
  };
  const value = { allOf: [{ required: ["size"] }], properties, $defs: { node } };
  expect(formFields({ schema: { value } })).toMatchObject([
    { label: "How big", required: true, options: [{ value: 1, label: "Small" }, { label: "2" }] },
    { label: "Due date", required: false, kind: "text", format: "date" },
    { kind: "number", isWhole: false, min: 0 },
    { kind: "pairs" },
    { kind: "group", fields: [{ name: "next" }, { name: "other" }] },
  ]);
});
