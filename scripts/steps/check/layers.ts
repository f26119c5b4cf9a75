// Checks that the imports under product/src/ all run in one direction.

import type { Step } from "../course.ts";
import type { Fault } from "./fault.ts";
import type { Reference } from "./references.ts";

const SOURCE = "product/src/";
/** From the top down: a file may import from its own layer and from those below. */
const LAYERS = [
  ["main.ts", "index.ts"],
  ["rpc"],
  ["sdk"],
  ["app.ts"],
  ["features"],
  ["base", "cli", "server"],
  ["engine", "terminal", "providers", "workspace"],
  ["core", "config", "compat", "http"],
  ["lib"],
];
/** The layer below this one may import its types, such as `App` and `Options`. */
const BASE = LAYERS.findIndex((layer) => layer.includes("base"));
const FEATURE_LIST = `${SOURCE}features/index.ts`;
const TESTS = /^product\/(src\/features\/[^/]+\/)?test\//;
const DIRECTION = LAYERS.map((layer) => layer.join(", ")).join(" → ");

export function* checkLayers(step: Step, references: Reference[]): Generator<Fault> {
  for (const path of step.files) {
    if (!/^product\/src\/.*\.ts$/.test(path) || depthOf(path) !== undefined) continue;
    yield {
      file: `${step.name}/${path}`,
      cause: "The file belongs to no layer.",
      fix: `Move it into one of: ${DIRECTION}.`,
    };
  }

  for (const reference of references) {
    const fault = checkImport(reference);
    if (fault) yield { file: `${step.name}/${reference.from}`, line: reference.line, ...fault };
  }
}

function checkImport({ from, to, kind }: Reference): Pick<Fault, "cause" | "fix"> | undefined {
  const fromDepth = depthOf(from);
  if (kind === "location" || fromDepth === undefined || TESTS.test(from)) return undefined;

  const feature = featureOf(to);
  if (feature && feature !== featureOf(from) && from !== FEATURE_LIST) {
    return {
      cause: `This import ties the file to features/${feature}, which could then not be removed.`,
      fix: "Add a hook for the feature to fill, or move what both need into the base.",
    };
  }

  const toDepth = TESTS.test(to) || /^(product\/examples|bin)\//.test(to) ? -1 : depthOf(to);
  const isBaseType = kind !== "value import" && toDepth === BASE && fromDepth === BASE + 1;
  if (toDepth === undefined || toDepth >= fromDepth || isBaseType) return undefined;
  return {
    cause: `Importing ${to} runs against the direction ${DIRECTION}.`,
    fix: "Move what both need into a lower layer, or pass it in as an argument.",
  };
}

function depthOf(path: string): number | undefined {
  const [name = ""] = path.slice(SOURCE.length).split("/");
  const depth = LAYERS.findIndex((layer) => layer.includes(name));
  return path.startsWith(SOURCE) && depth !== -1 ? depth : undefined;
}

function featureOf(path: string): string | undefined {
  return /^product\/src\/features\/([^/]+)\//.exec(path)?.[1];
}
