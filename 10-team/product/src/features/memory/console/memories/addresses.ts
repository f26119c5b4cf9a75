// Where a memory file is, in the API and in the console, and how it is named.
import { dotted } from "brine/console";
import type { FilePlace, Whose } from "../../shapes.ts";

export const BACK = { href: "#/memories", label: "Memories" };

export const routeOf = (path: string) =>
  `memories/${path.split("/").map(encodeURIComponent).join("/")}`;
export const pageOf = (path: string) => `#/${routeOf(path)}`;

export function whoseText(whose: Whose | null): string {
  return whose ? `${whose.agent}’s memory of ${whose.name}` : "In no agent’s memory";
}

export const placeText = ({ whose, title }: FilePlace) => dotted(whoseText(whose), title);
