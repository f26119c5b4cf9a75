// MCP servers in the config and on the command line.
import { expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { folder } from "../../../../test/support/files.ts";
import { CONFIG, expectLostLimit } from "../../../../test/support/setup.ts";

test.each([
  "mcp:\n  servers:\n    a: { command: a, allowed_tools: [b] }",
  "mcp:\n  servers:\n    a: { command: a, disabled: true }",
])("the config %j stops Brine", expectLostLimit);

test("--no-mcp starts no server", async () => {
  const workspace = folder({ [CONFIG]: "mcp: {servers: {gone: {command: no-such-program}}}" });
  expect((await chat(["hi"], { workspace })).stderr).toContain("gone");
  const without = await chat(["hi"], { workspace, args: ["--no-mcp"] });
  expect([without.code, without.stderr]).toEqual([0, expect.not.stringContaining("gone")]);
});
