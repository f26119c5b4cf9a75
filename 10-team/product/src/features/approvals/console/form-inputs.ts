// Draws the inputs of a custom type of answer.
import { Buttons, Field, type FieldProps, h, revealed, useState, zone } from "brine/console";
import type { ComponentChildren } from "preact";
import type { Control, FormField } from "../shapes.ts";

const INPUT_TYPES = {
  date: "date",
  time: "time",
  "date-time": "datetime-local",
  email: "email",
  uri: "url",
} as const;
/** More rows can be added, but a type cannot make the page draw them unasked. */
const MOST_FIRST_ROWS = 20;

interface InputProps {
  field: FormField;
  path: string;
  /** Within a group that may be left out, the browser must not insist on anything. */
  isOptional?: boolean;
}

export function inputsFor(fields: FormField[], path: string, isOptional = false) {
  return fields.map((field, index) => h(Input, { field, path: `${path}.${index}`, isOptional }));
}

function Input({ field, path, isOptional }: InputProps): ComponentChildren {
  const { preset } = field;
  const required = field.required && !isOptional;
  const label = revealed(field.label) + (field.required ? "" : " (optional)");
  const hint = field.hint && revealed(field.hint);
  const value = typeof preset === "object" ? "" : String(preset ?? "");
  const plain = (more: Partial<FieldProps>) =>
    h(Field, { label, name: path, required, hint, value, ...more });
  const set = (children: ComponentChildren) =>
    h(
      "fieldset",
      null,
      h("legend", null, label),
      hint && h("p", { class: "notes" }, hint),
      children,
    );

  switch (field.kind) {
    case "group":
      return set(inputsFor(field.fields, path, !required));
    case "list":
      return set(h(Rows, { list: field, label: field.label, path }));
    case "choices":
      return set(h("div", { class: "ticks" }, ticksFor(field, path)));
    case "choice": {
      const options = field.options.map(({ label }, at): [string, string] => [
        `${at}`,
        revealed(label),
      ]);
      const chosen = field.options.findIndex((option) => option.value === preset);
      return plain({
        options: [["", "Choose…"], ...options],
        value: chosen < 0 ? "" : `${chosen}`,
      });
    }
    case "number": {
      const { min, max, isWhole } = field;
      return plain({ type: "number", attributes: { min, max, step: isWhole ? 1 : "any" } });
    }
    case "pairs":
      return plain({ rows: 3, hint: `${hint ?? ""} One to a line, as “name: value”.` });
    case "text": {
      const { format, minLength, maxLength } = field;
      if (format === "date-time") {
        return plain({ type: "datetime-local", hint: `${hint ?? ""} In ${zone()}.` });
      }
      const attributes = { minlength: minLength, maxlength: maxLength };
      return plain(format ? { type: INPUT_TYPES[format], attributes } : { rows: 1, attributes });
    }
  }
}

function ticksFor({ options, preset }: FormField & { kind: "choices" }, path: string) {
  return options.map(({ label, value }, index) => {
    const defaultChecked = Array.isArray(preset) && preset.includes(value);
    const box = h("input", { type: "checkbox", name: `${path}.${index}`, defaultChecked });
    return h("label", null, box, revealed(label));
  });
}

interface RowsProps {
  list: Control & { kind: "list" };
  label: string;
  path: string;
}

function Rows({ list: { item, least, most = Number.POSITIVE_INFINITY }, label, path }: RowsProps) {
  const length = Math.min(Math.max(least, 1), MOST_FIRST_ROWS);
  const [keys, setKeys] = useState(Array.from({ length }, (_, key) => key));
  const rows = keys.map((key, index) => {
    const field = { ...item, name: "", label: `${label} ${index + 1}`, required: true };
    const onClick = () => setKeys(keys.filter((each) => each !== key));
    const remove = { type: "button", class: "quiet", onClick } as const;
    return h(
      "div",
      { key, class: "list-row" },
      h(Input, { field, path: `${path}.${key}`, isOptional: true }),
      h("button", { ...remove, "aria-label": `Remove ${revealed(field.label)}` }, "Remove"),
    );
  });
  const onClick = () => setKeys([...keys, (keys.at(-1) ?? -1) + 1]);
  const add = { type: "button", "aria-label": `Add to ${revealed(label)}`, onClick } as const;
  return [
    h("input", { type: "hidden", name: path, value: keys.join() }),
    rows,
    keys.length < most && h(Buttons, null, h("button", add, "Add")),
  ];
}
