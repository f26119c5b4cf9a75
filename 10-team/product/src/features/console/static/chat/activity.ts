// The line above the box: the turn that is under way, or the trouble with the connection.
import { Action, h, useEffect, useState } from "../lib/index.ts";
import { focusBox } from "./composer.ts";
import { link } from "./connection.ts";
import { missedPress, press } from "./press.ts";
import { isWaiting, record, serverNow, status } from "./record.ts";

function stopTurn(): Promise<boolean> {
  focusBox();
  return press("Stop", "/stop turn");
}

export function Activity() {
  const { state, cause } = link.use();
  const missed = missedPress.use();
  const hasWaiting = record.use()?.items.some(isWaiting);
  const known = status.use();
  const lost = state === "down" && `Reconnecting… ${cause ?? "The server cannot be reached."}`;
  const trouble = lost || (!known && "Connecting…");
  // During an outage, nobody knows what the turn is doing.
  const turn = known?.turn;
  const step =
    turn &&
    !lost &&
    h("p", { class: "step" }, h("span", null, turn.step), h(Elapsed, { since: turn.since }));
  return h(
    "div",
    { class: "activity" },
    h(
      "div",
      { class: "status", role: "status" },
      trouble && h("p", null, trouble),
      missed && h("p", null, missed),
    ),
    step,
    (turn || hasWaiting) && h(Action, { run: stopTurn }, "Stop"),
  );
}

function Elapsed({ since }: { since: string }) {
  const [, tick] = useState({});
  useEffect(() => {
    const timer = setInterval(() => tick({}), 1000);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.floor((serverNow() - Date.parse(since)) / 1000));
  const minutes = Math.floor(seconds / 60);
  return h(
    "span",
    { role: "timer" },
    minutes > 0 ? `${minutes} min ${seconds % 60} s` : `${seconds} s`,
  );
}
