// A request for consent, or a question: whole, with the ways to answer it or with how it ended.
import type { ApprovalItem, Choice } from "../../../../http/record.ts";
import {
  Action,
  Badge,
  Buttons,
  Field,
  h,
  Muted,
  revealed,
  type Tone,
  useEffect,
  useState,
} from "../lib/index.ts";
import { press } from "./press.ts";
import { pause } from "./transfer.ts";

/** A card may appear under a finger that was meant for something else. */
const UNARMED_MS = 500;
/** The outcome follows the answer by a moment, and a second tap must not answer again. */
const SETTLING_MS = 2000;
const STATES: Record<ApprovalItem["state"], [string, Tone?]> = {
  pending: ["Waiting for you", "warm"],
  approved: ["Approved", "good"],
  rejected: ["Rejected", "bad"],
  answered: ["Answered", "good"],
  expired: ["Expired"],
  withdrawn: ["Withdrawn"],
};
/** After /approve, these words are not a comment: they choose how long the approval lasts. */
const SCOPE = /^(once|chat|always)$/i;

/** Words that are typed and not yet sent, by request. They stay while another view is open. */
const typed = new Map<string, string>();

export function Approval({ item }: { item: ApprovalItem }) {
  const { request, title, about, body, state, outcome } = item;
  const [label, tone] = STATES[state];
  const unsent = state !== "pending" && typed.get(request);
  return h(
    "article",
    { class: "card approval", "aria-label": revealed(title), tabIndex: -1 },
    h("header", null, h("h2", null, revealed(title)), h(Badge, { tone }, label)),
    about && h(Muted, null, revealed(about)),
    body && h("pre", null, revealed(body)),
    state === "pending"
      ? h(Answers, { item })
      : outcome && h("p", { class: "outcome verbatim" }, revealed(outcome)),
    unsent &&
      !outcome?.includes(unsent) &&
      h("p", { class: "muted verbatim" }, `You had typed: ${unsent}`),
  );
}

function Answers({ item: { request, buttons, words } }: { item: ApprovalItem }) {
  const [isCommenting, setCommenting] = useState(typed.has(request));
  const [isBusy, setBusy] = useState(true);
  useEffect(() => void setTimeout(() => setBusy(false), UNARMED_MS), []);

  async function choose({ label, line }: Choice, hasWords = false): Promise<void> {
    // The buttons are about to go, and would take the focus with them.
    document.activeElement?.closest<HTMLElement>(".approval")?.focus({ preventScroll: true });
    setBusy(true);
    try {
      if (!(await press(label, line))) return;
      if (hasWords) typed.delete(request);
      await pause(SETTLING_MS);
    } finally {
      setBusy(false);
    }
  }

  function withWords(label: string, command: string, whenBlank?: string) {
    async function run(): Promise<void> {
      const text = typed.get(request) ?? "";
      if (!text && whenBlank) throw new Error(whenBlank);
      const said = command === "approve" && SCOPE.test(text) ? `"${text}"` : text;
      await choose({ label, line: `/${command} ${request} ${said}`.trim() }, true);
    }
    return h(Action, { run, class: toneOf(`/${command} ${request}`) }, label);
  }

  function toneOf(line: string): string | undefined {
    if (line === `/reject ${request}`) return "danger";
    return line === `/approve ${request}` || line === `/answer ${request}` ? "main" : undefined;
  }

  function box(label: string) {
    const onValue = (value: string) => typed.set(request, value.trim());
    return h(Field, { label, rows: 2, value: typed.get(request), onValue });
  }

  function stopCommenting(): void {
    typed.delete(request);
    setCommenting(false);
  }

  const choices = buttons.map((choice) =>
    h(Action, { run: () => choose(choice), class: toneOf(choice.line) }, revealed(choice.label)),
  );
  const group = (...children: Parameters<typeof h>[2][]) =>
    h("fieldset", { disabled: isBusy }, ...children);

  if (words === "answer") {
    const answer = withWords("Answer", "answer", "Write your answer first.");
    return group(h(Buttons, null, choices), box("Your answer"), h(Buttons, null, answer));
  }
  if (words === "comment" && isCommenting) {
    const ways = [
      withWords("Approve", "approve"),
      withWords("Revise", "revise", "Say what to change."),
      withWords("Reject", "reject"),
      h(Action, { run: stopCommenting, class: "quiet" }, "No comment"),
    ];
    return group(box("Comment, or what to change"), h(Buttons, null, ways));
  }
  const comment =
    words && h(Action, { run: () => setCommenting(true), class: "quiet" }, "Comment or revise");
  const elsewhere = h("a", { class: "button", href: "#/approvals" }, "Answer it in Approvals");
  return group(h(Buttons, null, choices, comment, !words && choices.length === 0 && elsewhere));
}
