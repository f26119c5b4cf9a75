// Keeps the token. While there is none, the frame shows the sign-in form and every request waits.
import { shared } from "./shared.ts";

const KEY = "brine-token";
/** What a header can hold. */
const TOKEN = /^[ -~]+$/;

export const account = shared<{ token?: string; wasRefused?: boolean }>({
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

export function refuseToken(used: string): void {
  if (used === account.get().token) account.set({ wasRefused: true });
}

/** Returns false if the server does not take the token. Throws if the server cannot be reached. */
export async function signIn(token: string): Promise<boolean> {
  if (!TOKEN.test(token)) return false;
  const headers = { authorization: `Bearer ${token}` };
  if ((await fetch("console/settings", { headers })).status === 401) return false;
  localStorage.setItem(KEY, token);
  account.set({ token });
  return true;
}

export function signOut(): void {
  localStorage.removeItem(KEY);
  sessionStorage.clear();
  location.reload();
}

/** A link's token is tried before it is kept, so that an old link signs nobody out. */
export async function signInFromAddress(previousHash = ""): Promise<void> {
  const given = /^#token=(.*)/.exec(location.hash)?.[1];
  if (given === undefined) return;
  history.replaceState(null, "", location.pathname + previousHash);
  const isSignedIn = await signIn(given).catch(() => false);
  if (!isSignedIn && !account.get().token) account.set({ wasRefused: true });
}

addEventListener("hashchange", ({ oldURL }) => signInFromAddress(new URL(oldURL).hash));
// Another tab has signed in or out.
addEventListener("storage", ({ key, newValue }) => {
  if (key !== KEY) return;
  if (newValue) account.set({ token: newValue });
  else location.reload();
});
