// A tool that is called through mcp_call gets the same checks as one that is called directly.
import { describe, expect, test } from "vitest";
import { eventually, terminal } from "../../../../test/support/brine.ts";
import { call, fakeApi } from "../../../../test/support/fake-api.ts";
import { useTools } from "../../../../test/support/tools.ts";
import { fakeMcp, tool, workspaceWith } from "./fake-mcp-http.ts";

describe("a tool that is run through mcp_call", () => {
  const many = Array.from({ length: 130 }, (_, at) => tool(`t${at}`));
  const schema = {
    type: "object",
    properties: { jar: { type: "integer" }, label: { type: "string" } },
  };
  const tools = [...many, tool("weigh", schema)];
  const weigh = (json = "{}") => call("mcp_call", { name: "mcp__far__weigh", arguments: json });

  test("has its input corrected, as in a direct call", async () => {
    const workspace = workspaceWith({ far: { url: (await fakeMcp({ tools })).url } });
    const run = await useTools([weigh('{"jar":"2","label":"7"}')], { workspace, args: ["--yes"] });
    expect(run.text).toContain('{"jar":2,"label":"7"}');
  });

  test("asks again after outside text, though it was allowed for the chat", async () => {
    const mcp = await fakeMcp({ tools });
    const api = await fakeApi([weigh()], [weigh()], "Done.");
    const workspace = workspaceWith({ far: { url: mcp.url } });
    const tty = await terminal({ workspace, env: api.env });
    tty.press("Go\r");
    await eventually(tty.screen).toMatch(/mcp__far__weigh.*choose>/s);
    tty.press("2\r");
    await eventually(tty.screen).toMatch(/outside text.*choose>/s);
    tty.press("3\r");
    await eventually(tty.screen).toContain("Done.");
    expect(mcp.ran).toEqual(["weigh"]);
  });
});
