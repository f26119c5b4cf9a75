import type { Demo } from "../scripts/demo/script.ts";

const PRODUCTS = ["gherkins", "kimchi", "sauerkraut", "beetroot", "chutney"];

/** Seventy batches, of which one went wrong. */
function logOf(first: number, leaking: number): string {
  const lines = Array.from({ length: 70 }, (_, at) => {
    const state = first + at === leaking ? "LEAKING, thrown away" : "sealed, labelled and shelved";
    return `batch ${first + at}: ${PRODUCTS[at % 5]}, ${10 + (at % 7)} jars, ${state}\n`;
  });
  return lines.join("");
}

const LEAK = /(batch \d+).*LEAKING/;
const FROM_MAY = "batch 103: sauerkraut, 12 jars";

export default {
  title: "A long chat is summarised, and goes on",
  files: { "files/may.log": logOf(101, 142), "files/june.log": logOf(201, 219) },
  async play(stage) {
    await stage.narrate(
      "A summary is normally made above 160,000 tokens. Here the threshold is 2,500, which leaves " +
        "room for about one long file.",
    );
    await stage.start("chat", "--compact-threshold", "2500");
    stage.script(
      "chat",
      { calls: [["read", { path: "may.log" }]] },
      (sent) => `In May, only ${sent.findNewest(LEAK)} leaked.`,
    );
    await stage.type("The food inspector comes on Thursday. Read may.log: did any batch go wrong?");
    await stage.type("/context");

    await stage.narrate(
      "The next message brings in a second long file, and its answer needs facts from the first turn.",
    );
    stage.script("summary", (sent) => {
      const [day, batch] = [sent.find(/comes on (\w+)/), sent.find(/only (batch \d+)/)];
      return `The food inspector comes on ${day}. In may.log, only ${batch} leaked.`;
    });
    stage.script("chat", { calls: [["read", { path: "june.log" }]] }, (sent) => {
      const day = sent.find(/<summary.*?comes on (\w+)/s);
      const may = sent.find(/<summary.*?(batch \d+)/s);
      return `On ${day}, report two leaks: ${may} in May, and ${sent.findNewest(LEAK)} in June.`;
    });
    await stage.type("Now read june.log. What must I tell the inspector, and when?");
    await stage.type("/context");
    const sent = stage.lastSent("chat");
    const isMayStored = stage.read(".history/*.jsonl").includes(FROM_MAY);
    await stage.confirm(
      sent.includes("<summary") && !sent.includes(FROM_MAY) && isMayStored,
      "An extra model call wrote a summary, which took the place of the older messages, and the " +
        "work went on. May's log is no longer sent, though the session's file still has all of it.",
    );
  },
} satisfies Demo;
