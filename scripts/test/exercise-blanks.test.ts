// Emptying functions by name.

import { expect, test } from "vitest";
import { emptyFunctions, lineOfFunction } from "../exercise/blanks.ts";

const empty = (code, ...names) =>
  emptyFunctions(
    "a.ts",
    code,
    names.map((name) => ({ name, notes: [] })),
  );
/** In one line, with `…` for each empty body. */
const outline = (code) => code.replace(/\{\n *throw new Error\("Not written yet: .*\n *\}/g, "{…}");

test("the signature, the comments and the rest of the file stay, and the body says what is wanted", () => {
  const code = `import { b } from "./b.ts";
export function outer() {
  /** Doubles… é 🥒 */
  async function inner({ x }: { x: 1 }): Promise<{ y: 2 }> {
    return b("}");
  }
}
`;
  expect(emptyFunctions("a.ts", code, [{ name: "inner", notes: ["Stage 1: Do it."] }])).toBe(
    code.replace(
      'return b("}");',
      '// Stage 1: Do it.\n    throw new Error("Not written yet: inner in a.ts");',
    ),
  );
  expect(lineOfFunction(code, "inner")).toBe(4);
});

test.each([
  ["const f = (a = () => 1) => ({ a });", "f", "const f = (a = () => 1) => {…};"],
  ["const f = function* () { yield 1; };", "f", "const f = function* () {…};"],
  [
    "const o = { f: (a) => async (b) => a, g: 1 };",
    "f",
    "const o = { f: (a) => async (b) => {…}, g: 1 };",
  ],
  ["class A { f() { g(); } g = () => 1; }", "f g", "class A { f() {…} g = () => {…}; }"],
  ["function f() { return () => 1; }", "f.return", "function f() { return () => {…}; }"],
  [
    "const a = t({ f() {} }), b = t({ f() {} });",
    "b.f",
    "const a = t({ f() {} }), b = t({ f() {…} });",
  ],
])("%s", (code, names, expected) => {
  expect(outline(empty(code, ...names.split(" ")))).toBe(expected);
});

test("a name that is missing, ambiguous or inside another is refused", () => {
  expect(() => empty('const f = list.map(() => "function f() {}");', "f")).toThrow(
    "no function named f",
  );
  expect(() => empty("const a = { f() {} }, b = { f() {} };", "f")).toThrow("any of: a.f, b.f");
  expect(() => empty("function f() { function g() {} }", "f", "g")).toThrow("f holds another");
});
