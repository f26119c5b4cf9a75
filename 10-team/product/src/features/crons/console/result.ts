// One run of a job: when it was, how it ended, and all that it said.
import { Badge, h, Markdown, type Tone, useState } from "brine/console";
import type { RunCard, RunStatus } from "../shapes.ts";
import { dayAndTime } from "./times.ts";

const STATUSES: Record<RunStatus, [label: string, tone?: Tone]> = {
  ok: ["Done", "good"],
  silent: ["Nothing to report"],
  failed: ["Failed", "bad"],
  late: ["Late", "bad"],
  refused: ["Not approved", "bad"],
  waiting: ["Waiting", "warm"],
  stopped: ["Stopped"],
  skipped: ["Skipped"],
};
const SHORT = { length: 300, lines: 6 };

interface ResultProps {
  run: RunCard;
  /** A reminder's own text, which its card shows already. */
  message?: string;
  startsOpen?: boolean;
}

export function Result({ run, message, startsOpen }: ResultProps) {
  const { time, status, text, session } = run;
  const [label, tone] = STATUSES[status];
  const isSent = status === "ok" && message !== undefined;
  const href = session && `#/sessions/${encodeURIComponent(session)}`;
  return h(
    "div",
    { class: "run" },
    h(
      "p",
      null,
      h("time", { dateTime: time }, dayAndTime(time)),
      h(Badge, { tone }, isSent ? "Sent" : label),
      href && h("a", { href }, "Open its session"),
    ),
    status !== "silent" &&
      text !== "" &&
      text !== message &&
      h(LongText, { text, isMarkdown: true, startsOpen }),
  );
}

interface LongTextProps {
  text: string;
  isMarkdown?: boolean;
  startsOpen?: boolean;
}

/** A long one is folded, so that a list stays easy to scan. */
export function LongText({ text, isMarkdown, startsOpen = false }: LongTextProps) {
  const [isOpen, setOpen] = useState(startsOpen);
  const isLong = text.length > SHORT.length || text.split("\n").length > SHORT.lines;
  const content = isMarkdown ? h(Markdown, { text }) : h("p", { class: "verbatim" }, text);
  const toggle = {
    type: "button",
    "aria-expanded": isOpen,
    onClick: () => setOpen(!isOpen),
  } as const;
  return [
    h("div", { class: `job-text ${isLong && !isOpen ? "folded" : ""}` }, content),
    isLong && h("button", { ...toggle, class: "unfold" }, isOpen ? "Show less" : "Show all"),
  ];
}
