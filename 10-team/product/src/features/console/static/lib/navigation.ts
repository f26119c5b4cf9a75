// The address, and the guard that keeps unsaved edits from being left behind without asking.
import { shared } from "./shared.ts";

export const address = shared(location.hash.startsWith("#token=") ? "" : location.hash);
/** The forms that hold unsaved edits. */
export const unsaved = new Set<object>();

export function mayLeave(): boolean {
  if (unsaved.size > 0 && !confirm("Discard what you have not saved?")) return false;
  unsaved.clear();
  return true;
}

/** Goes to an address such as `#/sessions` without asking, as after a save. */
export function goTo(hash: string): void {
  unsaved.clear();
  location.hash = hash;
}

addEventListener("hashchange", () => {
  if (location.hash === address.get() || location.hash.startsWith("#token=")) return;
  if (mayLeave()) address.set(location.hash);
  else history.pushState(null, "", address.get() || location.pathname);
});
addEventListener("beforeunload", (event) => unsaved.size > 0 && event.preventDefault());
