import type { Demo } from "../scripts/demo/script.ts";

export default {
  title: "It remembers in a new session",
  async play(stage) {
    await stage.narrate("You ask it to remember one fact, and mention another only in passing.");
    await stage.start("chat");
    stage.script(
      "chat",
      (sent) => {
        const text = `Their jar supplier is ${sent.find(/supplier is ([^.]+)/)}.`;
        return { calls: [["remember", { text, topic: "suppliers" }]] };
      },
      (sent) => `Saved, in ${sent.findNewest(/Saved in (\S+)\./)}.`,
      "Dill, garlic and black pepper.",
    );
    await stage.type("Remember that my jar supplier is Northside Glass.");
    await stage.type("I am allergic to mustard. What else can go in a gherkin brine?");

    await stage.narrate(
      "Every ten messages, a separate model call reads what you have typed and keeps what matters. " +
        "This is reflection. The reflect tool does it at once.",
    );
    stage.script("reflection", (sent) => {
      return JSON.stringify([`They are allergic to ${sent.find(/I am allergic to (\w+)/)}.`]);
    });
    stage.script("chat", { calls: [["reflect", {}]] }, (sent) => {
      return `I kept this: ${sent.findNewest(/Facts saved: \["(.*)"\]/)}`;
    });
    await stage.type("That's all for today. Reflect on what I told you.");
    await stage.confirm(stage.read("memories/topics/*.md"), "The notes are plain Markdown:");
    await stage.show("memories/topics/*.md");

    await stage.narrate("Now a new session, which has none of those messages.");
    await stage.type("/clear");
    stage.script(
      "chat",
      (sent) => `Not for you: you are ${sent.find(/<recalled.*?(allergic to \w+)/s)}.`,
      (sent) => `From ${sent.findNewest(/<recalled.*?supplier is ([^.]+)/s)}.`,
    );
    await stage.type("Would mustard seeds be good in my next batch?");
    const recalled = /<recalled.*?>(.*?)<\/recalled>/s.exec(stage.lastSent("chat"))?.[1]?.trim();
    await stage.confirm(
      recalled,
      `The program searched the notes for your words, and sent this along with them:\n${recalled}`,
    );
    await stage.type("Where do I order jars?");
    await stage.confirm(
      /<recalled.*Northside/s.test(stage.lastSent("chat")),
      "Other words found the other note. Notes go with your message, and not in the system " +
        "prompt, so the prompt cache is kept.",
    );
  },
} satisfies Demo;
