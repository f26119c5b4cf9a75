// Parses a package's source. Nothing that passes can be mistaken for a flag or a command.
import { extname } from "node:path";
import { fileURLToPath } from "node:url";
import { resolvePath } from "../../lib/paths.ts";
import { excerpt } from "../../lib/text.ts";

export interface Source {
  kind: "npm" | "git" | "url" | "path";
  /** npm's name, an address, or an absolute path. */
  place: string;
  /** A version, a range or a git ref. */
  pin?: string;
  /** The same for every version and spelling of one package. */
  identity: string;
}

const NPM = /^((?:@\w[\w.-]*\/)?\w[\w.-]*)(?:@([\w^~<>=*][\w.^~<>=*|+ -]*))?$/;
const HOST = String.raw`(?:\w[\w.-]*@)?\w[\w.-]*`;
/** The ways to write what comes before a repository's path. The last has no scheme. */
const GIT = new RegExp(
  String.raw`^((?:https|ssh)://${HOST}(?::\d+)?/|file:///|\w[\w.-]*@\w[\w.-]*:|\w[\w.-]*(?::\d+)?/)` +
    String.raw`([\w.~/%][\w.~/%+-]*)(?:[@#](\w[\w./+-]*))?$`,
);
const FORMS = "Write npm:name@version, git:host/path@ref, an https or ssh address, or a path.";

export const isTarball = (path: string) => /\.(tgz|tar\.gz|tar)$/i.test(path);
export const isScript = (path: string) =>
  /^\.[cm]?[jt]s$/i.test(extname(path)) && !/\.d\.ts$/i.test(path);

/** A relative path is resolved from `folder`. */
export function parseSource(written: string, folder: string): Source {
  const text = written.trim();
  if (/^[^/]*\/\/[^/]*:[^/]*@|^[^/]*https:\/\/[^/]*@/i.test(text)) {
    throw new Error("That address holds a login. Give that to git's credential helper instead.");
  }
  const source = read(text, folder);
  if (source) return source;
  throw new Error(`"${excerpt(text, 200)}" is not a package's source. ${FORMS}`);
}

function read(text: string, folder: string): Source | undefined {
  if (text === "" || /^-|\p{Cc}/u.test(text)) return undefined;
  if (/^npm:/i.test(text)) {
    const [, place, pin] = NPM.exec(text.slice("npm:".length)) ?? [];
    // npm would take `name@1.tgz` for a file.
    if (!place || isTarball(pin ?? place)) return undefined;
    return { kind: "npm", place, pin, identity: `npm:${place}` };
  }
  if (/^https:\/\/\S+$/.test(text) && isTarball(URL.parse(text)?.pathname ?? "")) {
    return { kind: "url", place: text, identity: text };
  }
  if (/^(git[:+@]|(https|ssh):\/\/)/i.test(text)) return readGit(text.replace(/^git[:+]/i, ""));
  // Any other scheme is refused. A single letter before the colon is a Windows drive.
  if (/^(?!file:\/\/)[\w+.-]{2,}:/.test(text)) return undefined;
  const place = text.startsWith("file://") ? fileURLToPath(text) : resolvePath(folder, text);
  return { kind: "path", place, identity: place };
}

function readGit(text: string): Source | undefined {
  const [, start, path, pin] = GIT.exec(text) ?? [];
  if (!start || !path) return undefined;
  const host = /([\w.-]+)(?::\d+)?[:/]$/.exec(start)?.[1]?.toLowerCase() ?? "";
  return {
    kind: "git",
    place: /:\/\/|@/.test(start) ? start + path : `https://${start}${path}`,
    pin,
    identity: `git:${host}/${path.replace(/(\.git)?\/?$/, "")}`,
  };
}
