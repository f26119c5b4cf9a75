// The form for each type of response. One that is not known here is answered in JSON.
import { buttons, element } from "../lib/dom.js";
import { editor, field, refusal, VERBATIM } from "../lib/forms.js";
import { revealed } from "../lib/words.js";

const TYPES = new Map([
  ["pickle_response_approval", decision],
  ["pickle_response_ack", acknowledgement],
  ["brine_response_answer", words],
]);
/** The server fills these in. Its own list, which a browser cannot import, is in standard-types.ts. */
const ENVELOPE = [
  "type",
  "types",
  "id",
  "request",
  "responded_at",
  "responder",
  "attachment_paths",
];

export function answerForm(request, respond, answered) {
  const { controls, payload } = (TYPES.get(request.response_type) ?? json)(request);
  async function submit(values, pressed) {
    const settled = await respond(payload(values, pressed.value));
    node.classList.remove("unsaved");
    answered(settled);
  }
  const node = editor(submit, controls);
  return node;
}

const button = (label, value, tone) => element("button", { value, class: tone }, label);

// Words go in a text area, since Enter in an input would press the first button, and approve.
function decision({ metadata }) {
  const scopes = new Map(Object.entries((metadata?.brine_gate && metadata.scopes) || {}));
  return {
    controls: [
      field("Comment", "comment", { rows: 1, placeholder: "Optional, except to revise" }),
      buttons(
        button("Approve", "approve", "main"),
        button("Revise", "revise"),
        button("Reject", "reject", "danger"),
        [...scopes].map(([scope, label]) => button(revealed(String(label)), scope)),
      ),
    ],
    payload({ comment }, pressed) {
      if (pressed === "revise" && !comment.trim()) throw refusal("comment", "Say what to change.");
      const chosen = scopes.has(pressed) ? { decision: "approve", scope: pressed } : {};
      return { decision: pressed, ...chosen, comment: comment.trim() || undefined };
    },
  };
}

function acknowledgement() {
  return { controls: buttons(button("Mark as read", "", "main")), payload: () => ({}) };
}

function words({ metadata }) {
  const choices = Array.isArray(metadata?.choices) ? metadata.choices.map(String) : [];
  return {
    controls: [
      choices.length > 0 && buttons(choices.map((choice) => button(revealed(choice), choice))),
      field("Your answer", "answer", { rows: 2 }),
      buttons(button("Answer", "", "main")),
    ],
    payload({ answer }, choice) {
      if (!choice && !answer.trim()) throw refusal("answer", "Write your answer first.");
      return { answer: choice || answer.trim() };
    },
  };
}

function rulesOf(definition) {
  const inWords = ([rule, value]) => `${rule}: ${JSON.stringify(value).replaceAll('"', "")}`;
  return Object.entries(definition).map(inWords).join(", ");
}

function json({ response_type, response_type_definition: type }) {
  const schema = type?.schema?.value;
  const own = Object.entries(schema?.properties ?? type?.fields ?? {}).filter(
    ([name]) => !ENVELOPE.includes(name),
  );
  const needed = own.filter(
    ([name, each]) => each.required === true || schema?.required?.includes(name),
  );
  const value = JSON.stringify(Object.fromEntries(needed.map(([name]) => [name, null])), null, 2);
  const hint = own.map(([name, each]) =>
    element("div", element("code", name), ` ${rulesOf(each)}`),
  );
  return {
    controls: [
      field(`Answer in JSON (${response_type})`, "json", {
        rows: 4,
        class: "code",
        value,
        hint,
        ...VERBATIM,
      }),
      buttons(button("Answer", "", "main")),
    ],
    payload(values) {
      try {
        return JSON.parse(values.json);
      } catch (error) {
        throw refusal("json", `That is not JSON. ${error.message}`);
      }
    },
  };
}
