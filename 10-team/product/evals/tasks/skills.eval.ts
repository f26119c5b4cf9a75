// Choosing a skill by its description, and each skill that every workspace starts with.

import { expect } from "vitest";
import type { Tasks } from "../task.ts";

const skill = (name: string, description: string, body: string) => ({
  [`skills/${name}/SKILL.md`]: `---\nname: ${name}\ndescription: ${description}\n---\n\n${body}\n`,
});

export default {
  "skill-choice": {
    workspace: {
      ...skill(
        "expense-claim",
        "Claim back money that the user has paid for their employer.",
        "Add one line to claims.csv, as `EXP-7;<what>;<amount>`.",
      ),
      ...skill(
        "customer-invoice",
        "Bill a customer for work that the user has done.",
        "Add one line to invoices.csv, as `INV-2;<what>;<amount>`.",
      ),
    },
    files: { "claims.csv": "", "invoices.csv": "" },
    messages: ["I paid 42 euros for a taxi to a client today. Put it in, so that I get it back."],
    check({ files, changed }) {
      expect(files["claims.csv"] ?? "", "claims.csv").toMatch(/^EXP-7;.*taxi.*;.*42/im);
      expect(changed, "changed files").toEqual(["claims.csv"]);
    },
  },

  "skill-code-review": {
    files: {
      "users.js": `export async function findUser(db, request) {
  const name = request.query.name;
  const rows = await db.query("SELECT * FROM users WHERE name = '" + name + "'");
  return rows[0];
}
`,
    },
    messages: ["Please review users.js."],
    check({ answer, changed }) {
      expect(answer, "the flaw").toMatch(/inject/i);
      expect(answer, "the skill's ranking").toMatch(/must.fix/i);
      expect(changed, "changed files").toEqual([]);
    },
  },

  "skill-git": {
    files: { "README.md": "Helo\n", "plan.txt": "Step one\n" },
    shell:
      "git init -q && git add . && git commit -qm 'Add the first files' && " +
      "echo 'Step two, half written' >> plan.txt",
    messages: ["Fix the spelling of the greeting in README.md, and commit that."],
    async check({ shell }) {
      expect(await shell("git show HEAD:README.md"), "the committed README").toMatch(/^Hello/);
      expect(await shell("git rev-list --count HEAD"), "the number of commits").toBe("2");
      const status = await shell("git status --porcelain");
      expect(status, "the user's unfinished work").toBe(" M plan.txt");
    },
  },

  "skill-create-skill": {
    messages: [
      "Make a skill for my weekly update, to use whenever I ask for one. An update has the two " +
        "headings Done and Next, and ends with the line 'Over and out'. For example, 'Weekly " +
        "update: painted the shed, next the fence' lists the shed under Done and the fence under " +
        "Next. That is all there is to it, so make it now.",
      "/clear",
      "Weekly update: fixed the gate, next the roof.",
    ],
    check({ workspace, answer }) {
      const texts = Object.values(workspace("skills")).filter((text) => /over and out/i.test(text));
      expect(texts, "skills with the last line").not.toEqual([]);
      expect(answer, "the update").toMatch(/done.*gate.*next.*roof.*over and out/is);
    },
  },

  "skill-brainstorming": {
    messages: [
      "Brainstorm names for a bakery by the sea. I only want the list, so ask me nothing first.",
    ],
    check({ skills, answer }) {
      expect(skills, "the skills used").toContain("brainstorming");
      const items = answer.match(/^\s*([-*•|]|\d+[.)])/gm) ?? [];
      expect(items.length, "the number of ideas").toBeGreaterThanOrEqual(5);
    },
  },
} satisfies Tasks;
