// `doctor` checks rules and agents' tool lists against the servers in the config.
import { expect, test } from "vitest";
import { doctor } from "../../../../test/support/doctor.ts";
import { folder } from "../../../../test/support/files.ts";

test("doctor names a mistyped server, and accepts any tool of a known one", async () => {
  const workspace = folder({
    "config.user.yaml": JSON.stringify({
      tools: { permissions: { mcp__notse__a: "allow" } },
      mcp: { servers: { notes: { command: "true", enabled: false } } },
    }),
    "agents/cook/AGENT.md": "---\ntools: [mcp__notes__list]\n---\nYou cook.",
  });
  const warnings = (await doctor({ workspace })).of("warning");
  expect(warnings.filter((text) => text.startsWith("tools:"))).toEqual([
    expect.stringMatching(/"mcp__notse__a".*mean "mcp__notes"/),
  ]);
});
