// The form for each kind of answer. The button that was pressed comes as the value `pressed`.
import { Buttons, Field, Form, h, Muted, refusal, revealed, type Values } from "brine/console";
import type { ComponentChildren } from "preact";
import type { Question } from "../shapes.ts";
import { inputsFor } from "./form-inputs.ts";
import { objectIn, ROOT } from "./form-values.ts";

export type Payload = Record<string, unknown>;

interface Parts {
  inputs?: ComponentChildren;
  buttons: ComponentChildren;
  payloadOf(values: Values): Payload;
}

interface AnswerFormProps {
  asks: Question;
  respond(payload: Payload): Promise<void>;
  /** Is given the words as they are typed. */
  onWords(words: string): void;
}

export function AnswerForm({ asks, respond, onWords }: AnswerFormProps) {
  const { inputs, buttons, payloadOf } = partsFor(asks, onWords);
  const submit = (values: Values) => respond(payloadOf(values));
  return h(Form, { submit, guarded: true, buttons: h(Buttons, null, buttons) }, inputs);
}

function partsFor(asks: Question, onWords: AnswerFormProps["onWords"]): Parts {
  // A text area, since Enter in an input would press the first button, and approve.
  const words = (label: string, hint?: string) =>
    h(Field, { label, name: "words", rows: 1, hint, onValue: onWords });
  switch (asks.kind) {
    case "decision":
      return decision(new Map(asks.scopes), words("Comment", "Optional, except to revise"));
    case "words":
      return answer(
        asks.choices,
        words(asks.choices.length > 0 ? "Or in your own words" : "Your answer"),
      );
    case "acknowledgement":
      return { buttons: button("Mark as read", "", "main"), payloadOf: () => ({}) };
    case "form":
      return {
        inputs: [
          asks.description && h(Muted, null, revealed(asks.description)),
          inputsFor(asks.fields, ROOT),
        ],
        buttons: button("Answer", "", "main"),
        payloadOf: (values) => objectIn(asks.fields, ROOT, values),
      };
  }
}

function decision(scopes: Map<string, string>, comment: ComponentChildren): Parts {
  return {
    inputs: comment,
    buttons: [
      button("Approve", "approve", "main"),
      button("Revise", "revise"),
      button("Reject", "reject", "danger"),
      [...scopes].map(([scope, label]) => button(revealed(label), `scope:${scope}`)),
    ],
    payloadOf(values) {
      const [decision, scope] = (values.pressed ?? "").split(/:(.*)/);
      const comment = wordsIn(values) || undefined;
      if (decision === "revise" && !comment) throw refusal("words", "Say what to change.");
      return scope ? { decision: "approve", scope, comment } : { decision, comment };
    },
  };
}

function answer(choices: string[], words: ComponentChildren): Parts {
  const offered = choices.map((choice, index) => button(revealed(choice), String(index)));
  return {
    inputs: [offered.length > 0 && h(Buttons, null, offered), words],
    buttons: button("Answer", "", "main"),
    payloadOf(values) {
      const answer = values.pressed ? choices[Number(values.pressed)] : wordsIn(values);
      if (!answer) throw refusal("words", "Write your answer first.");
      return { answer };
    },
  };
}

function button(label: string, value: string, tone?: string) {
  return h("button", { name: "pressed", value, class: tone }, label);
}

function wordsIn({ words = "" }: Values): string {
  return words.replaceAll("\r\n", "\n").trim();
}
