// Checks that the console's browser code imports no value that the server does not serve.
// The type check would pass such an import, and the view would then fail to load.

import type { Step } from "../course.ts";
import type { Fault } from "./fault.ts";
import type { Scan } from "./references.ts";

const BROWSER_FOLDER = /^product\/src\/features\/(console\/static|[^/]+\/console)\//;
const LIBRARIES = ["brine/console", "marked", "preact", "preact/hooks"];

const folderOf = (path: string) => BROWSER_FOLDER.exec(path)?.[0];

export function* checkBrowserCode(step: Step, { references, libraries }: Scan): Generator<Fault> {
  const unserved = [
    ...references.filter(({ from, to }) => folderOf(to) !== folderOf(from)),
    ...libraries.filter(({ written }) => !LIBRARIES.includes(written)),
  ];
  for (const { from, line, written, kind } of unserved) {
    if (kind !== "value import" || !folderOf(from)) continue;
    yield {
      file: `${step.name}/${from}`,
      line,
      cause: `A browser runs this file, and cannot load ${written}.`,
      fix: `Use \`import type\`, or move what it needs into ${folderOf(from)}.`,
    };
  }
}
