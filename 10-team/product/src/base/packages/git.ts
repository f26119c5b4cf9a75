// Gets one commit of a repository as an archive. Nothing is checked out, so nothing in it is run.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Running, runProgram } from "../../lib/run-program.ts";
import type { Source } from "./source.ts";

/** Writes `file`, with `folder` as scratch space. Returns the commit. */
export async function archiveFromGit(source: Source, folder: string, file: string, run: Running) {
  const { place, pin = "HEAD" } = source;
  const env = { ...run.env, GIT_ALLOW_PROTOCOL: "https:ssh:file", GIT_LITERAL_PATHSPECS: "1" };
  const git = (...words: string[]) =>
    runProgram(["git", "--git-dir=.", ...words], folder, { ...run, env });

  await git("init", "--bare", "--quiet", "--template=");
  // A package's .gitattributes could otherwise start any filter that the user has, such as git-lfs.
  mkdirSync(join(folder, "info"));
  writeFileSync(join(folder, "info/attributes"), "* -filter -export-ignore -export-subst\n");

  // A server can fetch a commit only by its full id, so a short id needs the whole history.
  const fetch = ["fetch", "--quiet", "--no-auto-gc", "--no-recurse-submodules"];
  const isShortId = /^[\da-f]{7,39}$/i.test(pin);
  if (isShortId) await git(...fetch, "--", place, "+refs/*:refs/*");
  else await git(...fetch, "--depth=1", "--", place, pin);

  const found = isShortId ? pin : "FETCH_HEAD";
  const commit = await git("rev-parse", "--verify", "--short", `${found}^{commit}`);
  await git("archive", "--format=tar", "--prefix=package/", `--output=${file}`, commit);
  return commit;
}
