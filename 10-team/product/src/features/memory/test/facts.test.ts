// The routes that read, correct, delete and restore one fact at a time.
// Needs: api

import { cpSync, globSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { heldReply } from "../../../../test/support/chats.ts";
import { FIXTURES, put } from "../../../../test/support/files.ts";
import { NAME } from "../../../lib/name.ts";
import { apiServer, TOKEN } from "../../api/test/http.ts";
import { callRoutes, expectRefused, read } from "../../api/test/route-contract.ts";
import { corrected, factsIn, restored, without } from "../facts/text.ts";
import { learner } from "./learner.ts";
import { journal, withHabit } from "./learning-helpers.ts";

const FOOD = "topics/food.md";

async function withFacts(options) {
  const run = await apiServer(options);
  const facts = async (path) => (await run.http(`GET /memory/facts?path=${path}`)).body.facts;
  /** The route of the fact that holds these words. */
  async function at(path, words) {
    const { id } = (await facts(path)).find(({ text }) => text.includes(words));
    return `/memory/facts/${id}?path=${path}`;
  }
  const remove = async (path, words) => (await run.http(`DELETE ${await at(path, words)}`)).body;
  const restore = ({ deleted }) => run.http(`POST /memory/deleted/${deleted}/restore`);
  const file = (path) => read(run, `memories/${path}`);
  return Object.assign(run, { facts, at, remove, restore, file });
}

test("a search finds every kind of memory, of every agent and person, and says whose it is", async () => {
  const tag = '<!-- {"id":"a","from":[]} -->';
  const files = {
    "agents/cook/AGENT.md": "---\nname: Cook\n---\nYou cook.",
    "memories/topics/trips.md": "- Lisbon hotel: Alfama.\n- Likes trains.\n",
    "memories/users/owner.md": "# Profile\n\n- **Name:** Sam\n- **Notes:** Born in Lisbon.\n",
    "memories/axioms.md": `- Never flies to Lisbon. ${tag}\n`,
    "memories/agents/cook/topics/trips.md": "- Ate well in Lisbon.\n",
    "memories/agents/cook/users/test-22.md": "- Loves Lisbon's hotels.\n",
    "memories/people/test-22/notes.md": "- Lives in Lisbon.\n",
    "memories/groups/test-9/notes.md": "- The club meets in Lisbon.\n",
    "memories/people/stray.md": "- Lisbon, misfiled.\n",
    "memories/users/odd.md": "Lisbon\0",
  };
  const { http } = await apiServer({ files });
  const { body } = await http("GET /memory/search?q=lisbon+hotel");
  const found = body.map(({ file: { whose, path, kind }, fact }) =>
    [whose?.agent.toLowerCase(), whose?.name, path, kind, fact.text].join(" | "),
  );
  expect(found.slice(0, 2)).toEqual([
    "pickle | you | topics/trips.md | notes | Lisbon hotel: Alfama.",
    "cook | test-22 | agents/cook/users/test-22.md | profile | Loves Lisbon's hotels.",
  ]);
  expect(found.slice(2).sort()).toEqual([
    " |  | people/stray.md | unused | Lisbon, misfiled.",
    "cook | you | agents/cook/topics/trips.md | notes | Ate well in Lisbon.",
    "pickle | test-22 | people/test-22/notes.md | notes | Lives in Lisbon.",
    "pickle | the group test-9 | groups/test-9/notes.md | notes | The club meets in Lisbon.",
    "pickle | you | axioms.md | axioms | Never flies to Lisbon.",
    "pickle | you | users/owner.md | profile | Born in Lisbon.",
  ]);
  expect((await http("GET /memory/scopes")).body.map(({ folder }) => folder)).toEqual([
    "",
    "agents/cook/",
    "agents/cook/people/test-22/",
    "people/odd/",
    "people/test-22/",
    "groups/test-9/",
    null,
  ]);
});

test("one fact changes, and what was written meanwhile is kept", async () => {
  const run = await withFacts({ files: { [`memories/${FOOD}`]: "- Dill.\n- Mint.\n- Sage.\n" } });
  const [dill, mint, sage] = [
    await run.at(FOOD, "Dill"),
    await run.at(FOOD, "Mint"),
    await run.at(FOOD, "Sage"),
  ];
  put(run.workspace, { [`memories/${FOOD}`]: "- New.\n- Dill.\n- Mint.\n- No sage.\n" });
  await expectRefused(run, [
    [`PUT ${sage}`, { text: "Thyme." }, 409, "changed or deleted since"],
    [`DELETE ${sage}`, undefined, 409, "changed or deleted since"],
    [`PUT /memories/${FOOD}`, { content: "x", previous: "- Dill.\n" }, 409, "changed since"],
  ]);
  const [, { body: deleted }] = await Promise.all([
    run.http(`PUT ${dill}`, { text: "Fennel." }),
    run.http(`DELETE ${mint}`),
  ]);
  expect(run.file(FOOD)).toBe("- New.\n- Fennel.\n- No sage.\n");
  expect((await run.http("GET /recall?q=mint+fennel")).body).toMatchObject([{ text: "Fennel." }]);

  expect((await run.restore(deleted)).status).toBe(204);
  expect((await run.restore(deleted)).status).toBe(404);
  expect(run.file(FOOD)).toBe("- New.\n- Fennel.\n- Mint.\n- No sage.\n");

  const gone = await run.remove(FOOD, "New");
  await run.http(`DELETE /memory/deleted/${gone.deleted}`);
  expect(globSync("memories/.trash/facts/*", { cwd: run.workspace })).toEqual([]);
});

test("what cannot be done to one fact alone is refused, and no secret is shown or lost", async () => {
  const note = `Plain.\n\n- Parent\n  - Child\n- Key ${TOKEN}\n\n\`\`\`\ncode\n\`\`\`\n`;
  const newer = "---\nversion: 2\n---\n- Later.\n";
  const run = await withFacts({ files: { "memories/a.md": note, "memories/learned.md": newer } });
  const at = (words) => run.at("a.md", words);
  await expectRefused(run, [
    [`DELETE ${await at("Parent")}`, undefined, 409, "indented under it"],
    [`PUT ${await at("Plain")}`, { text: "# Heading" }, 422, "no longer be one fact"],
    [`PUT ${await at("Child")}`, { text: "a\n- b" }, 422, "no longer be one fact"],
    [`PUT ${await at("Child")}`, { text: " " }, 422, "delete it instead"],
    [`PUT ${await at("code")}`, { text: "x" }, 409, "whole file"],
    [`PUT ${await at("Key")}`, { text: "Old key [secret]" }, 422, "hides a real value"],
    [
      `DELETE /memory/facts/${factsIn(newer)[0].id}?path=learned.md`,
      undefined,
      409,
      `newer ${NAME}`,
    ],
    ["GET /memory/facts?path=../agents/pickle/AGENT.md", undefined, 422, "inside the memories"],
    ["GET /memory/facts?path=b.md", undefined, 404, "no file b.md"],
  ]);
  const deleted = await run.remove("a.md", "Key");
  const { replies } = await callRoutes(run, / \/memory\//);
  expect(replies).toContain("Key [secret]");
  expect(replies).not.toContain(TOKEN);
  await run.restore(deleted);
  expect(run.file("a.md")).toBe(note);
});

test("any fact of any file is corrected alone, and is put back as it was", () => {
  const note = [
    "---\ntitle: x\n---\n# A\n\nA paragraph\nof two lines.\n",
    "* **Name:** Sam <!-- mine -->\n* Parent\n    * Child that\n      wraps\n\n## B\n",
    "1. One\n2. Two\n\n> Quoted\n> twice\n\n• Pasted\n\n| a | b |\n|---|---|\n| 1 | 2 |\n\nLast",
  ].join("\n");
  const facts = factsIn(note);
  expect(facts).toHaveLength(11);
  for (const [index, fact] of facts.entries()) {
    const text = fact.text.startsWith("|") ? "| 3 | 4 |" : "New <!-- words\non two lines";
    const expected = facts.map((each) => each.text).with(index, text.replace("<!", "<\\!"));
    expect(factsIn(corrected(note, fact, text)).map((each) => each.text)).toEqual(expected);
    if (["Parent", "| a | b |"].includes(fact.text)) continue;
    const { rest, removed } = without(note, fact);
    expect(restored(rest, removed), fact.text).toBe(note);
    expect(restored(note, removed)).toBe(note);
    expect(factsIn(restored("", removed)).map((each) => each.text)).toEqual([fact.text]);
  }
  expect(corrected(note, facts[1], "Jo")).toContain("\n* **Name:** Jo <!-- mine -->\n");
});

test("a deleted fact of version 1 goes back under its parent, wherever that now is", async () => {
  const moved = "# Drink\n\n- Tea\n- Milk\n\n# Food\n\n- Spices\n  - Likes pepper.\n- Soup\n";
  const run = await withFacts({ files: { [`memories/${FOOD}`]: moved } });
  cpSync(join(FIXTURES, "memory-deleted-v1"), join(run.workspace, "memories/.trash"), {
    recursive: true,
  });
  put(run.workspace, { "memories/.trash/facts/damaged.json": "{" });
  const { body } = await run.http("GET /memory/deleted");
  expect(body).toMatchObject([{ text: "Hates cloves.", file: { path: FOOD } }]);
  await run.restore({ deleted: body[0].id });
  expect(run.file(FOOD)).toBe(moved.replace("pepper.\n", "pepper.\n  - Hates cloves.\n"));
});

test("an axiom follows its memory as that is deleted, restored and corrected", async () => {
  const { workspace, api } = await withHabit("I drink tea", [1, 2, 3, 4]);
  const run = await withFacts({ workspace, api });
  const axioms = async () => (await run.say("/axioms")).body.content;
  expect(await run.facts("learned.md")).toMatchObject([
    { text: "I drink tea", learned: { days: 4, axioms: ["Rule: I drink tea"] } },
  ]);

  await run.say("As you know, I drink tea");
  expect(journal(run)).toHaveLength(1);
  let deleted = await run.remove("learned.md", "tea");
  expect(journal(run)).toEqual([]);
  expect(await axioms()).toContain("no axioms");
  expect(await run.facts("axioms.md")).toMatchObject([{ stale: true }]);
  await run.restore(deleted);
  expect(await axioms()).toContain("Rule: I drink tea");

  // This dream removes the axiom from its file, so the next must make it again.
  deleted = await run.remove("learned.md", "tea");
  await run.say("/dream");
  await run.restore(deleted);
  await run.say("/dream");
  expect(await axioms()).toContain("Rule: I drink tea");

  put(workspace, { "memories/axioms.md": run.file("axioms.md").replace(/,"basis":"\w+"/, "") });
  await run.http(`PUT ${await run.at("learned.md", "tea")}`, { text: "I never\ndrink tea" });
  expect(await axioms()).toContain("no axioms");

  const held = heldReply("[]");
  const asked = api.learning.length;
  api.learner = held;
  const dreaming = run.say("/dream");
  await eventually(() => api.learning.length).toBeGreaterThan(asked);
  await expectRefused(run, [
    [`PUT ${await run.at("learned.md", "tea")}`, { text: "x" }, 409, "being worked on"],
  ]);
  api.learner = learner;
  held.release();
  await dreaming;
  await run.say("/dream");
  expect(await axioms()).toContain("Rule: I never drink tea");
});
