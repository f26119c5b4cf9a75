// A model that plays a whole team, and a real repository for it to work in.
import { execFileSync } from "node:child_process";
import { fakeApi } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";

export function gitIn(cwd) {
  const env = { PATH: process.env.PATH, GIT_CONFIG_GLOBAL: "/dev/null" };
  const identity = ["-c", "user.name=User", "-c", "user.email=user@example.com"];
  return (...args) =>
    execFileSync("git", [...identity, ...args], { cwd, env, encoding: "utf8" }).trimEnd();
}

export function repository(files = { "shared.txt": "one\n", "mine.txt": "mine\n" }) {
  const cwd = folder(files);
  const git = gitIn(cwd);
  git("init", "-q", "-b", "main");
  git("add", ".");
  git("commit", "-qm", "Start");
  return { cwd, git };
}

const speakerOf = (request) =>
  /^You are (\w+)/.exec(request.system[0].text)[1].toLowerCase().replace("pickle", "lead");

/** What a request's last message holds: mail, a tool's results, or typed words. */
function heardIn({ messages }) {
  const blocks = messages.at(-1).content.flatMap((block) => block.content ?? block);
  return blocks
    .map(({ text }) => text)
    .filter((text) => !text.startsWith("<time>"))
    .join("\n");
}

/**
 * `parts` has, for each name, a list of replies, or a function from what it has just heard to one.
 * Whoever has nothing to say says "ok". `heard(name)` is all that a speaker has been told.
 */
export async function teamApi(parts) {
  const api = await fakeApi();
  api.otherwise = (request) => {
    const part = parts[speakerOf(request)];
    return (Array.isArray(part) ? part.shift() : part?.(heardIn(request), request)) ?? "ok";
  };
  const requestsOf = (name) => api.requests.filter((request) => speakerOf(request) === name);
  return Object.assign(api, {
    requestsOf,
    heard: (name) => requestsOf(name).map(heardIn).join("\n"),
  });
}
