// `doctor`: whether each package in the config is installed, and brings something.
import { type Check, listOf } from "../../cli/doctor/checks.ts";
import type { Subject } from "../../cli/doctor/subject.ts";
import { describeError } from "../../lib/errors.ts";
import { entriesOf } from "../../lib/paths.ts";
import { openProject } from "../../workspace/project/index.ts";
import { inUse } from "./lists.ts";
import { shelved } from "./resources.ts";
import { listsOf } from "./run.ts";
import { shelfOf } from "./shelf.ts";

export function packagesCheck({ options, env }: Subject): Check {
  const { workspace } = options;
  return {
    name: "packages",
    fix: "Run `brine install`, or `brine remove` for one that you do not want.",
    async run(say) {
      const lists = listsOf(workspace, await openProject(options, { warn() {} }), env);
      for (const problem of lists.flatMap((list) => list.problems)) say.fault(problem);
      const sound: string[] = [];
      for (const wanted of inUse(lists.flatMap((list) => list.packages))) {
        try {
          shelved(workspace, wanted, (text) => say.note(`${wanted.written}: ${text}`));
          sound.push(wanted.written);
        } catch (error) {
          say.fault(`The package ${wanted.written} is left out. ${describeError(error)}`);
        }
      }
      if (sound.length > 0) say.ok(listOf(sound, "package"));
      for (const name of entriesOf(shelfOf(workspace)).filter((each) => each.endsWith(".new"))) {
        const cutShort = `The install of ${name.replace(/-\w+\.new$/, "")} did not finish.`;
        say.warning(cutShort, "Run it again. Any earlier copy is still in use.");
      }
    },
  };
}
