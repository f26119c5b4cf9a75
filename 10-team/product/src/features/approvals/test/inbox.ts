// An approval inbox in a temporary folder, and the files that other programs put in one.
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { folder, put } from "../../../../test/support/files.ts";
import { limitSettings } from "../../../config/limits.ts";
import { openCollection } from "../collection/index.ts";

export const APPROVE = { decision: "approve" };

export function inboxWith(files = {}, { root = join(folder(), "approvals"), limits = {} } = {}) {
  put(root, files);
  const warnings = [];
  const clock = { time: Date.parse("2027-01-05T09:00:00Z") };
  const inbox = openCollection(root, {
    now: () => new Date(clock.time),
    // Like the terminal, it drops repeats.
    warn: (text) => warnings.includes(text) || warnings.push(text),
    limits: limitSettings.parse(limits),
  });
  return { inbox, root, warnings, clock, put: (more) => put(root, more) };
}

export function note(...lines) {
  return `---\n${lines.join("\n")}\n---\n`;
}

export function requestFile(id, ...lines) {
  const head = ["type: pickle_request", `id: ${id}`, `title: Request ${id}`];
  return { [`requests/${id}.md`]: note(...head, ...lines) };
}

export function responseTo({ path }, ...lines) {
  return note(`request: "[[${path.replace(/\.md$/, "")}]]"`, ...lines);
}

/** What mdbase's own library finds wrong. Only a check of one file notices a dangling link. */
export async function mdbaseIssues(root, paths) {
  const { Collection } = await import("@callumalpass/mdbase");
  const copy = folder();
  cpSync(root, copy, { recursive: true });
  // With a file in the place of its cache folder, it does without its native module.
  writeFileSync(join(copy, ".mdbase"), "");
  const { collection, error } = await Collection.open(copy);
  if (error) throw new Error(error.message);
  try {
    const codes = async (path) => (await collection.validate(path)).issues.map(({ code }) => code);
    const records = [];
    for (const path of paths)
      records.push({ ...(await collection.read(path)), codes: await codes(path) });
    return { whole: await codes(), records };
  } finally {
    await collection.close();
  }
}
