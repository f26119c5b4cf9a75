import type { Demo, Says, Stage } from "../scripts/demo/script.ts";

const story = "launch";
const claim = (task_id: string): Says => ({ calls: [["claim_task", { story, task_id }]] });

async function subagent(stage: Stage): Promise<void> {
  await stage.narrate(
    "A subagent does one task in a session of its own, while its caller waits. In this server, " +
      "answers to you come behind a │.",
  );
  await stage.start("server", "--chat");
  const task = "Read quotes.txt, and say which jar is cheapest and what it costs.";
  stage.script(
    "chat",
    { calls: [["subagent_dispatch", { agent_id: "pickle", task }]] },
    (sent) => `My subagent says: ${sent.findNewest(/The cheapest.*/)}`,
  );
  stage.script("subagent", { calls: [["read", { path: "quotes.txt" }]] }, ({ newest }) => {
    const quotes = [...newest.matchAll(/^(.*): ([\d.]+)/gm)];
    const [, name, price] = quotes.toSorted((a, b) => Number(a[2]) - Number(b[2]))[0] ?? [];
    return `The cheapest jar is from ${name}, at ${price}.`;
  });
  await stage.type("Have a subagent find the cheapest jar in quotes.txt.");
  await stage.confirm(
    stage.lastSent("subagent").includes("ships in 9 days") &&
      !stage.lastSent("chat").includes("ships in 9 days"),
    "The file went into the subagent's context, and not into the lead's. Only the answer came back.",
  );
}

async function team(stage: Stage): Promise<void> {
  await stage.narrate(
    "Teammates work at the same time as the lead, and report by mail. A board says who has which " +
      "task, and which must wait.",
  );
  /** Keeps the scripted teammates in an order that can be followed. */
  const leadTurns = (count: number) =>
    stage.waitFor("the lead", () => stage.turns("chat") >= count);
  const tasks = [
    { id: "price", title: "Set the price" },
    { id: "flyer", title: "Write the flyer", blocked_by: ["price"] },
  ];
  stage.script(
    "chat",
    { calls: [["task_create", { story, tasks }]] },
    (sent) => {
      const prompt = `Claim "price" in "${story}": ten times ${sent.find(/, at ([\d.]+)\./)}.`;
      return {
        calls: [
          ["team_spawn", { name: "pricer", prompt }],
          ["team_spawn", { name: "writer", prompt: `Claim "flyer" in "${story}", and write it.` }],
        ],
      };
    },
    "The pricer and the writer have started.",
    (sent) => `The ${sent.findNewest(/<mail from="(writer)"/)} has to wait for the price.`,
    (sent) => {
      const content = `Go ahead. ${sent.findNewest(/The price is.*/)}`;
      return { calls: [["team_send", { to: "writer", content }]] };
    },
    "The price is set, and I have told the writer.",
    (sent) => `All done. The flyer is in ${sent.findNewest(/flyer\.txt/)}.`,
  );
  stage.script(
    "pricer",
    () => leadTurns(2).then(() => claim("price")),
    () => leadTurns(3).then(() => ({ calls: [["task_submit", { story, task_id: "price" }]] })),
    (sent) => `The price is ${(10 * Number(sent.find(/ten times (\d+\.\d+)/))).toFixed(2)}.`,
  );
  stage.script(
    "writer",
    () => leadTurns(2).then(() => claim("flyer")),
    (sent) => `I can't start: the flyer is ${sent.findNewest(/waiting for price/)}.`,
    () => leadTurns(4).then(() => claim("flyer")),
    (sent) => {
      const content = `NEW: hot kimchi, ${sent.find(/The price is (\d+\.\d+)/)} a jar!\n`;
      return {
        calls: [
          ["write", { path: "flyer.txt", content }],
          ["task_submit", { story, task_id: "flyer" }],
        ],
      };
    },
    (sent) => `I wrote ${sent.findNewest(/Wrote (\S+)\./)}.`,
  );
  await stage.type(
    `Use two teammates and a story named ${story}. One prices our hot kimchi at ten times that ` +
      "jar. Then the other writes flyer.txt.",
  );
  const results = stage.calls().flatMap((call) => call.results);
  await stage.confirm(
    results.some(({ text }) => text.includes("cannot be claimed: it is waiting")),
    "The board refused a claim that came too early. It is code that keeps the order, not a prompt.",
  );
  const board = await stage.type(`/board ${story}`);
  await stage.confirm(
    stage.lastSent("chat").includes("<mail") &&
      board.includes("[completed]") &&
      stage.exists("files/flyer.txt"),
    "You asked once. The teammates' answers reached the lead as mail, and this is their work:",
  );
  await stage.show("files/flyer.txt");
}

export default {
  title: "A subagent, two teammates and a board",
  files: {
    "files/quotes.txt":
      "Harbour Jars: 0.80, ships in 2 days\nNorthside Glass: 0.65, ships in 4 days\n" +
      "Valley Packaging: 0.72, ships in 9 days\n",
  },
  async play(stage) {
    await subagent(stage);
    await team(stage);
  },
} satisfies Demo;
