// Checks that imports run one way between the kernel, the rest of src/ and the product.

import { isBuiltin } from "node:module";
import { isExerciseOrDemo, type Step } from "../course.ts";
import { belongsToProduct, KERNEL } from "../product.ts";
import type { Fault } from "./fault.ts";
import type { LibraryImport, Reference, Scan } from "./references.ts";

type Reason = Pick<Fault, "cause" | "fix">;

export function* checkImports(step: Step, { references, libraries }: Scan): Generator<Fault> {
  const imports = references.filter(({ kind }) => kind !== "location");
  const judged = [
    ...imports.map((each) => ({ ...each, reason: judgeFile(each) })),
    ...libraries.map((each) => ({ ...each, reason: judgeLibrary(each) })),
  ];
  for (const { from, line, reason } of judged) {
    if (reason) yield { file: `${step.name}/${from}`, line, ...reason };
  }
}

function judgeFile({ from, to }: Reference): Reason | undefined {
  // The boundary check reports what is outside the step.
  if (/^(\.\.)?\//.test(to) || to.startsWith(KERNEL)) return undefined;

  if (from.startsWith(KERNEL)) {
    return {
      cause: `The kernel imports ${to}, and may import only itself.`,
      fix: `Move what it needs into ${KERNEL}, or pass it in as an argument.`,
    };
  }
  if (from.startsWith("src/") && (/^(product|bin|test)\//.test(to) || isExerciseOrDemo(to))) {
    return {
      cause: `The step's program imports ${to}.`,
      fix: "Keep all that the program runs in src/.",
    };
  }
  if (from.startsWith("product/") && !belongsToProduct(to) && to !== "package.json") {
    return {
      cause: `The product imports ${to}, and of the course may import only the kernel.`,
      fix: `Move the file into ${KERNEL}, or give the product one of its own.`,
    };
  }
  if (to.startsWith("product/") && !belongsToProduct(from)) {
    return {
      cause: `${to} is the product's, and only bin/ may import that.`,
      fix: "Use the step's own code, or move this file into product/.",
    };
  }
  return undefined;
}

function judgeLibrary({ from, written, kind }: LibraryImport): Reason | undefined {
  if (!from.startsWith(KERNEL)) return undefined;
  const fix = "Pass what it needs in as an argument.";
  if (isBuiltin(written)) return { cause: `The kernel imports ${written}, a part of Node.`, fix };
  if (kind === "type import") return undefined;
  return {
    cause: `The kernel imports a value from ${written}.`,
    fix: `Use \`import type\`. ${fix}`,
  };
}

/** Eject puts the kernel and the product's core into one folder. */
export function* checkCoreNames(step: Step): Generator<Fault> {
  const files = new Set(step.files);
  for (const path of files) {
    if (!path.startsWith(KERNEL) || !files.has(`product/${path}`)) continue;
    yield {
      file: `${step.name}/product/${path}`,
      cause: "The kernel has a file of this name, and eject puts both into one folder.",
      fix: "Rename one of the two.",
    };
  }
}
