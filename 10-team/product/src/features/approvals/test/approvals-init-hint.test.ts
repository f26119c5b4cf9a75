// A subcommand that people know from another system.
import { expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";

test("`approvals init`, which Brine lacks, says what to do instead", async () => {
  const { stderr } = await chat([], { args: ["approvals", "init"] });
  expect(stderr).toContain("approvals collections add");
});
