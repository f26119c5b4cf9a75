// Opens an SDK session in a throw-away workspace, in which an unattended agent can do no harm.

import { cpSync, mkdirSync, mkdtempSync, rmSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { Writable } from "node:stream";
import { DEFINITIONS } from "../src/app.ts";
import type { ModelCallWatcher } from "../src/base/usage/watch.ts";
import { createAgentSession } from "../src/index.ts";
import { writeFiles } from "./files.ts";
import { servePages } from "./site.ts";
import type { Subject } from "./subject.ts";
import type { Task } from "./task.ts";

/** Git refuses to commit without these. */
const GIT_IDENTITY = {
  GIT_AUTHOR_NAME: "Owner",
  GIT_AUTHOR_EMAIL: "owner@example.com",
  GIT_COMMITTER_NAME: "Owner",
  GIT_COMMITTER_EMAIL: "owner@example.com",
};

/** False if the feature that has this section of the config has been removed. */
export function hasSetting(key: string): boolean {
  return DEFINITIONS.some(({ settings = {} }) => key in settings);
}

export type ThrowAway = Awaited<ReturnType<typeof openThrowAway>>;

export async function openThrowAway(
  subject: Subject,
  task: Omit<Task, "messages" | "check">,
  watcher: ModelCallWatcher,
) {
  await using opened = new AsyncDisposableStack();
  const root = mkdtempSync(join(dirname(subject.template), "run-"));
  opened.defer(() => removeFolder(root));
  const [workspace, home] = [join(root, "workspace"), join(root, "home")];
  // Inside the workspace, so that no AGENTS.md in a folder above it joins the prompt.
  const cwd = join(workspace, "work");
  cpSync(subject.template, workspace, { recursive: true });
  writeFiles(workspace, task.workspace);
  writeFiles(cwd, task.files);
  mkdirSync(home);
  const site = opened.use(await servePages(task.pages ?? {}));

  const warnings: string[] = [];
  const stderr = new Writable({
    write(chunk, _encoding, done) {
      warnings.push(String(chunk).trimEnd());
      done();
    },
  });
  const clockOffset = task.now ? Date.parse(task.now) - Date.now() : 0;
  const PATH = [subject.env.PATH, dirname(process.execPath)].filter(Boolean).join(delimiter);
  const session = opened.use(
    await createAgentSession({
      ...watcher,
      workspace,
      cwd,
      agent: subject.agent,
      model: subject.model,
      practice: subject.practice,
      trust: false,
      config: { timezone: "UTC", ...subject.config, ...task.config, ...guards(subject, site.host) },
      env: { ...subject.env, ...GIT_IDENTITY, PATH, HOME: home },
      stderr,
      now: () => new Date(Date.now() + clockOffset),
    }).catch((cause) => {
      throw new Error(String(cause?.message).replaceAll(workspace, "<workspace>"), { cause });
    }),
  );

  async function shell(command: string): Promise<string> {
    const { content, isError } = await session.callTool("bash", { command });
    const output = content.map((block) => (block.type === "text" ? block.text : "")).join("");
    if (isError) throw new Error(output);
    return output.replace(/\n?\[Exit code 0\]$/, "");
  }

  const held = opened.move();
  const dispose = () => held.disposeAsync();
  return { session, workspace, cwd, site, warnings, shell, [Symbol.asyncDispose]: dispose };
}

/** A task's config cannot change these. With nobody to ask, whatever asks is refused. */
function guards({ shell }: Subject, site: string) {
  const hasWeb = hasSetting("webread");
  const webRules = { web_search: "deny", web_fetch: "ask", [`web_fetch(${site})`]: "allow" };
  const permissions = { bash: shell === "none" ? "deny" : "allow", ...(hasWeb && webRules) };
  return {
    tools: { permissions },
    ...(hasWeb && { webread: { allow_hosts: [site] } }),
    ...(shell === "sandboxed" && { sandbox: { only_read: ["skills", process.execPath] } }),
  };
}

/** An agent can leave a folder that cannot be removed, which is no reason to lose the result. */
export function removeFolder(folder: string): void {
  try {
    rmSync(folder, { recursive: true, force: true });
  } catch {
    process.stderr.write(`${folder} could not be removed.\n`);
  }
}
