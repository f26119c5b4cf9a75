// What is in the box: the message that is being written. It outlives the tab, and all tabs share it.
import { revealed, shared } from "../lib/index.ts";
import { pastLimit } from "./limits.ts";
import { readLocal, removeLocal, watchLocal, writeLocal } from "./local.ts";
import { forgetFiles, keepFile, type LocalFile } from "./local-files.ts";
import { isRecorded, record } from "./record.ts";

export interface Written {
  text: string;
  files: LocalFile[];
}

interface Box extends Written {
  /** Why something came back to the box, or could not go in or out. */
  problem?: string;
  /** Messages that came back from the outbox. The server may have got one all the same. */
  returned: (Written & { id: string })[];
}

const NAME = "chat-box";
const EMPTY: Box = { text: "", files: [], returned: [] };

export const box = shared(readLocal<Box>(NAME) ?? EMPTY);
watchLocal(NAME, () => box.set(readLocal<Box>(NAME) ?? EMPTY));

export function changeBox(change: Partial<Box>): void {
  const next = { ...box.get(), ...change };
  writeLocal(NAME, next);
  box.set(next);
}

export function emptyBox(): void {
  removeLocal(NAME);
  box.set(EMPTY);
}

/** What comes back goes before what has been typed since, and after what came back earlier. */
export function putBack(message: Written & { id?: string }, problem?: string): void {
  const { text, files, returned } = box.get();
  const earlier = paragraphs(returned.map((each) => each.text));
  const before = text === earlier || text.startsWith(`${earlier}\n\n`) ? earlier : "";
  const since = before ? text.slice(before.length + 2) : text;
  changeBox({
    text: paragraphs([before, message.text, since]),
    files: [...files, ...message.files],
    returned: message.id ? [...returned, { ...message, id: message.id }] : returned,
    problem,
  });
}

const paragraphs = (texts: string[]) => texts.filter(Boolean).join("\n\n");

/** If the box holds just a message that came back, its id. Sending under that id cannot double it. */
export function returnedId(): string | undefined {
  const { text, files, returned } = box.get();
  const ids = (list: LocalFile[]) => list.map(({ id }) => id).join();
  return returned.find((each) => each.text === text.trim() && ids(each.files) === ids(files))?.id;
}

record.watch(() => {
  const { files, returned } = box.get();
  const arrived = returned.find(({ id }) => isRecorded(id));
  if (!arrived) return;
  if (returnedId() === arrived.id) {
    forgetFiles(files);
    emptyBox();
  }
  changeBox({
    returned: returned.filter((each) => each !== arrived),
    problem: "The message that came back to the box had already reached the server.",
  });
});

/** Settles once every file that was chosen is in the box. It gives false if one was refused. */
export let attaching: Promise<boolean> | undefined;

export function attach(files: File[]): void {
  const mine = addFiles(files, attaching).finally(() => {
    if (attaching === mine) attaching = undefined;
  });
  attaching = mine;
}

async function addFiles(files: File[], earlier?: Promise<boolean>): Promise<boolean> {
  const hasEarlier = (await earlier) ?? true;
  const problems: string[] = [];
  for (const file of files) {
    const refusal = await addFile(file);
    if (refusal) problems.push(`${revealed(file.name)} was not attached. ${refusal}`);
  }
  if (hasEarlier || problems.length > 0)
    changeBox({ problem: problems.slice(0, 3).join("\n") || undefined });
  return hasEarlier && problems.length === 0;
}

/** Returns why it was refused, if it was. */
async function addFile(file: File): Promise<string | undefined> {
  const refusal = pastLimit("", [...box.get().files, { name: file.name, bytes: file.size }]);
  if (refusal) return refusal;
  const kept = await keepFile(file).catch(() => undefined);
  if (!kept) return "It cannot be read. If it is a folder, attach the files in it.";
  changeBox({ files: [...box.get().files, kept] });
  return undefined;
}

export function detach(file: LocalFile): void {
  changeBox({ files: box.get().files.filter(({ id }) => id !== file.id), problem: undefined });
  forgetFiles([file]);
}
