// Finds functions by name in a TypeScript file, and empties their bodies.

import { parseAst } from "rolldown/parseAst";
import wrapAnsi from "wrap-ansi";
import { StepsError } from "../steps/errors.ts";

export const NOT_WRITTEN = "Not written yet";
const LINE_WIDTH = 100;

export interface Blank {
  name: string;
  /** Left as comments in the empty body. */
  notes: string[];
}

/** The few fields of an ESTree node that matter here. */
interface SyntaxNode {
  type: string;
  start: number;
  end: number;
  name?: string;
  id?: SyntaxNode | null;
  key?: SyntaxNode;
  body?: SyntaxNode;
}

interface Found {
  /** The names of what encloses it, then its own. */
  path: string[];
  node: SyntaxNode;
}

const FUNCTION = /^(Function(Declaration|Expression)|ArrowFunctionExpression)$/;
/** Nodes that give their name to the function or object that they hold. */
const NAMING =
  /^((Function|Class)Declaration|VariableDeclarator|Property|(Method|Property)Definition)$/;

export function emptyFunctions(file: string, code: string, blanks: Blank[]): string {
  const functions = listFunctions(code);
  const targets = blanks.map((blank) => {
    const [match, ...others] = matching(functions, blank.name);
    if (!match) throw new StepsError(`${file} has no function named ${blank.name}.`);
    if (others.length === 0) return { ...blank, node: match.node };
    const paths = [match, ...others].map(({ path }) => path.join("."));
    throw new StepsError(`In ${file}, ${blank.name} could be any of: ${paths.join(", ")}.`);
  });

  let rest = code.length;
  let result = "";
  for (const { name, notes, node } of targets.sort((a, b) => b.node.start - a.node.start)) {
    if (node.end > rest)
      throw new StepsError(`In ${file}, ${name} holds another function to write.`);
    const indent = /^ */.exec(code.slice(code.lastIndexOf("\n", node.start) + 1))?.[0] ?? "";
    const width = LINE_WIDTH - `${indent}  // `.length;
    const comments = notes.flatMap((note) => wrapAnsi(note, width).split("\n"));
    const lines = [
      ...comments.map((line) => `// ${line}`),
      `throw new Error("${NOT_WRITTEN}: ${name} in ${file}");`,
    ];
    const block = `{\n${lines.map((line) => `${indent}  ${line}\n`).join("")}${indent}}`;
    const body = node.body ?? node;
    // An expression may have brackets or a line break before it, so it is cut at the arrow.
    const isBlock = body.type === "BlockStatement";
    const start = isBlock ? body.start : code.lastIndexOf("=>", body.start) + "=>".length;
    result = (isBlock ? block : ` ${block}`) + code.slice(node.end, rest) + result;
    rest = start;
  }
  return code.slice(0, rest) + result;
}

/** Undefined if the function is gone, which a learner is free to arrange. */
export function lineOfFunction(code: string, name: string): number | undefined {
  const [match] = matching(listFunctions(code), name);
  return match && code.slice(0, match.node.start).split("\n").length;
}

function matching(functions: Found[], name: string): Found[] {
  const exact = functions.filter(({ path }) => path.join(".") === name);
  if (exact.length > 0) return exact;
  return functions.filter(({ path }) => path.join(".").endsWith(`.${name}`));
}

function listFunctions(code: string): Found[] {
  const found: Found[] = [];
  function visit(value: unknown, outer: string[], isNamed: boolean): void {
    if (typeof value !== "object" || value === null) return;
    const node = value as SyntaxNode;
    const own = nameOf(node);
    const path = own ? [...outer, own] : outer;
    if (FUNCTION.test(node.type) && (own || isNamed)) found.push({ path, node: innermost(node) });
    // `{ send }` and `return send` hold no function, and a function's parameters are not it.
    const names = own !== undefined && !FUNCTION.test(node.type);
    for (const child of Object.values(node)) visit(child, path, names);
  }
  visit(parseAst(code, { lang: "ts" }), [], false);
  return found;
}

function nameOf(node: SyntaxNode): string | undefined {
  if (node.type === "ReturnStatement") return "return";
  return NAMING.test(node.type) ? (node.id ?? node.key)?.name : undefined;
}

/** Of `(next) => (call) => {…}`, the second arrow, so that both signatures stay. */
function innermost(node: SyntaxNode): SyntaxNode {
  return node.body && FUNCTION.test(node.body.type) ? innermost(node.body) : node;
}
