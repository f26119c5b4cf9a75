// Says for a moment that something has been done, or has failed.
import { h } from "preact";
import { shared } from "./shared.ts";

const shown = shared<{ text: string; tone?: "bad" } | undefined>(undefined);

export function toast(text: string, tone?: "bad"): void {
  const mine = { text, tone };
  shown.set(mine);
  setTimeout(() => shown.get() === mine && shown.set(undefined), tone ? 8000 : 3000);
}

/** The region is always there, since a screen reader speaks only a change to one that it knows. */
export function Toasts() {
  const { text, tone = "" } = shown.use() ?? {};
  return h("div", { role: "status" }, text && h("p", { class: `toast ${tone}` }, text));
}
