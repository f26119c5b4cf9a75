// The outline of an exercise, which `steps new` gives to a new step.

import { DEFINITION, type Source, TESTS } from "./definition.ts";

export const STARTER: Source = {
  [DEFINITION]: `import type { Exercise } from "../../scripts/exercise/format.ts";

// Write three to six stages. See "The exercise" in docs/steps-tool.md.
export const exercise: Exercise = {
  stages: [
    {
      title: "The first stage",
      write: { "src/app.ts": ["send"] },
      want: "Say in one sentence what is wanted.",
      hints: ["Start with a nudge, and end with nearly the answer."],
      mistakes: [],
    },
  ],
};
`,
  [TESTS]: `import { describe, expect, test } from "vitest";
import { startAgent } from "../test/support/agent.ts";

describe("The first stage", () => {
  test("a message reaches the model", async () => {
    const { api, say } = await startAgent();
    await say("Hello.");
    expect(api.said(), "the request").toContain("user: Hello.");
  });
});
`,
};
