import { expect, test } from "vitest";
import { heldStill } from "../src/core/held-still.ts";

test("a held layer keeps the prompt cache: it changes only after a compaction, and differs by audience", () => {
  let version = 0;
  const feature = heldStill(
    () => `v${++version}`,
    ({ role }) => role,
  );
  const session = { log: {} };
  const layer = (role) => feature.prompt(session, [], { role })[0];
  expect([layer("owner"), layer("owner"), layer("user")]).toEqual(["v1", "v1", "v2"]);

  feature.observe({ type: "compaction_end", aborted: true }, session);
  expect(layer("owner")).toBe("v1");
  feature.observe({ type: "compaction_end", result: {} }, session);
  expect(layer("owner")).toBe("v3");
});
