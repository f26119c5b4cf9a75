import type { Demo } from "../scripts/demo/script.ts";

const HOUR = 3_600_000;

export default {
  title: "A reminder fires, and a missed job catches up",
  files: { "files/stock.txt": "gherkins: 14 jars\nkimchi: 3 jars\n" },
  async play(stage) {
    await stage.narrate(
      "This server has the terminal as a channel, so its answers come behind a │. Ask for a " +
        "reminder, and then type nothing.",
    );
    await stage.start("server", "--chat");
    stage.script(
      "chat",
      (sent) => {
        const at = `in ${sent.find(/in (\d+) seconds/)}s`;
        const prompt = `Tell the user to ${sent.find(/seconds to (.*)/)}`;
        return { calls: [["cron_add", { name: "Jars", at, prompt }]] };
      },
      (sent) => `I will. It is saved as "${sent.findNewest(/Saved (\w+)/)}".`,
    );
    stage.script("cron", (sent) => `Time to ${sent.find(/Tell the user to (.*)/)}`);
    await stage.type("Remind me in 3 seconds to take the jars off the boil.");
    await stage.waitFor("the reminder", () => stage.turns("cron") > 0, 10);
    await stage.settle();
    await stage.confirm(
      stage.calls("cron")[0]?.request.messages.length === 1,
      "The clock sent that message, through the same inbox as yours. It ran in a new session, so " +
        "the job's prompt had to say all that was needed.",
    );

    await stage.stop();
    await stage.narrate(
      "A job is a file. With the server stopped, the demo writes an hourly one and dates it three " +
        "and a half hours ago, as if the laptop had been shut since. Three runs have been missed.",
    );
    const since = new Date(Date.now() - 3.5 * HOUR).toISOString();
    const prompt = "Read stock.txt, and report anything with under 5 jars.";
    stage.write("crons/stock/CRON.md", `---\nevery: 1h\nsince: ${since}\n---\n${prompt}\n`);
    await stage.show("crons/stock/CRON.md");
    stage.script("cron", { calls: [["read", { path: "stock.txt" }]] }, (sent) => {
      return `You are running low on ${sent.findNewest(/^(\w+): [0-4] jars/m)}.`;
    });
    await stage.start("server", "--chat");
    await stage.settle();
    await stage.wait(2.5); // The clock looks every two seconds, so a second run would have begun.
    const runs = stage.calls("cron").filter(({ round, request }) => {
      return round === 1 && JSON.stringify(request.messages).includes(prompt);
    });
    await stage.confirm(
      runs.length === 1,
      "Three missed times led to one run. The clock asks whether a due time has passed since it " +
        "last ran the job, and not how many have.",
    );
  },
} satisfies Demo;
