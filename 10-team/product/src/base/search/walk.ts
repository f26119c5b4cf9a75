// Walks folders in sorted order, and yields only what is in reach and not ignored.
import { type Dirent, existsSync, readdirSync, statSync } from "node:fs";
import { basename, join, relative, sep } from "node:path";
import type { Limits } from "../../config/limits.ts";
import type { ShowsPaths } from "../../core/file-use.ts";
import type { Reach } from "../../core/reach.ts";
import { errorCode } from "../../lib/errors.ts";
import { resolvePath } from "../../lib/paths.ts";
import { isInside, realPath } from "../../lib/real-path.ts";
import { descend, Gitignore, type Rules } from "./gitignore.ts";
import { type Glob, parseGlob } from "./glob.ts";
import { Pace } from "./pace.ts";
import { Report } from "./report.ts";

export interface SearchContext extends ShowsPaths {
  reach: Reach;
  limits: Limits;
}

interface Entry {
  /** Absolute. Only its last name can be a link. */
  path: string;
  /** The names that lead to it from the start. */
  names: string[];
  kind: Pick<Dirent, "isFile" | "isDirectory" | "isSymbolicLink">;
}

interface Listing {
  entries: Entry[];
  rules: Rules;
}

const GIT = /(^|[/\\])\.git($|[/\\])/i;

/** One search. It uses synchronous file calls, which are faster than the thread pool. */
export class Walk {
  readonly #start: Entry;
  readonly pace: Pace;
  readonly report: Report;
  readonly #context: SearchContext;
  readonly #typed: string;
  readonly #cwd: string;
  readonly #hides: (real: string) => boolean;
  readonly #gitignore: Gitignore;

  constructor(typed: string, context: SearchContext) {
    const { reach, session, signal, limits } = context;
    this.#context = context;
    this.#typed = resolvePath(session.cwd, typed);
    this.#cwd = realPath(session.cwd);
    this.#hides = reach.hiding();
    this.pace = new Pace(signal, limits.search_seconds);
    this.report = new Report(limits);
    this.#gitignore = new Gitignore(this.pace, limits.file_bytes, this.note);

    const path = reach.resolve(context, typed, "read");
    const kind = statSync(path, { throwIfNoEntry: false });
    if (!kind) throw new Error(`There is no file or folder ${typed}. Check the path.`);
    if (this.#inGit(path)) throw new Error(`${typed} belongs to git. Use a git command instead.`);
    if (!kind.isDirectory() && !kind.isFile()) throw new Error(`${typed} is not an ordinary file.`);
    this.#start = { path, names: kind.isFile() ? [basename(path)] : [], kind };
  }

  /** A path as `read` takes it. One that would break its line is quoted, as in JSON. */
  shown(path: string): string {
    this.#context.onShown?.(path);
    const local = isInside(this.#cwd, path) ? relative(this.#cwd, path) : path;
    const text = local.replaceAll(sep, "/").replace(/^~(?=$|\/)/, "./~") || ".";
    return /\p{Cc}/u.test(text) ? JSON.stringify(text) : text;
  }

  readonly note = (remark: string, path: string): void => {
    this.report.note(remark, this.shown(path));
  };

  /** Notes a file system error. Rethrows any other error. */
  noteUnreadable(error: unknown, path: string): void {
    if (!errorCode(error)) throw error;
    this.note(`Skipped, unreadable (${errorCode(error)})`, path);
  }

  /** The entries directly in the starting folder. */
  async *children(): AsyncGenerator<Entry> {
    for (const entry of (await this.#openStart()).entries) {
      if (this.pace.isDue) await this.pace.pause();
      const kind = this.#follow(entry);
      if (kind) yield { ...entry, kind };
    }
  }

  /** The paths of the ordinary files that match a glob, at any depth. */
  async *files(pattern: string): AsyncGenerator<string> {
    const glob = parseGlob(pattern, [this.#start.path, this.#typed]);
    yield* this.#filesIn(await this.#openStart(), glob);
  }

  async *#filesIn({ entries, rules }: Listing, glob: Glob): AsyncGenerator<string> {
    for (const entry of entries) {
      if (this.pace.isDue) await this.pace.pause();
      const { path, names } = entry;
      if (entry.kind.isDirectory()) {
        if (!glob.couldMatchIn(names)) continue;
        yield* this.#filesIn(await this.#open(entry, descend(rules, basename(path))), glob);
        continue;
      }
      const kind = this.#follow(entry);
      if (!kind) continue;
      // Linked folders are never entered, so the walk meets no loop and no file twice.
      if (kind.isDirectory()) {
        if (glob.couldMatchIn(names)) this.note("Linked folder, searched only as path", path);
      } else if (glob.matches(names)) {
        if (kind.isFile()) yield path;
        else this.note("Skipped, not an ordinary file", path);
      }
    }
  }

  async #openStart(): Promise<Listing> {
    const start = this.#start;
    if (start.kind.isFile()) return { entries: [start], rules: [] };
    const listing = await this.#open(start, await this.#gitignore.above(start.path, this.#cwd));
    // A rule such as `build/*` ignores everything, even an impossible name. Then list it anyway.
    const emptied =
      listing.entries.length === 0 && (await this.#gitignore.ignores(listing.rules, "\0", false));
    if (!emptied) return listing;
    this.report.ignored = 0;
    return { entries: await this.#entriesOf(start, []), rules: [] };
  }

  async #open(folder: Entry, inherited: Rules): Promise<Listing> {
    // A repository within another goes by its own rules alone.
    const isRepository = existsSync(join(folder.path, ".git"));
    const rules = await this.#gitignore.adding(folder.path, isRepository ? [] : inherited);
    return { entries: await this.#entriesOf(folder, rules), rules };
  }

  async #entriesOf(folder: Entry, rules: Rules): Promise<Entry[]> {
    const entries: Entry[] = [];
    for (const kind of this.#read(folder.path)) {
      if (this.pace.isDue) await this.pace.pause();
      const { name } = kind;
      const path = join(folder.path, name);
      if (GIT.test(name) || this.#hides(path)) continue;
      if (await this.#gitignore.ignores(rules, name, kind.isDirectory())) this.report.ignored++;
      else if (isMisnamed(path)) this.note("Skipped, the name is not UTF-8", path);
      else entries.push({ path, names: [...folder.names, name], kind });
    }
    return entries;
  }

  #read(folder: string): Dirent[] {
    // With a slash after each folder's name, sorting every folder sorts the whole paths.
    const key = (entry: Dirent) => (entry.isDirectory() ? `${entry.name}/` : entry.name);
    try {
      const found = readdirSync(folder, { withFileTypes: true });
      return found.sort((first, second) => (key(first) < key(second) ? -1 : 1));
    } catch (error) {
      this.noteUnreadable(error, folder);
      return [];
    }
  }

  /** The type of an entry, or of its link's target. Undefined if the target may not be seen. */
  #follow({ path, kind }: Entry): Entry["kind"] | undefined {
    if (!kind.isSymbolicLink()) return kind;
    try {
      const real = realPath(path);
      if (this.#hides(real)) return undefined;
      this.#context.reach.resolve(this.#context, real, "read");
      return this.#inGit(real) ? undefined : statSync(real);
    } catch {
      this.note("Skipped, a link that is broken or leads out of reach", path);
      return undefined;
    }
  }

  #inGit(real: string): boolean {
    return GIT.test(relative(this.#cwd, real));
  }
}

/** Node spells a byte that is not UTF-8 as U+FFFD, and by that name no tool can open the file. */
function isMisnamed(path: string): boolean {
  return path.includes("\ufffd") && !existsSync(path);
}
