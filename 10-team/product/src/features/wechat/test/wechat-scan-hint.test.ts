// A flag that people know from another system.

import { expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { COMMAND } from "../../../lib/name.ts";

test("--scan without `server` says where it belongs", async () => {
  expect((await chat([], { args: ["--scan"] })).stderr).toContain(`${COMMAND} server --scan`);
});
