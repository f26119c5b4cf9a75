import type { Demo } from "../scripts/demo/script.ts";

const TOTAL = `import { readFileSync } from "node:fs";

const rows = readFileSync("sales.csv", "utf8").trim().split("\\n");
const amounts = rows.map((row) => Number(row.split(",")[1]));
console.log("Total:", amounts.reduce((sum, amount) => sum + amount));
`;

export default {
  title: "Find a bug, fix it, and check the fix",
  files: {
    "files/total.mjs": TOTAL,
    "files/sales.csv": "item,amount\ngherkins,42\nsauerkraut,18\nkimchi,27\n",
  },
  async play(stage) {
    await stage.narrate(
      "A script that adds up a market stall's sales is broken. You ask once. The loop then calls " +
        "the model, runs the tools that it asks for, and repeats. It asks you before any shell command.",
    );
    await stage.start("chat");
    const run: [string, object] = ["bash", { command: "node total.mjs" }];
    stage.script(
      "chat",
      { say: "I'll run it first.", calls: [run] },
      (sent) => ({
        say: `It prints ${sent.findNewest(/Total: (NaN)/)}. I'll read the script and its data.`,
        calls: [
          ["read", { path: "total.mjs" }],
          ["read", { path: "sales.csv" }],
        ],
      }),
      (sent) => {
        const split = sent.findNewest(/\.split\("\\n"\)/);
        return {
          say: `The heading "${sent.findNewest(/^item,.*/m)}" is added up as a sale. I'll skip it.`,
          calls: [["edit", { path: "total.mjs", old_text: split, new_text: `${split}.slice(1)` }]],
        };
      },
      { say: "Now I'll check the fix.", calls: [run] },
      (sent) => `Fixed: it skips the heading, and the total is ${sent.findNewest(/Total: (\d+)/)}.`,
    );
    await stage.type("total.mjs gives the wrong total. Can you fix it?");
    await stage.confirm(
      stage.calls().length > 1 && stage.read("files/total.mjs") !== TOTAL,
      `One message took ${stage.calls().length} rounds, and each request held every result so ` +
        "far. The model only asked for things. It was the program that changed the file:",
    );
    await stage.show("files/total.mjs");
  },
} satisfies Demo;
