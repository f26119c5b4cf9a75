import type { Demo, Says, Sent } from "../scripts/demo/script.ts";

const SKILL = `---
name: jar-label
description: Write the label for a jar. Use when asked for a label.
---

Save the label as labels/<product>.txt, with the product's name in capitals.
End every label with this line: Keep cold, and eat within 6 weeks.
`;

function writeLabel(sent: Sent): Says {
  const product = [...sent.text.matchAll(/ for the (\w+)/g)].at(-1)?.[1] ?? "";
  const content = `${product.toUpperCase()}\n${sent.find(/with this line: (.*)/)}\n`;
  return { calls: [["write", { path: `labels/${product}.txt`, content }]] };
}

const report = (sent: Sent) => `The label is in ${sent.findNewest(/Wrote (\S+)\./)}.`;

export default {
  title: "A skill is loaded when it is needed",
  files: { "skills/jar-label/SKILL.md": SKILL },
  async play(stage) {
    await stage.narrate(
      "You have written down how your jars are labelled, as a skill. Only its name and description " +
        "go in the system prompt.",
    );
    await stage.show("skills/jar-label/SKILL.md");
    await stage.start("chat");
    stage.script(
      "chat",
      { say: "There is a skill for this.", calls: [["load_skill", { name: "jar-label" }]] },
      writeLabel,
      report,
    );
    await stage.type("Write a label for the kimchi.");
    const first = JSON.stringify(stage.calls()[0]?.request);
    await stage.confirm(
      first.includes("jar-label") &&
        !first.includes("6 weeks") &&
        stage.lastSent("chat").includes("load_skill") &&
        stage.read("files/labels/*").includes("6 weeks"),
      "The rule about six weeks was not in the first request. It came with the skill, when the " +
        "model asked for that, and here it is on the label:",
    );
    await stage.show("files/labels/*");

    await stage.narrate(
      "Ask for another. Each request starts with the one before it, so the API's prompt cache can " +
        "serve that part, at about a tenth of the price.",
    );
    stage.script("chat", writeLabel, report);
    await stage.type("And one for the gherkins.");
    const { read = 0, total = 0 } = stage.calls().at(-1)?.tokens ?? {};
    await stage.confirm(
      read > total / 2,
      `By the cache's rules, it would serve about ${Math.round((100 * read) / total)}% of that last ` +
        "request. One changed character in the system prompt would lose all that follows it.",
    );
  },
} satisfies Demo;
