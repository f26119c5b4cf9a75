// Small values that outlive the tab, and that all tabs share.
import { isSigningOut, storageKey } from "../lib/index.ts";

/** What the browser had no room for. It lasts only as long as this page does. */
const overflow = new Map<string, string>();

export function readLocal<Value>(name: string): Value | undefined {
  const json = overflow.get(name) ?? localStorage.getItem(storageKey(name));
  return json ? JSON.parse(json) : undefined;
}

export function writeLocal(name: string, value: unknown): void {
  if (isSigningOut()) return;
  const json = JSON.stringify(value);
  try {
    localStorage.setItem(storageKey(name), json);
    overflow.delete(name);
  } catch {
    overflow.set(name, json);
  }
}

export function removeLocal(name: string): void {
  overflow.delete(name);
  localStorage.removeItem(storageKey(name));
}

/** Every value whose name starts with `prefix`. */
export function listLocal<Value>(prefix: string): Value[] {
  const stored = Object.keys(localStorage)
    .filter((key) => key.startsWith(storageKey(prefix)))
    .map((key) => prefix + key.slice(storageKey(prefix).length));
  const held = [...overflow.keys()].filter((name) => name.startsWith(prefix));
  return [...new Set([...stored, ...held])].flatMap((name) => readLocal<Value>(name) ?? []);
}

/** Calls `listener` when another tab changes a value whose name starts with `prefix`. */
export function watchLocal(prefix: string, listener: () => void): void {
  addEventListener("storage", ({ key }) => key?.startsWith(storageKey(prefix)) && listener());
}

addEventListener(
  "beforeunload",
  (event) => overflow.size > 0 && !isSigningOut() && event.preventDefault(),
);
