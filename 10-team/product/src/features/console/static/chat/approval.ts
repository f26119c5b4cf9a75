// A request for consent, or a question: whole, with the ways to answer it or with how it ended.
import type { ComponentChildren } from "preact";
import type { ApprovalItem, Choice } from "../../../../http/record.ts";
import {
  Action,
  Badge,
  Buttons,
  CommandText,
  Field,
  h,
  Muted,
  revealed,
  type Tone,
  useEffect,
  useRef,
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
/** After a yes, these words are not a comment: they choose how long the approval lasts. */
const SCOPE = /^(once|chat|always)$/i;

/** Words that are typed and not yet sent, by request. They stay while another view is open. */
const typed = new Map<string, string>();

export function Approval({ item }: { item: ApprovalItem }) {
  const { request, href, title, about, body, state, outcome = "" } = item;
  const [label, tone] = STATES[state];
  const addsToLabel = outcome !== "" && outcome !== `${label}.`;
  const unsent = state !== "pending" && typed.get(request);
  return h(
    "article",
    { class: "card approval", "aria-label": revealed(title), tabIndex: -1 },
    h("header", null, h("h2", null, revealed(title)), h(Badge, { tone }, label)),
    h(Muted, null, about && `${revealed(about)} `, h("a", { href }, "Details")),
    body && h(CommandText, { text: revealed(body) }),
    state === "pending"
      ? h(Answers, { item })
      : addsToLabel && h("p", { class: "outcome verbatim" }, revealed(outcome)),
    unsent &&
      !outcome.includes(unsent) &&
      h("p", { class: "muted verbatim" }, `You had typed: ${unsent}`),
  );
}

function Answers({ item }: { item: ApprovalItem }) {
  const { request, href, buttons, words, withWords = [] } = item;
  const [isCommenting, setCommenting] = useState(typed.has(request));
  const [isBusy, setBusy] = useState(true);
  useEffect(() => void setTimeout(() => setBusy(false), UNARMED_MS), []);
  const node = useRef<HTMLFieldSetElement>(null);
  useEffect(() => {
    if (isCommenting) node.current?.querySelector("textarea")?.focus();
  }, [isCommenting]);
  // A decision's first two buttons are yes and no, and a comment may go with either.
  const [yes, no] = words === "comment" ? buttons : [];

  async function choose({ label, line }: Choice, text?: string): Promise<void> {
    // The buttons are about to go, and would take the focus with them.
    document.activeElement?.closest<HTMLElement>(".approval")?.focus({ preventScroll: true });
    setBusy(true);
    try {
      if (!(await press(label, text ? `${line} ${text}` : line))) return;
      if (text) typed.delete(request);
      await pause(SETTLING_MS);
    } finally {
      setBusy(false);
    }
  }

  function chooseWithWords(choice: Choice): Promise<void> {
    const text = typed.get(request) ?? "";
    if (!text && withWords.includes(choice)) {
      throw new Error(yes ? "Say what to change." : "Write your answer first.");
    }
    return choose(choice, choice === yes && SCOPE.test(text) ? `"${text}"` : text);
  }

  function buttonFor(choice: Choice, run: (choice: Choice) => unknown) {
    const isMain = choice === (yes ?? withWords[0]);
    const tone = isMain ? "main" : choice === no ? "danger" : undefined;
    return h(Action, { run: () => run(choice), class: tone }, revealed(choice.label));
  }

  function box(label: string) {
    const onValue = (value: string) => typed.set(request, value.trim());
    return h(Field, { label, rows: 2, value: typed.get(request), onValue });
  }

  function stopCommenting(): void {
    typed.delete(request);
    setCommenting(false);
  }

  const group = (...children: ComponentChildren[]) =>
    h("fieldset", { ref: node, disabled: isBusy }, ...children);
  const plain = buttons.map((choice) => buttonFor(choice, choose));
  const worded = [yes, no, ...withWords].map(
    (choice) => choice && buttonFor(choice, chooseWithWords),
  );

  if (words === "answer")
    return group(h(Buttons, null, plain), box("Your answer"), h(Buttons, null, worded));
  if (isCommenting) {
    const cancel = h(Action, { run: stopCommenting, class: "quiet" }, "No comment");
    return group(box("Comment, or what to change"), h(Buttons, null, worded, cancel));
  }
  if (buttons.length === 0) {
    return h(Buttons, null, h("a", { class: "button main", href }, "Open its form"));
  }
  const comment = h(
    Action,
    { run: () => setCommenting(true), class: "quiet" },
    "Comment or revise",
  );
  return group(h(Buttons, null, plain, yes && comment));
}
