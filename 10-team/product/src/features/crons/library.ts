// Reads and writes the jobs' files. There is no other list, so any process or editor can add a job.
import { existsSync, mkdirSync, readdirSync, rmdirSync, statSync, unlinkSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Folders } from "../../config/folders.ts";
import { replaceFile } from "../../lib/atomic.ts";
import { editDefinition } from "../../lib/edit-definition.ts";
import { describeError } from "../../lib/errors.ts";
import { fileCache } from "../../lib/file-cache.ts";
import { lastGood } from "../../lib/last-good.ts";
import { findEntry, foldersWith } from "../../lib/paths.ts";
import { isLink, realPath } from "../../lib/real-path.ts";
import type { Reading } from "../../lib/settings.ts";
import { MIB, tooLarge } from "../../lib/text.ts";
import { readTextFile } from "../../lib/text-file.ts";
import { heartbeatId, isHeartbeat, parseHeartbeat } from "./heartbeat.ts";
import { type CronJob, parseJob } from "./job.ts";

export type JobLibrary = ReturnType<typeof jobLibrary>;

export function jobLibrary(
  { crons_path, agents_path }: Folders,
  reading: Reading,
  inZone = (job: CronJob) => job,
) {
  const maxBytes = () => reading.maxBytes ?? MIB;
  function reader(parse: typeof parseJob) {
    const read = (file: string) =>
      parse(basename(dirname(file)), readTextFile(file, maxBytes()), file, reading);
    const current = fileCache(read);
    const usable = lastGood(current, reading);
    return { current, read: (file: string) => inZone(usable(file)) };
  }
  const [cronFiles, heartbeatFiles] = [reader(parseJob), reader(parseHeartbeat)];
  const readerFor = (id: string) => (isHeartbeat(id) ? heartbeatFiles : cronFiles);

  /** Every job that can be read, and what is wrong with each of the others. */
  function list() {
    const jobs: CronJob[] = [];
    const broken = new Map<string, string>();
    function add(id: string, read: () => CronJob): void {
      try {
        jobs.push(read());
      } catch (error) {
        broken.set(id, describeError(error));
        reading.warn(`The job "${id}" is left out. ${describeError(error)}`);
      }
    }
    for (const { id, file } of foldersWith(crons_path, "CRON.md", reading.warn)) {
      add(id, () => cronFiles.read(file));
    }
    for (const { id, file } of foldersWith(agents_path, "HEARTBEAT.md")) {
      add(heartbeatId(id), () => heartbeatFiles.read(file));
    }
    return { jobs, broken };
  }

  function fileOf(id: string): string | undefined {
    if (!isHeartbeat(id)) return findEntry(join(crons_path, id), "CRON.md");
    return findEntry(join(agents_path, id.slice(heartbeatId("").length)), "HEARTBEAT.md");
  }

  /** Undefined for a job that is gone, or broken. */
  function get(id: string): CronJob | undefined {
    try {
      return readerFor(id).read(fileOf(id) ?? "");
    } catch {
      return undefined;
    }
  }

  /** What is wrong with the file as it is now. An earlier version of it may still be in use. */
  function faultIn(id: string): string | undefined {
    try {
      readerFor(id).current(pathOf(id));
      return undefined;
    } catch (error) {
      return describeError(error);
    }
  }

  /** True for a broken job too, and for one whose folder cannot be read. */
  function has(id: string): boolean {
    try {
      return fileOf(id) !== undefined;
    } catch {
      return true;
    }
  }

  const pathOf = (id: string) => fileOf(id) ?? join(crons_path, id, "CRON.md");
  const editedAt = (id: string) => statSync(pathOf(id)).mtimeMs;
  const textOf = (id: string) => (fileOf(id) ? readTextFile(pathOf(id), maxBytes()) : "");

  /** Parses a job's new text. Nothing is written until `save` is called. */
  function prepare(id: string, text: string) {
    if (Buffer.byteLength(text) > maxBytes()) throw new Error(tooLarge("That job", maxBytes()));
    function save(): void {
      const file = pathOf(id);
      mkdirSync(dirname(file), { recursive: true });
      replaceFile(realPath(file), text, 0o600);
    }
    const job = isHeartbeat(id)
      ? parseHeartbeat(basename(dirname(pathOf(id))), text, pathOf(id), reading)
      : parseJob(id, text, `${id}/CRON.md`, reading);
    return { job: inZone(job), save };
  }

  function draft(id: string, changes: object, body?: string) {
    return prepare(id, editDefinition(textOf(id), pathOf(id), changes, body));
  }

  /** Other files in the job's folder are kept. */
  function remove(id: string): void {
    const file = fileOf(id);
    if (!file) return;
    const folder = dirname(file);
    unlinkSync(isLink(folder) ? folder : file);
    if (existsSync(folder) && readdirSync(folder).length === 0) rmdirSync(folder);
  }

  const isTaken = (id: string) => Boolean(findEntry(crons_path, id));
  return { list, get, has, faultIn, editedAt, textOf, prepare, draft, remove, isTaken };
}
