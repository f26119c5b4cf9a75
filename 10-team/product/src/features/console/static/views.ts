// Loads the views that the page lists. Each is loaded and drawn apart, so one that fails harms no other.
import type { ComponentChildren } from "preact";
import { useErrorBoundary } from "preact/hooks";
import { Buttons, h, messageOf, Page, Problem, shared, type View } from "./lib/index.ts";

const USUAL_ORDER = 50;
const WARNING_ICON = "M12 4l9 16H3zm0 6v4m0 3v.01";

type NamedView = View & { name: string; order: number };

/** By name. A feature's view replaces the console's own of the same name. */
const addresses = new Map(
  Array.from(document.querySelectorAll<HTMLLinkElement>("link[data-view]"), ({ href }) => [
    decodeURIComponent(href.replace(/^.*\/|\.\w+$/g, "")),
    href,
  ]),
);

export const hasView = (name: string) => addresses.has(name);

/** Those that have arrived so far, in the navigation's order. */
export const views = shared<NamedView[]>([]);

export function loadViews(): void {
  for (const [name, href] of addresses) void load(name, href);
}

async function load(name: string, href: string): Promise<void> {
  const view = await importView(href).catch((error) => standIn(name, error));
  const all = [...views.get(), { ...view, name, order: view.order ?? USUAL_ORDER }];
  views.set(
    all.sort((one, other) => one.order - other.order || one.name.localeCompare(other.name)),
  );
}

async function importView(href: string): Promise<View> {
  const { default: view } = await import(href);
  if (typeof view?.Page === "function" && view.title) return view;
  throw new Error("Its default export needs a title and a Page.");
}

function standIn(name: string, error: unknown): View {
  console.error(`The view "${name}" could not be loaded.`, error);
  const title = name.charAt(0).toUpperCase() + name.slice(1);
  // Each browser has its own words for an import that did not arrive, but all throw a TypeError.
  const isMissing = error instanceof TypeError && /import/i.test(error.message);
  const cause = isMissing ? "One of its files is missing, or did not arrive." : messageOf(error);
  const Failed = () => h(Failure, { title, what: "could not be loaded", cause });
  return { title, icon: WARNING_ICON, order: 100, Page: Failed };
}

function Failure({ title, what, cause }: { title: string; what: string; cause: string }) {
  return h(
    Page,
    { title, about: `The ${title} view ${what}. The others still work.` },
    h(Problem, null, cause),
    h(Buttons, null, h("button", { onClick: () => location.reload() }, "Reload")),
  );
}

interface BoundaryProps {
  title: string;
  /** Shows nothing in place of what has failed. */
  quiet?: boolean;
  children?: ComponentChildren;
}

/** An error boundary around a part of the view that has this title. */
export function Boundary({ title, quiet, children }: BoundaryProps) {
  const [error] = useErrorBoundary((thrown) => console.error(`The ${title} view failed.`, thrown));
  if (!error) return children;
  return quiet ? null : h(Failure, { title, what: "has failed", cause: messageOf(error) });
}
