// Turns what a test threw into a few lines for the learner.

import type { Failure } from "./journal.ts";

const CONTEXT = 2;
const MOST_LINES = 20;
const LONGEST_LINE = 200;
/** Node runs TypeScript as it is written, which surprises those who are used to a bundler. */
const ADVICE: [RegExp, string][] = [
  [/^Cannot find module/, "\nAn import names the whole file, with its `.ts`."],
  [/does not provide an export named/, "\nIf that is a type, import it with `import type`."],
];

/** An Error, or vitest's copy of one. */
export interface Thrown {
  name?: string;
  message?: string;
  stack?: string;
  diff?: string;
}

export function describeFailure({ name, message = "", stack = "", diff }: Thrown): Failure {
  const lines = linesIn(stack);
  if (message.startsWith("Not written yet: ")) return { kind: "not written", message, ...lines };
  if (/^(Test|Hook) timed out/.test(message)) {
    const advice = "Look for a loop that never ends, or a promise that never settles.";
    return { kind: "timeout", message: `The test did not finish. ${advice}` };
  }
  if (message.startsWith("process.exit unexpectedly")) {
    return { kind: "error", message: "The code called process.exit.", ...lines };
  }
  const isExpectation = name === "AssertionError" || /^(expect|promise re)/.test(message);
  if (!isExpectation) {
    const advice = ADVICE.find(([pattern]) => pattern.test(message))?.[1] ?? "";
    return {
      kind: "error",
      message: shorten(`${name ?? "Thrown"}: ${message}`) + advice,
      ...lines,
    };
  }
  const whole = diff ? withDifferences(message, diff) : message;
  return { kind: "expectation", message: shorten(whole), testLine: lines.testLine };
}

/** The first line of the program, and the first of the stages' tests, that a stack names. */
export function linesIn(stack: string): Pick<Failure, "sourceLine" | "testLine"> {
  return {
    sourceLine: /\/trial-\d+\/(src\/[^:\n]+:\d+)/.exec(stack)?.[1],
    testLine: /\/trial-\d+\/(exercise\/[^:\n]+:\d+)/.exec(stack)?.[1],
  };
}

/** Keeps the lines that differ, and a few around them. */
function withDifferences(message: string, diff: string): string {
  const [summary = ""] = message.split("\n");
  const lines = diff.split("\n").filter((line) => line.trim() && !line.startsWith("@@"));
  if (lines[0] !== "- Expected") return [summary, ...lines].join("\n");
  const body = lines.slice(2);
  const isSingleValue = body.length <= 2 && body.every((line) => summary.includes(line.slice(2)));
  if (isSingleValue) return summary;
  const isNearChange = (at: number) =>
    body.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1).some((line) => /^[-+]/.test(line));
  const kept = body.flatMap((line, at) => {
    if (isNearChange(at)) return line;
    return at === 0 || isNearChange(at - 1) ? "  …" : [];
  });
  // For an equality, the summary only repeats the diff. Its label is worth keeping.
  const heading = summary.replace(
    /expected .* to (deeply equal|match object) .*/,
    "not as expected",
  );
  return [`${heading} (- expected, + yours)`, ...kept].join("\n");
}

function shorten(text: string): string {
  const lines = text.replace(/(file:\/\/)?[^\s'"]*[\\/]trial-\d+[\\/]/g, "").split("\n");
  const kept = lines.length > MOST_LINES ? [...lines.slice(0, MOST_LINES), "…"] : lines;
  const cut = (line: string) => `${line.slice(0, LONGEST_LINE)}…`;
  return kept.map((line) => (line.length > LONGEST_LINE ? cut(line) : line)).join("\n");
}
