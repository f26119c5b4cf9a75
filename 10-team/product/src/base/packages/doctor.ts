// `doctor`: whether each package in the config is installed, and brings something.

import { type Check, listOf } from "../../cli/doctor/checks.ts";
import type { Subject } from "../../cli/doctor/subject.ts";
import { describeError } from "../../lib/errors.ts";
import { COMMAND } from "../../lib/name.ts";
import { entriesOf } from "../../lib/paths.ts";
import { openProject } from "../../workspace/project/index.ts";
import { packagesFolder } from "./installed.ts";
import { inUse, listsOf } from "./lists.ts";
import { installedContents } from "./resources.ts";

export function packagesCheck({ options, env }: Subject): Check {
  const { workspace } = options;
  return {
    name: "packages",
    fix: `Run \`${COMMAND} install\`, or \`${COMMAND} remove\` for one that you do not want.`,
    async run(say) {
      const lists = listsOf(workspace, await openProject(options, { warn() {} }), env);
      for (const problem of lists.flatMap((list) => list.problems)) say.fault(problem);
      const working: string[] = [];
      for (const pkg of inUse(lists.flatMap((list) => list.packages))) {
        try {
          installedContents(workspace, pkg, say.note);
          working.push(pkg.written);
        } catch (error) {
          say.fault(`The package ${pkg.written} is left out. ${describeError(error)}`);
        }
      }
      if (working.length > 0) say.ok(listOf(working, "package"));
      for (const name of entriesOf(packagesFolder(workspace)).filter((each) =>
        each.endsWith(".new"),
      )) {
        const unfinished = `The install of ${name.replace(/-\w+\.new$/, "")} did not finish.`;
        say.warning(unfinished, "Run it again. Any earlier copy is still in use.");
      }
    },
  };
}
