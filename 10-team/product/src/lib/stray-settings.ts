// Finds settings in a Markdown file's body that were meant to be front matter.
import { isSpellingOf } from "./limit-keys.ts";
import { keyOf } from "./yaml.ts";

/** `---`, and what typos and autocorrect turn it into. */
const RULE = /^\s*(?:[-–—]{2,}|[–—]|\+{3,}|\*{3,}|_{3,}|={3,})\s*(?:ya?ml)?\s*$/i;
const CODE_FENCE = /^\s*(?:`{3,}|~{3,})\w*\s*$/;
const TITLE = /^\s*(?:#.*|<!--.*-->\s*)?$/;
const SETTING = /^\s*["']?([a-z][\w -]{0,39}?)["']?\s*[:=](.*)$/i;
const CONTINUATION = /^\s|^- /;
/** Names with commas between them, and no sentence. */
const PLAIN_VALUE = /^\s*(?:[^\s,]+(?:,\s*|\s*$))*$/;

interface Wanted {
  /** Every key of the file's schema. */
  keys: string[];
  limits: string[];
  hasFrontMatter: boolean;
}

/** The first stray setting's key, and the index of its line. */
export function straySetting(lines: string[], { keys, limits, hasFrontMatter }: Wanted) {
  // After real front matter, a code block is an example.
  const isFence = (line: string) => RULE.test(line) || (!hasFrontMatter && CODE_FENCE.test(line));
  const ownLimits = limits.map(keyOf).filter((key) => keys.includes(key));
  let isOpening = true;
  let isAfterRule = false;
  let block: number[] = [];

  for (const [index, line] of [...lines, ""].entries()) {
    if (!TITLE.test(line) && !isFence(line)) {
      block.push(index);
      continue;
    }
    // After the first block, only a block next to a `---` rule may be misplaced front matter.
    const isFenced = isAfterRule || RULE.test(line);
    // With no fence, "budget: 500" may be a prompt. Only the file's own limits count there.
    const isWanted = (key: string) =>
      isFenced
        ? (!hasFrontMatter && keys.includes(keyOf(key))) || isSpellingOf(key, limits)
        : isOpening && ownLimits.includes(keyOf(key));
    const found = settingIn(block, lines, isWanted);
    if (found) return found;
    if (block.length > 0) [isOpening, isAfterRule] = [false, false];
    if (!isOpening && hasFrontMatter) return undefined;
    isAfterRule ||= RULE.test(line);
    block = [];
  }
  return undefined;
}

function settingIn(block: number[], lines: string[], isWanted: (key: string) => boolean) {
  for (const index of block) {
    const line = lines[index] ?? "";
    const [, key, value = ""] = SETTING.exec(line) ?? [];
    if (key === undefined) {
      if (CONTINUATION.test(line)) continue;
      return undefined;
    }
    // "Tools: use them with care" is a sentence, and so is the list that follows "Tools:".
    const text = value.trim() || (lines[index + 1] ?? "").replace(/^\s*- /, "");
    const isProse = /^[A-Z]/.test(key) && !PLAIN_VALUE.test(text.slice(0, 200));
    if (!isProse && isWanted(key)) return { key, index };
  }
  return undefined;
}
