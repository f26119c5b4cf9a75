// A limit in a persona is never dropped in silence.
import { expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { folder } from "../../../../test/support/files.ts";

test("a persona, which cannot limit tools, is refused if it tries", async () => {
  const workspace = folder({ "agents/pickle/team/ann.md": "---\ntools: read\n---\nYou are Ann." });
  expect((await chat(["/team"], { workspace })).stdout).toMatch(
    /ann +Broken: .*looks like a limit/,
  );
});
