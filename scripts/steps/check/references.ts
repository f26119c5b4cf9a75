// Finds the files and libraries that a step's code points at. It parses, so mere strings do not count.

import { isAbsolute, join, posix } from "node:path";
import { parseAst } from "rolldown/parseAst";
import type { Step } from "../course.ts";
import { messageOf } from "../errors.ts";
import { readText } from "../files.ts";
import type { Fault } from "./fault.ts";

interface Mention {
  /** As written, such as "../core/loop.ts". */
  written: string;
  kind: "value import" | "type import" | "location";
  line: number;
}

export interface LibraryImport extends Mention {
  /** The importing file, from the step's folder. */
  from: string;
}

/** A mention of a file, with both of its ends as paths from the step's folder. */
export interface Reference extends Mention {
  from: string;
  to: string;
}

/** The few fields of an ESTree node that matter here. */
interface SyntaxNode {
  type: string;
  start: number;
  end: number;
  value?: unknown;
  importKind?: string;
  exportKind?: string;
  id?: SyntaxNode | null;
  source?: SyntaxNode | null;
  callee?: SyntaxNode;
  arguments?: SyntaxNode[];
  quasis?: { value: { raw: string } }[];
}

export interface Scan {
  references: Reference[];
  libraries: LibraryImport[];
  faults: Fault[];
}

export type Scanner = (step: Pick<Step, "name" | "folder" | "files">) => Scan;

export function createScanner(): Scanner {
  // Most files are the same in many steps, and each needs parsing only once.
  const mentionsByCode = new Map<string, Mention[]>();

  return (step) => {
    const references: Reference[] = [];
    const libraries: LibraryImport[] = [];
    const faults: Fault[] = [];
    for (const from of step.files.filter(isCode)) {
      const code = readText(join(step.folder, from)) ?? "";
      try {
        const mentions = mentionsByCode.get(code) ?? findMentions(code);
        mentionsByCode.set(code, mentions);
        for (const mention of mentions) {
          const isFile = mention.kind === "location" || /^[./]/.test(mention.written);
          if (isFile) references.push(resolveMention(mention, from));
          else libraries.push({ ...mention, from });
        }
      } catch (error) {
        const cause = `The file cannot be parsed: ${messageOf(error).trim()}`;
        faults.push({ file: `${step.name}/${from}`, cause, fix: "Correct the syntax." });
      }
    }
    return { references, libraries, faults };
  };
}

function isCode(path: string): boolean {
  return /\.[cm]?[jt]s$/.test(path) && !/^(product\/)?test\/fixtures\//.test(path);
}

function resolveMention(mention: Mention, from: string): Reference {
  const { written } = mention;
  const to = isAbsolute(written) ? written : posix.join(posix.dirname(from), written);
  return { ...mention, from, to };
}

function findMentions(code: string): Mention[] {
  const mentions: Mention[] = [];
  visit(parseAst(code, { lang: "ts" }), (node) => {
    const imported = importedName(node, code);
    const written = imported ?? locatedPath(node, code);
    if (written === undefined) return;
    const line = code.slice(0, node.start).split("\n").length;
    mentions.push({ written, kind: imported ? kindOf(node) : "location", line });
  });
  return mentions;
}

function visit(value: unknown, onNode: (node: SyntaxNode) => void): void {
  if (typeof value !== "object" || value === null) return;
  if ("type" in value) onNode(value as SyntaxNode);
  for (const child of Object.values(value)) visit(child, onNode);
}

function kindOf(node: SyntaxNode): Mention["kind"] {
  const isType =
    ["TSImportType", "TSModuleDeclaration"].includes(node.type) ||
    (node.importKind ?? node.exportKind) === "type";
  return isType ? "type import" : "value import";
}

/** What an import, a re-export, `declare module` or `process.getBuiltinModule` names. */
function importedName(node: SyntaxNode, code: string): string | undefined {
  if (node.type === "TSModuleDeclaration") return literalText(node.id);
  const isBuiltin = textIn(code, node.callee) === "process.getBuiltinModule";
  return literalText(isBuiltin ? node.arguments?.[0] : node.source) || undefined;
}

/** The path in `new URL(path, import.meta.url)`, `join(import.meta.dirname, path)` and the like. */
function locatedPath(node: SyntaxNode, code: string): string | undefined {
  if (!node.arguments) return undefined;
  const textOf = (part: SyntaxNode | undefined) => textIn(code, part);
  const [first, ...rest] = node.arguments;
  if (textOf(first) === "import.meta.dirname") {
    return posix.join(".", ...rest.map((part) => literalText(part) ?? "*"));
  }
  const isUrl = textOf(node.callee) === "URL" && textOf(rest[0]) === "import.meta.url";
  const isLookup = ["import.meta.resolve", "require"].includes(textOf(node.callee) ?? "");
  return isUrl || isLookup ? literalText(first) : undefined;
}

function textIn(code: string, node: SyntaxNode | undefined): string | undefined {
  return node && code.slice(node.start, node.end);
}

/** A string's text, or a template's text up to its first placeholder. */
function literalText(node: SyntaxNode | null | undefined): string | undefined {
  return typeof node?.value === "string" ? node.value : node?.quasis?.[0]?.value.raw;
}
