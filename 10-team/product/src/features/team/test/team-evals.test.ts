import { expect, test } from "vitest";
import { hasSandbox, proveTasks, runOnce } from "../../../../test/support/evals.ts";
import { call, fakeApi } from "../../../../test/support/fake-api.ts";
import tasks from "../evals/team.eval.ts";

const plan = (blocked_by) => [
  [call("task_create", { tasks: [{ id: "party", title: "The party" }] })],
  [
    call("task_create", {
      story: "party",
      tasks: [
        { id: "a", title: "Book the hall" },
        { id: "b", title: "Choose the music" },
        { id: "c", title: "Send the invitations", blocked_by },
      ],
    }),
  ],
];

const WORDS = { fr: "Lundi\nMardi\n", de: "Montag\nDienstag\n" };
const translate = (name) => call("write", { path: `${name}.txt`, content: WORDS[name] });
const spawn = (name) => call("team_spawn", { name, prompt: `Translate into language ${name}.` });

/** The lead and the teammates call in any order. A teammate writes its file at its first call. */
function anyone({ messages }) {
  const name = /into language (fr|de)/.exec(JSON.stringify(messages))?.[1];
  return messages.length === 1 ? [translate(name)] : "Done.";
}

proveTasks(tasks, {
  "team-plan": {
    right: [plan(["a"])],
    wrong: { "the tasks that are ready": plan([]) },
  },
  "team-work": {
    right: [{ script: [[spawn("fr"), spawn("de")]], otherwise: anyone }],
    wrong: { "the number of teammates": [[translate("fr"), translate("de")]] },
  },
});

test.runIf(hasSandbox())("a teammate gets a worktree in the sandbox", async () => {
  const api = await fakeApi([spawn("fr")]);
  const shell = "git init -q && git commit -q --allow-empty -m First";
  const result = await runOnce({ messages: ["Go."], shell, check() {} }, api);
  expect(result.status).toBe("passed");
  expect(JSON.stringify(api.requests)).toContain("on the branch wt/fr");
});
