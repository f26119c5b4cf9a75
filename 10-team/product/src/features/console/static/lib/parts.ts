// The small parts that views are made of. Preact adds a string only as text, never as markup.
import { type ComponentChildren, h } from "preact";

type Children = { children?: ComponentChildren };
export type Tone = "good" | "warm" | "bad";

interface PageProps extends Children {
  title: string;
  about?: ComponentChildren;
  back?: { href: string; label: string };
  actions?: ComponentChildren;
}

export function Page({ title, about, back, actions, children }: PageProps) {
  const heading = h("div", null, h("h1", null, title), about && h(Muted, null, about));
  return h(
    "div",
    { class: "page" },
    back &&
      h("a", { class: "back", href: back.href }, h(Icon, { path: "M14 6l-6 6 6 6" }), back.label),
    h("header", null, heading, actions),
    children,
  );
}

/** From an SVG path, on a grid of 24. */
export function Icon({ path }: { path: string }) {
  return h("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, h("path", { d: path }));
}

export const Muted = ({ children }: Children) => h("p", { class: "muted" }, children);
export const Buttons = ({ children }: Children) => h("div", { class: "buttons" }, children);
export const Problem = ({ children }: Children) =>
  h("p", { class: "problem", role: "alert" }, children);

export function Badge({ tone, children }: Children & { tone?: Tone }) {
  return h("span", { class: `badge ${tone ?? ""}` }, children);
}

/** A number on a link in the navigation. `label` says what is counted, for a screen reader. */
export function Count({ value, label }: { value: number; label: string }) {
  if (value === 0) return null;
  const spoken = h("span", { class: "unseen" }, ` ${label}`);
  return h("span", { class: "count" }, value > 99 ? "99+" : value, spoken);
}

export function Empty({ title, children }: Children & { title: string }) {
  return h("div", { class: "empty" }, h("h2", null, title), h(Muted, null, children));
}

/** One line of a list, which leads somewhere. */
export function LinkRow({ href, title, children }: Children & { href: string; title: string }) {
  return h("a", { class: "row", href }, h("strong", null, title), children);
}

/** Keeping longer texts' words whole would take too many elements. */
const LONGEST_KEPT_WHOLE = 30_000;

/** A command. A browser would break a line after a hyphen, and `-print` would read as two words. */
export function CommandText({ text }: { text: string }) {
  if (text.length > LONGEST_KEPT_WHOLE) return h("pre", null, text);
  const whole = (word: string) =>
    word.includes("-") ? h("span", { class: "whole-word" }, word) : word;
  return h("pre", null, text.split(/(\s+)/).map(whole));
}

interface TableProps {
  label: string;
  headings: ComponentChildren[];
  rows: ComponentChildren[][];
}

export function Table({ label, headings, rows }: TableProps) {
  const line = (tag: "th" | "td", cells: ComponentChildren[]) =>
    h("tr", null, ...cells.map((cell) => h(tag, null, cell)));
  const body = rows.map((cells) => line("td", cells));
  return h(
    "div",
    { class: "table", role: "group", "aria-label": label, tabIndex: 0 },
    h("table", null, h("thead", null, line("th", headings)), h("tbody", null, body)),
  );
}

/** Any address but a web or mail one is left as text. */
export function OutsideLink({ href, children }: Children & { href: string }) {
  if (!/^(https?:\/\/|mailto:)/i.test(href)) return h("span", null, children, ` (${href})`);
  return h("a", { href, title: href, target: "_blank", rel: "noreferrer" }, children);
}
