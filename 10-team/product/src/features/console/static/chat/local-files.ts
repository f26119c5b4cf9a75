// The contents of attached files, kept in IndexedDB until the server has them.
import { newId, storageKey } from "../lib/index.ts";

export interface LocalFile {
  id: string;
  name: string;
  bytes: number;
}

const STORE = "files";
/** What the browser would not store. It lasts only as long as this page does. */
const overflow = new Map<string, ArrayBuffer>();

/** Copies the file, which may change or go before it is sent. Throws if it cannot be read. */
export async function keepFile(file: File): Promise<LocalFile> {
  const id = newId();
  const contents = await file.arrayBuffer();
  await inStore("readwrite", (store) => store.put(contents, id)).catch(() =>
    overflow.set(id, contents),
  );
  return { id, name: file.name, bytes: contents.byteLength };
}

/** Undefined if the browser has lost it. */
export async function contentsOf({ id }: LocalFile): Promise<ArrayBuffer | undefined> {
  return (
    overflow.get(id) ?? (await inStore("readonly", (store) => store.get(id)).catch(() => undefined))
  );
}

export function forgetFiles(files: LocalFile[]): void {
  for (const { id } of files) {
    if (!overflow.delete(id)) inStore("readwrite", (store) => store.delete(id)).catch(() => {});
  }
}

/** The database is open only meanwhile, so that signing out can delete it. */
async function inStore<Result>(
  mode: IDBTransactionMode,
  ask: (store: IDBObjectStore) => IDBRequest<Result>,
): Promise<Result> {
  const opening = indexedDB.open(storageKey("chat"));
  opening.onupgradeneeded = () => opening.result.createObjectStore(STORE);
  await new Promise((resolve, reject) => {
    opening.onsuccess = resolve;
    opening.onerror = () => reject(opening.error);
  });
  const transaction = opening.result.transaction(STORE, mode);
  const request = ask(transaction.objectStore(STORE));
  // It closes once the transaction is over.
  opening.result.close();
  return await new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
  });
}
