// What has become of a request: its state, its answer, and the result of an approved call.
import {
  api,
  Badge,
  dotted,
  h,
  Muted,
  revealed,
  type Tone,
  useLoad,
  useState,
  when,
  whenLoaded,
} from "brine/console";
import type { CallOutput, Card, CardState } from "../shapes.ts";
import { cardPathOf } from "./paths.ts";

type Label = [text: string, tone?: Tone];

const STATES: Record<CardState, Label> = {
  pending: ["Waiting", "warm"],
  approved: ["Approved", "good"],
  rejected: ["Rejected", "bad"],
  revised: ["Sent back", "warm"],
  answered: ["Answered", "good"],
  read: ["Read"],
  expired: ["Expired", "warm"],
  withdrawn: ["Withdrawn"],
  cancelled: ["Cancelled"],
  conflict: ["In conflict", "bad"],
};
const CALLS: Record<NonNullable<Card["call"]>, Label> = {
  queued: ["It is about to run."],
  running: ["It is running."],
  ok: ["It ran.", "good"],
  failed: ["It failed.", "bad"],
  stopped: ["It was stopped, and may have partly run.", "warm"],
  unknown: ["The server went down during the call. It may have run.", "warm"],
};

export const isUnderWay = ({ call }: Card) => call === "queued" || call === "running";

export function StateBadge({ card: { state, priority } }: { card: Card }) {
  const isPressing = state === "pending" && ["high", "urgent"].includes(priority);
  const [text, tone]: Label = isPressing ? [priority, "bad"] : STATES[state];
  return h(Badge, { tone }, text);
}

export function Outcome({ card }: { card: Card }) {
  const { state, remark, answer, call, session } = card;
  const lines = answer?.values.map(([label, value]) => `${label}: ${value}`) ?? [];
  const cameToNothing = state === "expired" || state === "withdrawn";
  const by =
    answer && `Answered by ${revealed(answer.by)}`.replace(/by console$/, "in the console");
  const href = session && `#/sessions/${encodeURIComponent(session)}`;
  return [
    lines.length > 0 && h("blockquote", { class: "verbatim" }, revealed(lines.join("\n"))),
    (remark || cameToNothing) && h("p", null, remark, cameToNothing && " Nothing was done."),
    call && h("p", { class: `call-state ${CALLS[call][1] ?? ""}` }, CALLS[call][0]),
    call && call !== "unknown" && !isUnderWay(card) && h(Output, { id: card.id }),
    answer && h(Muted, null, dotted(by, when(answer.time))),
    href && h("p", { class: "muted" }, h("a", { href }, "Open the session that asked")),
  ];
}

function Output({ id }: { id: string }) {
  const [isOpen, setOpen] = useState(false);
  const onToggle = ({ currentTarget }: { currentTarget: HTMLDetailsElement }) =>
    setOpen(currentTarget.open);
  return h("details", { onToggle }, h("summary", null, "Result"), isOpen && h(OutputText, { id }));
}

function OutputText({ id }: { id: string }) {
  const loaded = useLoad(id, () => api.get<CallOutput>(`${cardPathOf(id)}/output`));
  return whenLoaded(loaded, ({ text }) => {
    if (text === null)
      return h(Muted, null, "No session holds the result. It may have been deleted.");
    return text.trim() ? h("pre", null, revealed(text)) : h(Muted, null, "It gave no output.");
  });
}
