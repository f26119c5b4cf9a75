// JSON, and values that came from it.

export function isMap(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

/** JSON in which every character that a terminal could act on is written as an escape. */
export function jsonForTerminal(value: unknown): string {
  return JSON.stringify(value).replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, (character) => {
    return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  });
}

/** Follows a schema's `$ref` within `root`. A reference to anywhere else is never fetched. */
export function pointedAt(root: object, reference: string): Record<string, unknown> | undefined {
  const [start, ...keys] = reference.split("/");
  if (start !== "#") return undefined;
  let found: unknown = root;
  for (const key of keys) found = Object(found)[key.replaceAll("~1", "/").replaceAll("~0", "~")];
  return isMap(found) ? found : undefined;
}

/** A copy of `value`, as JSON would carry it, with `change` applied to every string and key. */
export function mapStrings<Value>(value: Value, change: (text: string) => string): Value {
  const json = JSON.stringify(value, (_key, item: unknown) => {
    if (typeof item === "string") return change(item);
    if (!isMap(item)) return item;
    return Object.fromEntries(Object.entries(item).map(([key, own]) => [change(key), own]));
  });
  return json && JSON.parse(json);
}
