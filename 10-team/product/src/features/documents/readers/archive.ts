// Opens the ZIP archive that an office file is, and walks the XML in it.
import { posix } from "node:path";
import AdmZip from "adm-zip";
import { Parser } from "htmlparser2";
import { MIB, tooLarge } from "../../../lib/text.ts";
import { decodeStream } from "../../../lib/text-file.ts";
import { DAMAGED, LOCKED, Refusal } from "../job.ts";

const MOST_UNPACKED = 256 * MIB;
const CHUNK_BYTES = 64 * 1024;

export type Attributes = Record<string, string | undefined>;

/** Tags and attributes are named without their prefix, which each program chooses for itself. */
export interface Visitor {
  open?(tag: string, attributes: Attributes): void;
  /** `text` is all that came since the last tag opened. */
  close?(tag: string, text: string): void;
}

export type Archive = ReturnType<typeof openArchive>;

export function openArchive(bytes: Buffer) {
  const zip = new AdmZip(bytes, { noSort: true });
  const entries = zip.getEntries();
  if (entries.some(({ header }) => header.encrypted)) throw new Refusal(LOCKED);
  // The library unpacks no more of an entry than it declares, so this bounds a zip bomb.
  if (entries.reduce((sum, { header }) => sum + header.size, 0) > MOST_UNPACKED) {
    throw new Refusal(`is too large. ${tooLarge("Unpacked, it", MOST_UNPACKED)} Split it.`);
  }

  const has = (path: string) => zip.getEntry(path) !== null;

  function read(path: string): Buffer {
    const data = zip.getEntry(path)?.getData();
    if (!data) throw new Refusal(DAMAGED);
    return data;
  }

  /** Holds no tree, so a sheet of a million cells needs little memory. */
  async function walk(path: string, { open, close }: Visitor): Promise<void> {
    let text = "";
    const parser = new Parser(
      {
        onopentag(tag, attributes) {
          text = "";
          for (const name in attributes) attributes[localName(name)] = attributes[name] ?? "";
          open?.(localName(tag), attributes);
        },
        ontext: (more) => (text += more),
        onclosetag: (tag) => close?.(localName(tag), text),
      },
      { xmlMode: true },
    );
    for await (const chunk of decodeStream(chunksOf(read(path)))) parser.write(chunk);
    parser.end();
  }

  /** The parts that a part refers to. `type` is the last word of the relationship's type. */
  async function relationsOf(part: string) {
    const { dir, base } = posix.parse(part);
    const list = posix.join(dir, "_rels", `${base}.rels`);
    const found: { id: string; type: string; path: string }[] = [];
    if (!has(list)) return found;
    await walk(list, {
      open(tag, { Id: id = "", Type = "", Target = "" }) {
        const path = posix.resolve("/", dir, Target).slice(1);
        if (tag === "Relationship") found.push({ id, type: posix.basename(Type), path });
      },
    });
    return found;
  }

  function rewrite(path: string, change: (xml: string) => string): void {
    const xml = read(path).toString();
    const changed = change(xml);
    if (changed !== xml) zip.updateFile(path, Buffer.from(changed));
  }

  return { has, read, walk, relationsOf, rewrite, toBytes: () => zip.toBuffer() };
}

function localName(name: string): string {
  return name.slice(name.indexOf(":") + 1);
}

function chunksOf(bytes: Buffer): Buffer[] {
  const length = Math.ceil(bytes.length / CHUNK_BYTES);
  return Array.from({ length }, (_, at) =>
    bytes.subarray(at * CHUNK_BYTES, (at + 1) * CHUNK_BYTES),
  );
}
