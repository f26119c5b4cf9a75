// The profiler's report of a turn.

import { expect, test } from "vitest";
import { chat } from "../../../../test/support/brine.ts";
import { call } from "../../../../test/support/fake-api.ts";
import { keepGoing } from "../../../../test/support/keep-going.ts";

test("PROFILER_ENABLED says where a turn's time went", async () => {
  const { api, options, clock } = await keepGoing();
  const slowly = (reply) => () => {
    clock.time += 700;
    return reply;
  };
  api.script(
    { status: 429, headers: { "retry-after": "2" } },
    slowly([call("read", { path: "small" })]),
    slowly("Done."),
  );
  const { stderr } = await chat(["hi"], {
    ...options,
    env: { ...api.env, PROFILER_ENABLED: "True" },
  });
  expect(stderr).toContain("Turn 3400 ms: model 1400 ms ×3, waiting 2000 ms ×1, read 0 ms ×1\n");
});
