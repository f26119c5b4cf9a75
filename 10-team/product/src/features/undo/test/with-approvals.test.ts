// Needs: approvals

import { join } from "node:path";
import { expect, test } from "vitest";
import { OWNER, USER } from "../../../../test/support/chats.ts";
import { has } from "../../../../test/support/programs.ts";
import { scene } from "../../approvals/test/approvals-helpers.ts";
import { bash, treeOf, write } from "./undo-helpers.ts";

test.skipIf(!has("git"))(
  "an approved call is undone with its turn, by the owner alone",
  async () => {
    const run = await scene();
    const files = join(run.workspace, "files");
    const before = treeOf(files);
    const { id } = await run.hold([write("first", "1"), bash("seq 5000 > runs")]);
    await run.tell(`/approve ${id.slice(-6)}`);
    await run.woken();
    await run.clock.eventually(() => run.fake.texts(OWNER).at(-1)).toBe("ok");

    expect(await run.ask("/undo", { user: USER })).toContain("only for the owner and admins");
    expect(await run.ask("/diff", { user: USER })).toContain("only for the owner and admins");
    await run.ask(`/admin grant test:${USER}`);
    expect(await run.ask("/undo", { user: USER })).toContain("There is nothing to undo.");
    const diff = await run.ask("/diff");
    expect(diff).toMatch(/created first\n {2}created runs\n.*\[Cut here/s);
    expect(diff.length).toBeLessThan(3000);
    await run.ask("/undo");
    expect(treeOf(files)).toEqual(before);
  },
);
