import { cpSync, rmSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { FIXTURES, folder } from "../../../../test/support/files.ts";
import { ANSWER } from "../collection/index.ts";
import { asked } from "./approvals-collection-files-helpers.ts";
import { APPROVE, inboxWith, note, responseTo } from "./inbox.ts";

describe("a response that another program wrote", () => {
  test.each([
    '"[[requests/one-go]]"',
    "[[requests/one-go]]",
    '"[[requests/one-go.md|Go?]]"',
    '"[[one-go#Details]]"',
    '"[Go?](requests/one-go.md)"',
    "[Go?](../requests/one-go.md)",
    "requests/one-go.md",
    "/requests/one-go",
    "./requests/one-go",
    "requests\\one-go.md",
    "approvals/requests/one-go",
    "one-go",
  ])("is found by the link %s", async (link) => {
    const { put, find, warnings } = await asked();
    expect((await find()).state).toBe("pending");
    put({ "phone/answer.md": note(`request: ${link}`, "decision: approve") });
    expect(await find()).toMatchObject({ state: "answered", response: { payload: APPROVE } });
    expect(warnings).toEqual([]);
  });

  test("is in conflict with a second one, until one is removed", async () => {
    const { put, find, inbox, request, root } = await asked();
    await inbox.respond("one", APPROVE, "owner");
    put({ "phone/a.md": responseTo(request, "decision: approve") });
    expect(await find()).toMatchObject({ state: "conflict", response: undefined });
    await expect(inbox.respond("one", APPROVE, "owner")).rejects.toThrow(/in conflict.*a\.md/);
    rmSync(join(root, "phone"), { recursive: true });
    expect((await find()).state).toBe("answered");
  });
});

describe("the stored format", () => {
  test("version 1 opens", async () => {
    const root = folder();
    cpSync(join(FIXTURES, "approvals-v1"), root, { recursive: true });
    const { inbox, warnings } = inboxWith({}, { root });
    expect(await inbox.list({ status: "all" })).toMatchObject([
      { title: "Backup is late", state: "cancelled" },
      { title: "Which region?", state: "pending", response_type: ANSWER },
      {
        title: "Deploy: release #42",
        body: "Staging is green.",
        metadata: { release: 42, dry_run: false },
        attachments: [{ filename: "1-plan.txt", size_bytes: 16 }],
        response: { responder: "owner", payload: { decision: "approve", comment: "Go ahead" } },
      },
    ]);
    // The first was logged while it was pending, which only the log can tell.
    const events = await inbox.events();
    expect(events.map(({ id }) => id)).toEqual([1, 2, 3, 4]);
    expect(events[0].payload.state).toBe("pending");
    expect(warnings).toEqual([]);
  });
});
