// Needs: approvals

import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { chats, OWNER } from "../../../../test/support/chats.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { fakeMcp, tool } from "./fake-mcp-http.ts";

const input = { jar: "Salted" };

test.each([
  ["directly", 0, call("mcp__far__weigh", input)],
  [
    "through mcp_call",
    300,
    call("mcp_call", { name: "mcp__far__weigh", arguments: JSON.stringify(input) }),
  ],
])(
  "a tool that is called %s runs once the owner approves it by its own name",
  async (_, others, made) => {
    const tools = [...Array.from({ length: others }, (_, at) => tool(`t${at}`)), tool("weigh")];
    const mcp = await fakeMcp({ tools });
    const run = await chats({
      config: { mcp: { servers: { far: { url: mcp.url } }, wait_seconds: 50 } },
    });
    run.api.script([made]);
    await run.tell("Go");
    const asked = () => run.fake.texts(OWNER).join();
    await eventually(asked).toContain("Allow mcp__far__weigh");
    expect(mcp.ran).toEqual([]);
    run.fake.press("Approve");
    await run.clock
      .eventually(() => JSON.stringify(run.api.requests.at(-1)), 500)
      .toContain("untrusted_mcp_result server");
    expect(mcp.ran).toEqual(["weigh"]);
  },
);
