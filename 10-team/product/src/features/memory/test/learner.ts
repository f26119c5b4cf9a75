// A model for the learning stages, which knows a few subjects by their words.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { chat } from "../../../../test/support/brine.ts";
import { fakeApi } from "../../../../test/support/fake-api.ts";
import { folder } from "../../../../test/support/files.ts";

export const inputOf = (request) => JSON.parse(request.messages[0].content[0].text);

export function stageOf(request) {
  const input = inputOf(request);
  return input.turns ? "reflection" : input.axioms ? "distillation" : "consolidation";
}

/** It notes each message that starts with "I", and knows that tea and coffee rule each other out. */
export function learner(request) {
  const { turns, memories, observations } = inputOf(request);
  if (turns) {
    const found = turns.filter(({ said, work }) => work || said.startsWith("I "));
    return JSON.stringify(found.map(({ turn, said, work }) => ({ turn, text: work ?? said })));
  }
  if (!observations) {
    return JSON.stringify(memories.map(({ id, text }) => ({ text: `Rule: ${text}`, from: [id] })));
  }
  const subject = ({ text }) => text.match(/tea|coffee|metric/)?.[0];
  const operations = observations.flatMap((each) =>
    [...memories, ...observations].flatMap((other) => {
      if (!subject(each) || each === other) return [];
      if (subject(each) === subject(other)) return { op: "same", id: each.id, as: other.id };
      const clash = [subject(each), subject(other)].sort().join() === "coffee,tea";
      return clash ? { op: "conflict", id: each.id, with: other.id } : [];
    }),
  );
  return `Here they are:\n\`\`\`json\n${JSON.stringify(operations)}\n\`\`\``;
}

/** A workspace in which each `say` is a new `chat`, on a given day of January 2031 or after. */
export async function household(files = {}, env = {}) {
  const [api, workspace] = [await fakeApi(), folder(files)];
  api.learner = learner;
  const say = (lines, { day = 1, hour = 12, args } = {}) =>
    chat(lines, {
      workspace,
      args,
      env: { ...api.env, ...env },
      now: () => new Date(2031, 0, day, hour),
    });
  function read(path) {
    const file = join(workspace, "memories", path);
    return existsSync(file) ? readFileSync(file, "utf8") : "";
  }
  return { api, workspace, say, read };
}
