// Finds the JSON list in a reply, among the fences, remarks and drafts that models put around it.
import * as z from "zod";
import { parseLoosely } from "../../core/call-input.ts";
import { fitInput } from "../../engine/fit-input.ts";
import { isMap } from "../../lib/json.ts";

interface Found {
  value: unknown;
  /** Nothing else is on its lines, so it is likely the answer, and not a mention in a sentence. */
  standsAlone: boolean;
}

/** Undefined unless the reply holds a whole list of such items. */
export function listIn<Item>(reply: string, item: z.ZodType<Item>): Item[] | undefined {
  const list = item.array();
  const schema = z.toJSONSchema(list, { io: "input", unrepresentable: "any" });
  const read = (value: unknown) => list.safeParse(fitInput(value, schema)).data;

  const found = valuesIn(reply.replace(/^\s*<think>.*?<\/think>/s, ""));
  const isEmpty = ({ value }: Found) => Array.isArray(value) && value.length === 0;
  const alone = found.filter(({ standsAlone }) => standsAlone);
  // A "[]" within a sentence is the answer only if there is no other value, even a broken one.
  const inSentences = found.every(isEmpty) ? found : found.filter((each) => !isEmpty(each));
  const values = (alone.length > 0 ? alone : inSentences).map(({ value }) => value);

  const last = values.findLast((value) => !isMap(value));
  if (values.includes(undefined) || values.length === 0) return undefined;
  if (last) return read(last);
  // Items with no list around them, or a list within an object, such as {"operations": […]}.
  const fields = Object.values(Object(values.at(-1)));
  const [inner, ...others] = fields.filter(Array.isArray);
  const isWrapper = inner && others.length === 0 && (inner.length > 0 || fields.length === 1);
  return read(values) ?? (isWrapper ? read(inner) : undefined);
}

/** The outermost objects and lists of objects. One that is broken or cut off is undefined. */
function valuesIn(text: string): Found[] {
  const opening = /\[\s*[{\]]|\{\s*"/g;
  const found: Found[] = [];
  for (let match = opening.exec(text); match; match = opening.exec(text)) {
    const end = endOf(text, match.index);
    const before = text.slice(Math.max(0, match.index - 40), match.index);
    const standsAlone =
      /(^|\n|```\w*)[ \t]*$/.test(before) &&
      /^[ \t,]*($|\r?\n|```)/.test(text.slice(end, end + 40));
    found.push({ value: parseLoosely(text.slice(match.index, end)), standsAlone });
    opening.lastIndex = end;
  }
  return found;
}

/** Just past the bracket that closes the one at `start`, or else the end of the text. */
function endOf(text: string, start: number): number {
  const tokens = /"[^"\\]*(?:\\.[^"\\]*)*"?|[[\]{}]/gs;
  tokens.lastIndex = start;
  let depth = 0;
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    if ("[{".includes(match[0])) depth++;
    else if ("]}".includes(match[0]) && --depth === 0) return tokens.lastIndex;
  }
  return text.length;
}
