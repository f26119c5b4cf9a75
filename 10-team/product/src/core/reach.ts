// Which files the tools may touch. A path is judged by where it really leads, links followed.
import { existsSync } from "node:fs";
import { join, relative, sep } from "node:path";
import type { ToolContext } from "../../../src/core/tool.ts";
import { resolvePath } from "../lib/paths.ts";
import { isInside, isLink, realPath } from "../lib/real-path.ts";

/** Who wants the file. */
export type Asker = Pick<ToolContext, "sender" | "session">;

/** The workspace's entries that hold secrets or conversations, or decide what an agent may do. */
const PRIVATE = [
  ".env",
  "keys.json",
  "owner.md",
  "config.user.yaml",
  "config.user.yml",
  "config.runtime.yaml",
  "agents",
  "approvals",
  "crons",
  "extensions",
  "memories",
  "MEMORY_SOP.md",
  ".history",
  ".logs",
  ".state",
];

/** A project's own settings, whether or not they exist yet. */
const PROJECT_SETTINGS = /[/\\]\.brine[/\\](config\.ya?ml|extensions)($|[/\\])/i;

/** A folder that the tools may use besides the working folder. */
export interface OpenFolder {
  folder: string;
  writable: boolean;
  /** Opens the folder even though it is hidden. */
  unhides?: boolean;
}

export class Reach {
  /** Paths that the tools may not touch, even inside the working folder. */
  readonly hidden: string[];
  readonly #workspace: string;
  readonly #others: string[];
  readonly #open: (asker: Asker) => OpenFolder[];

  constructor(workspace: string, alsoHidden: string[], open: (asker: Asker) => OpenFolder[]) {
    const own = PRIVATE.map((name) => join(workspace, name));
    this.#workspace = workspace;
    this.#others = alsoHidden.filter((path) => !own.includes(path));
    this.hidden = [...own, ...this.#others];
    this.#open = open;
  }

  /** The real path that `path` leads to. Throws if that is out of reach. */
  resolve(asker: Asker, path: string, access: "read" | "write"): string {
    const { sender, session } = asker;
    if (sender.role === "user") throw new Error("Files are only for the owner and admins.");
    const real = realPath(resolvePath(session.cwd, path));
    const cwd = realPath(session.cwd);
    const folder = isInside(cwd, real) ? cwd : this.#openFoldersOf(real, asker, access)[0]?.folder;
    if (!folder) {
      throw new Error(`${path} is outside the working folder, ${session.cwd}. Stay inside it.`);
    }
    const isUnhidden = () =>
      this.#openFoldersOf(real, asker, access).some(({ unhides }) => unhides);
    if ((this.hiding()(real) && !isUnhidden()) || PROJECT_SETTINGS.test(real)) {
      throw new Error(`${path} is private to the owner of this agent. Ask them instead.`);
    }
    if (access === "write" && this.#isInEnclosedWorkspace(real, cwd, asker)) {
      throw new Error(`${path} belongs to this agent's workspace. Ask the owner to change it.`);
    }
    // Git runs what its config and hooks say, so a write there could run a command without consent.
    if (access === "write" && isInGitFolder(folder, real)) {
      throw new Error(`${path} belongs to git. Use a git command to change it.`);
    }
    return real;
  }

  /** A working folder that contains the workspace, such as ~, gives no right to change the workspace. */
  #isInEnclosedWorkspace(real: string, cwd: string, asker: Asker): boolean {
    const workspace = realPath(this.#workspace);
    if (isInside(workspace, cwd) || !isInside(workspace, real)) return false;
    return (
      !isInside(join(workspace, "files"), real) &&
      this.#openFoldersOf(real, asker, "write").length === 0
    );
  }

  #openFoldersOf(real: string, asker: Asker, access: "read" | "write"): OpenFolder[] {
    return this.#open(asker)
      .filter(({ writable }) => writable || access === "read")
      .map((open) => ({ ...open, folder: realPath(open.folder) }))
      .filter(({ folder }) => isInside(folder, real));
  }

  /** Returns a fast test of whether a real path is hidden. */
  hiding(): (real: string) => boolean {
    const home = realPath(this.#workspace);
    const own = PRIVATE.map((name) => join(home, name));
    const behindLinks = [...own.filter(isLink), ...this.#others].map(realPath);
    // On many disks .ENV is the same file as .env, and Brine reads either name on all of them.
    const hidden = [...own, ...behindLinks].map((path) => path.toLowerCase());
    return (real) => {
      const lowered = real.toLowerCase();
      return hidden.some((path) => isInside(path, lowered));
    };
  }
}

/** Git's folder is usually named .git, but a file of that name can point to any other. */
function isInGitFolder(folder: string, real: string): boolean {
  const names = relative(folder, real).split(sep);
  return names.some((name, depth) => {
    const parent = join(folder, ...names.slice(0, depth));
    const isRepository = ["HEAD", "objects", "refs"].every((part) =>
      existsSync(join(parent, part)),
    );
    return name.toLowerCase() === ".git" || isRepository;
  });
}
