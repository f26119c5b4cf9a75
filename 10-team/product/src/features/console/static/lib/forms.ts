// Forms that show each refusal where it belongs, and buttons that do one thing at a time.
import { type ComponentChildren, createContext, h, type TargetedSubmitEvent } from "preact";
import { useContext, useEffect, useId, useRef, useState } from "preact/hooks";
import { ApiError, messageOf } from "./api.ts";
import { goTo, unsaved } from "./navigation.ts";
import { Problem } from "./parts.ts";
import { toast } from "./toast.ts";

export type Values = Record<string, string>;

const Refusals = createContext<ApiError["fields"]>([]);

/** For `submit` to throw, so that the message is shown at that field. */
export function refusal(name: string, message: string): ApiError {
  return new ApiError(message, 422, [{ name, message }]);
}

/** Runs one piece of work at a time. A second tap that comes before the next drawing is ignored too. */
function useBusy() {
  const [isBusy, setBusy] = useState(false);
  const running = useRef(false);
  async function run(work: () => unknown, failed: (error: unknown) => void): Promise<void> {
    if (running.current) return;
    running.current = true;
    setBusy(true);
    try {
      await work();
    } catch (error) {
      failed(error);
    }
    running.current = false;
    setBusy(false);
  }
  // Not `disabled`, which would take the focus from someone at a keyboard.
  return { run, busy: { "aria-busy": isBusy || undefined } };
}

interface FormProps {
  /** Is given the fields by name, with the name and value of the button that was pressed. */
  submit(values: Values): unknown;
  /** Its edits are not left behind without asking, until `submit` has succeeded. */
  guarded?: boolean;
  /** They come last, below a refusal that belongs to no field. */
  buttons?: ComponentChildren;
  children?: ComponentChildren;
}

export function Form({ submit, guarded, buttons, children }: FormProps) {
  const { run, busy } = useBusy();
  const [refused, setRefused] = useState<{ fields: ApiError["fields"]; message?: string }>();
  const [isEdited, setEdited] = useState(false);
  const self = useRef(null);
  useEffect(() => () => void unsaved.delete(self), []);

  function markEdited(edited: boolean): void {
    if (edited) unsaved.add(self);
    else unsaved.delete(self);
    setEdited(edited);
  }

  function onSubmit(event: TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    const form = event.currentTarget;
    const entries = [...new FormData(form, event.submitter)].map(([name, value]) => [
      name,
      String(value),
    ]);
    async function work(): Promise<void> {
      setRefused(undefined);
      await submit(Object.fromEntries(entries));
      markEdited(false);
    }
    void run(work, (error) => {
      const named = error instanceof ApiError ? error.fields : [];
      const fields = named.filter(({ name }) => form.elements.namedItem(name));
      setRefused({ fields, message: fields.length > 0 ? undefined : messageOf(error) });
      const first = form.elements.namedItem(fields[0]?.name ?? "");
      if (first instanceof HTMLElement) first.focus();
    });
  }

  return h(
    "form",
    {
      onSubmit,
      onInput: () => guarded && markEdited(true),
      class: isEdited ? "unsaved" : undefined,
      ...busy,
    },
    h(Refusals.Provider, { value: refused?.fields ?? [] }, children),
    refused?.message && h(Problem, null, refused.message),
    buttons,
  );
}

export interface FieldProps {
  label: string;
  name?: string;
  /** The first value. What the person has typed stays when the field is drawn again. */
  value?: string | null;
  hint?: ComponentChildren;
  /** Makes it a text area. */
  rows?: number;
  /** Makes it a menu. Each is a value and its label. */
  options?: [string, string][];
  type?: "text" | "password" | "number" | "date" | "time" | "datetime-local" | "email" | "url";
  required?: boolean;
  /** It holds no prose, so a phone must not correct it. */
  verbatim?: boolean;
  onValue?(value: string): void;
  /** More attributes for the control. */
  attributes?: Record<string, string | number | boolean | undefined>;
}

export const VERBATIM = { autocapitalize: "off", autocomplete: "off", spellcheck: false } as const;

export function Field(props: FieldProps) {
  const { label, name, hint, rows, options, type, required, verbatim, onValue, attributes } = props;
  const id = useId();
  const [first] = useState(props.value ?? "");
  const refused = useContext(Refusals).find((each) => each.name === name);
  const common = {
    id,
    name,
    required,
    "aria-describedby": `${id}-notes`,
    "aria-invalid": refused && true,
    onInput: ({ currentTarget }: Event) => onValue?.(Object(currentTarget).value),
    ...(verbatim && VERBATIM),
    ...attributes,
  };
  const choices = options?.map(([value, text]) =>
    h("option", { key: value, value, defaultSelected: value === first }, text),
  );
  const tag: string = rows ? "textarea" : "input";
  return h(
    "div",
    { class: "field" },
    h("label", { for: id }, label),
    choices ? h("select", common, choices) : h(tag, { ...common, rows, type, defaultValue: first }),
    h(
      "div",
      { id: `${id}-notes`, class: "notes" },
      refused && h(Problem, null, asSentence(label, refused.message)),
      hint,
    ),
  );
}

/** The API words many refusals to follow a field's name, as in "may not be empty". */
function asSentence(label: string, message: string): string {
  return /^(may|must|is|has|needs|cannot) /.test(message) ? `${label} ${message}` : message;
}

interface ActionProps {
  run(): unknown;
  class?: string;
  /** For a screen reader, where the text alone does not say what the button acts on. */
  label?: string;
  children?: ComponentChildren;
}

/** A button that says so if its work fails. */
export function Action({ run: work, label, children, ...rest }: ActionProps) {
  const { run, busy } = useBusy();
  const onClick = () => run(work, (error) => toast(messageOf(error), "bad"));
  return h("button", { type: "button", onClick, "aria-label": label, ...rest, ...busy }, children);
}

/** Puts what is asked for in the address, as `q`, so that Back returns to the results. */
export function SearchBox({
  label,
  view,
  value,
}: {
  label: string;
  view: string;
  value?: string | null;
}) {
  const submit = ({ q = "" }: Values) =>
    goTo(q.trim() ? `#/${view}?${new URLSearchParams({ q })}` : `#/${view}`);
  const input = { type: "search", name: "q", "aria-label": label, placeholder: label } as const;
  const box = h("input", { ...input, key: value, defaultValue: value ?? "" });
  return h("search", null, h(Form, { submit, buttons: h("button", null, "Search") }, box));
}
