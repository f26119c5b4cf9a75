// Needs: subagents

import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call } from "../../../../test/support/fake-api.ts";
import { has } from "../../../../test/support/programs.ts";
import { bash, project, write } from "./undo-helpers.ts";

test.skipIf(!has("git"))(
  "takes in a subagent's work, and a skill outside the working folder",
  async () => {
    const { turn, type, tree, workspace } = await project({ a: "a" });
    const [before, skill] = [tree(), join(workspace, "skills/new/SKILL.md")];
    const task = call("subagent_dispatch", { agent_id: "pickle", task: "Tidy" });
    await turn(write(skill, "---\ndescription: New\n---\nDo it."), task, bash("rm a"), "Tidied.");

    expect([tree(), existsSync(skill)]).toEqual([{}, true]);
    expect(await type("/undo")).toContain(`removed  ${skill}`);
    expect([tree(), existsSync(join(skill, ".."))]).toEqual([before, false]);
  },
);
