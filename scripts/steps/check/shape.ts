// Checks that a lesson has the headings, length, diagram and questions that all lessons share.

import type { Step } from "../course.ts";
import { type Block, flatten, proseOf } from "../markdown.ts";
import type { Fault } from "./fault.ts";

const HEADINGS = [
  "The problem",
  "The idea",
  "The code",
  "Try it",
  "Design note",
  "In the product",
  "Questions",
  "Exercise",
  "Next",
];
const FEWEST_WORDS = 600;
const MOST_WORDS = 1200;
const QUESTIONS = 3;
/** Without the blank lines, GitHub does not render the answer's Markdown. */
const FOLDED =
  /^<details>\s*<summary>[^\n]+<\/summary>\n\n(?:(?!<\/?details).)+\n\n<\/details>$/gms;

export function* checkShape(step: Step, lesson: Block[]): Generator<Fault> {
  const file = `${step.name}/README.md`;
  const tokens = lesson.map((block) => block.token);

  const headings = tokens.filter((token) => token.type === "heading" && token.depth === 2);
  const found = headings.map(proseOf).join(", ");
  const wanted = HEADINGS.join(", ");
  if (found !== wanted) {
    yield {
      file,
      cause: `The ## headings are: ${found || "none"}.`,
      fix: `Use these, in this order: ${wanted}.`,
    };
  }

  const counted = lesson.filter(({ section }) => section !== "Questions");
  const pieces = counted.flatMap(({ token }) => proseOf(token).split(/\s+/));
  const words = pieces.filter((piece) => /[\p{L}\p{N}]/u.test(piece)).length;
  if (words < FEWEST_WORDS || words > MOST_WORDS) {
    yield {
      file,
      cause: `The lesson has ${words} words of prose.`,
      fix: `Write ${FEWEST_WORDS} to ${MOST_WORDS}; code blocks, tables and "Questions" do not count.`,
    };
  }

  const diagrams = tokens
    .flatMap(flatten)
    .filter((token) => token.type === "code" && token.lang === "mermaid");
  if (diagrams.length !== 1) {
    yield {
      file,
      cause: `The lesson has ${diagrams.length} mermaid blocks.`,
      fix: 'Draw exactly one, under "The idea".',
    };
  }

  const [heading, ...blocks] = lesson.filter(({ section }) => section === "Questions");
  const text = blocks.map(({ token }) => token.raw.trim()).join("\n\n");
  const questions = text.match(FOLDED)?.length ?? 0;
  if (heading && (questions !== QUESTIONS || text.split("<details").length - 1 !== QUESTIONS)) {
    yield {
      file,
      line: heading.line,
      cause: `"Questions" needs exactly ${QUESTIONS}, each with a folded answer.`,
      fix: "Write `<details><summary>question</summary>`, the answer and `</details>`, with blank lines between.",
    };
  }
}
