// An axiom lasts only as long as the memories that it came from.
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { terminal } from "../../../../test/support/brine.ts";
import { withHabit } from "./learning-helpers.ts";

async function withAxiom() {
  const home = await withHabit("I drink tea", [1, 2, 3, 4]);
  expect(home.read("axioms.md")).toContain("Rule: I drink tea");
  const edit = (name, from, to) =>
    writeFileSync(join(home.workspace, "memories", name), home.read(name).replace(from, to));
  return { ...home, edit, request: () => JSON.stringify(home.api.requests.at(-1)) };
}

test("when its memory's line is deleted, an axiom leaves an open chat, recall and /axioms", async () => {
  const home = await withAxiom();
  const tty = await terminal({ ...home.api, workspace: home.workspace });
  await tty.say("Hello");
  expect(home.request()).toContain("Rule: I drink tea");
  const whole = home.read("learned.md");
  home.edit("learned.md", /^- .*tea.*\n/m, "");
  await tty.say("What do I drink?");
  expect(home.request()).not.toContain("I drink tea");
  const { stdout } = await home.say(["/axioms", "/recall drink"]);
  expect(stdout).toMatch(/no axioms.*Nothing matches/s);

  home.edit("learned.md", /.*/s, whole);
  expect((await home.say(["/axioms"])).stdout).toContain("Rule: I drink tea");
});

test("when its memory is edited, it goes, and the next dream makes it from the new words", async () => {
  const home = await withAxiom();
  home.edit("learned.md", "I drink tea", "i drink tea!");
  expect((await home.say(["/axioms"])).stdout).toContain("Rule: I drink tea");
  home.edit("learned.md", "i drink tea!", "I never drink tea");
  await home.say(["Hello"], { day: 5 });
  expect(home.request()).not.toContain("Rule:");
  await home.say(["/dream"], { day: 5 });
  expect(home.read("axioms.md").match(/Rule: [\w ]*\w/g)).toEqual(["Rule: I never drink tea"]);
});

test("it stays if the person has corrected it along with its memory", async () => {
  const home = await withAxiom();
  for (const name of ["learned.md", "axioms.md"]) home.edit(name, "drink tea", "drink green tea");
  await home.say(["/dream", "Hello"], { day: 5 });
  expect(home.request()).toContain("Rule: I drink green tea");
});

test("one that was stored with no basis gets it in a dream", async () => {
  const home = await withAxiom();
  home.edit("axioms.md", /,"basis":"\w+"/, "");
  expect((await home.say(["/axioms", "/dream"], { day: 5 })).stdout).toContain("Rule:");
  home.edit("learned.md", "I drink tea", "I never drink tea");
  expect((await home.say(["/axioms"])).stdout).toContain("no axioms");
});
