// Keeps the token. While there is none, the frame shows the sign-in form and every request waits.
import { unsaved } from "./navigation.ts";
import { shared } from "./shared.ts";
import { clearStorage, storageKey, unsent } from "./storage.ts";

const KEY = storageKey("token");

export const account = shared<{ token?: string; problem?: string }>({
  token: localStorage.getItem(KEY) ?? undefined,
});

/** Waits until there is one. */
export async function currentToken(): Promise<string> {
  while (true) {
    const { token } = account.get();
    if (token) return token;
    const changed = Promise.withResolvers<void>();
    const unwatch = account.watch(changed.resolve);
    await changed.promise;
    unwatch();
  }
}

export function keepToken(token: string): void {
  localStorage.setItem(KEY, token);
  account.set({ token });
}

export function refuseToken(used: string): void {
  if (used === account.get().token) account.set({ problem: "The token has changed." });
}

/** Asks first, if anything would be lost. */
export function signOut(): void {
  const losses = [...unsent].flatMap((check) => check() ?? []);
  if (unsaved.size > 0) losses.push("Your changes have not been saved.");
  if (losses.length > 0 && !confirm(`${losses.join(" ")} Sign out, and lose that?`)) return;
  forget();
}

function forget(): void {
  unsaved.clear();
  unsent.clear();
  clearStorage();
  account.set({});
  // The address may hold what was searched for.
  history.replaceState(null, "", location.pathname);
  location.reload();
}

// Another tab has signed in or out.
addEventListener("storage", ({ key, newValue }) => {
  if (key !== KEY) return;
  if (newValue) account.set({ token: newValue });
  else forget();
});
// Back may bring a page out of the browser's memory, which has missed that event.
addEventListener("pageshow", ({ persisted }) => {
  if (persisted && !localStorage.getItem(KEY)) forget();
});
