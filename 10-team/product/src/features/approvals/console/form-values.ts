// Reads the answer to a custom type out of its form. An input is named by its place, such as `f.2.0`.
import { refusal, type Values, zone } from "brine/console";
import type { Control, FormField } from "../shapes.ts";

export const ROOT = "f";

/** A field that is left empty is left out. */
export function objectIn(fields: FormField[], path: string, values: Values) {
  const entries = fields.map((field, index) => {
    const value = valueIn(field, `${path}.${index}`, values);
    return [field.name, value ?? (field.required ? emptyOf(field) : undefined)] as const;
  });
  return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
}

function emptyOf({ kind }: Control): unknown {
  if (kind === "list" || kind === "choices") return [];
  return kind === "group" || kind === "pairs" ? {} : undefined;
}

function valueIn(control: Control, path: string, values: Values): unknown {
  const text = (values[path] ?? "").replaceAll("\r\n", "\n").trim();
  switch (control.kind) {
    case "group": {
      const isFilled = (field: FormField, index: number) =>
        valueIn(field, `${path}.${index}`, values) !== undefined;
      return control.fields.some(isFilled) ? objectIn(control.fields, path, values) : undefined;
    }
    case "choices": {
      const ticked = control.options.filter((_, index) => `${path}.${index}` in values);
      return ticked.length > 0 ? ticked.map(({ value }) => value) : undefined;
    }
    case "list": {
      // The list's own input holds the keys of its rows.
      const rows = text.split(",").map((key) => valueIn(control.item, `${path}.${key}`, values));
      const filled = rows.filter((row) => row !== undefined);
      return filled.length > 0 ? filled : undefined;
    }
  }
  if (text === "") return undefined;
  if (control.kind === "choice") return control.options[Number(text)]?.value;
  if (control.kind === "number") return Number(text);
  if (control.kind === "pairs") return pairsIn(text, path);
  return control.format === "date-time" ? withOffset(text) : text;
}

function pairsIn(text: string, path: string): Record<string, string> {
  const lines = text.split("\n").filter((line) => line.trim());
  const pairs = lines.map((line) => {
    const [name = "", value] = line.split(/:(.*)/);
    if (value === undefined) throw refusal(path, "Write each line as a name, a colon and a value.");
    return [name.trim(), value.trim()];
  });
  return Object.fromEntries(pairs);
}

/** Gives a time such as `2031-01-31T09:30` the offset that the person's zone has then. */
function withOffset(local: string): string {
  const format = new Intl.DateTimeFormat("en", { timeZone: zone(), timeZoneName: "longOffset" });
  const offsetAt = (time: string) => /GMT(.+)/.exec(format.format(new Date(time)))?.[1] ?? "Z";
  const full = `${local}:00`.slice(0, 19);
  // The first guess can fall on the other side of a change of the clocks.
  return full + offsetAt(full + offsetAt(`${full}Z`));
}
