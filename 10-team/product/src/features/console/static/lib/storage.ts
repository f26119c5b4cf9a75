// What the page keeps in the browser. Signing out removes all of it.

/** Two servers that one proxy puts under different paths have one origin, and so one storage. */
const FOLDER = new URL(".", location.href).pathname;
const PREFIX = `${FOLDER === "/" ? "" : FOLDER}brine-`;

/** The name under which to keep something in localStorage, sessionStorage or IndexedDB. */
export const storageKey = (name: string) => PREFIX + name;

/** Each says what signing out would lose, as in "2 messages have not been sent.", if anything. */
export const unsent = new Set<() => string | undefined>();

let isCleared = false;

/** Once this is true, nothing may be stored. */
export const isSigningOut = () => isCleared;

export function clearStorage(): void {
  isCleared = true;
  for (const storage of [localStorage, sessionStorage]) {
    const own = Object.keys(storage).filter((key) => key.startsWith(PREFIX));
    for (const key of own) storage.removeItem(key);
  }
  // This waits for any connection to close, which the reload sees to.
  indexedDB.deleteDatabase(storageKey("chat"));
}

/** A page on plain http has no `crypto.randomUUID`. */
export function newId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
