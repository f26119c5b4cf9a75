// Parses YAML into text, lists and maps, and remembers the line of each key.
import {
  CST,
  isAlias,
  isCollection,
  isMap,
  isNode,
  isScalar,
  isSeq,
  Lexer,
  LineCounter,
  parseDocument,
  visit,
} from "yaml";

const MOST_ALIASES = 100;
const MOST_DEPTH = 32;
const MOST_TOKENS = 100_000;

export interface Yaml {
  /** Every scalar is a string. Only a schema can tell whether `007` is a number or a name. */
  data: unknown;
  /** `file:line` of a key, or of the nearest key above it that exists. */
  place(path: PropertyKey[]): string;
}

/** `Max-Tokens`, `maxTokens` and `max_tokens` are one key. */
export function keyOf(key: unknown): string {
  return String(key)
    .toLowerCase()
    .replace(/[-_\s]/g, "");
}

export function parseYaml(text: string, file: string): Yaml {
  refuseHuge(text, file);
  const lineCounter = new LineCounter();
  const document = parseDocument(withPlainSpaces(text), {
    schema: "failsafe",
    merge: true,
    lineCounter,
    // A pretty error quotes its line, which may hold a secret.
    prettyErrors: false,
    // The library's own check takes quadratic time.
    uniqueKeys: false,
    logLevel: "error",
  });
  const at = (offset = 0) => `${file}:${Math.max(1, lineCounter.linePos(offset).line)}`;
  const placeOf = (node: unknown) => at(isNode(node) ? node.range?.[0] : 0);

  const [error] = document.errors;
  if (error) {
    const cause = error.code === "RESOURCE_EXHAUSTION" ? "it is nested too deeply" : error.message;
    if (/\.json$/i.test(file)) {
      throw new Error(
        `${at(error.pos[0])}: this is not valid JSON. Check its commas, quotes and brackets.`,
      );
    }
    throw new Error(
      `${at(error.pos[0])}: this is not valid YAML (${cause.split(': "')[0]}). ` +
        "Check the indentation, and put quotes around a value that holds punctuation.",
    );
  }

  let aliases = 0;
  visit(document, (_, node, ancestors) => {
    if (ancestors.filter(isCollection).length > MOST_DEPTH) {
      throw new Error(`${placeOf(node)}: this is nested over ${MOST_DEPTH} deep. Flatten it.`);
    }
    if (isAlias(node) && ++aliases > MOST_ALIASES) {
      throw new Error(`${placeOf(node)}: over ${MOST_ALIASES} aliases. Write the values out.`);
    }
    const seen = new Set<string>();
    for (const { key } of isMap(node) ? node.items : []) {
      if (seen.has(String(key))) {
        throw new Error(`${placeOf(key)}: "${key}" is set twice. Remove one of the two.`);
      }
      seen.add(String(key));
    }
  });

  function place(path: PropertyKey[]): string {
    let node: unknown = document.contents;
    let found = node;
    for (const step of path) {
      const pair = isMap(node)
        ? node.items.find(({ key }) => keyOf(key) === keyOf(step))
        : undefined;
      node = isSeq(node) ? node.items[Number(step)] : pair?.value;
      found = (isScalar(pair?.key) ? pair.key : node) ?? found;
    }
    return placeOf(found);
  }

  try {
    return { data: document.toJS({ maxAliasCount: MOST_ALIASES }), place };
  } catch (cause) {
    throw new Error(`${file}: an alias is unknown or expands too far. Write the values out.`, {
      cause,
    });
  }
}

/** The parser uses about 1 KB of memory per token, so tokens are counted before parsing. */
function refuseHuge(text: string, file: string): void {
  // A character makes only a few tokens at most, so a short text need not be read twice.
  if (text.length < MOST_TOKENS / 10) return;
  let tokens = 0;
  for (const token of new Lexer().lex(text)) {
    if (/^(space|newline|comment)$/.test(CST.tokenType(token) ?? "")) continue;
    if (++tokens > MOST_TOKENS)
      throw new Error(`${file} holds too many values to read. Shorten it.`);
  }
}

/** Editors indent with tabs, and text copied from a web page brings no-break spaces. */
export function withPlainSpaces(text: string): string {
  return text
    .replace(/^[ \t\u00a0]+/gm, (indent) => indent.replaceAll("\t", "  ").replaceAll("\u00a0", " "))
    .replace(/^( *[\w-]+:)\u00a0/gm, "$1 ");
}
