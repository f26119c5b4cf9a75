// Where a memory file is, in the API and in the console, and how it is named.
import { dotted } from "brine/console";
import type { FilePlace, MemoryFile, Whose } from "../../shapes.ts";

export const BACK = { href: "#/memories", label: "Memories" };

export const routeOf = (path: string) =>
  `memories/${path.split("/").map(encodeURIComponent).join("/")}`;
export const pageOf = (path: string) => `#/${routeOf(path)}`;

export function whoseText(whose: Whose | null): string {
  return whose ? `${whose.agent}’s memory of ${whose.name}` : "In no agent’s memory";
}

/** "Food" for `topics/food`, and the date for a daily note. A file in no memory keeps its path. */
export function nameOf({ kind, title }: MemoryFile): string {
  if (kind !== "notes") return title;
  const name = title.replace(/^(topics|daily-notes)\//, "");
  return name.charAt(0).toUpperCase() + name.slice(1);
}

export const placeText = (place: FilePlace) => dotted(whoseText(place.whose), nameOf(place));
