import type { Demo } from "../scripts/demo/script.ts";

const SEND = `# Sends an invoice to each customer that is named, and notes it in sent.log.
for name in "$@"; do
  # The mail server is pretend. On its first run it stalls after two invoices.
  if [ ! -e .stalled ] && [ "$(wc -l < sent.log)" -eq 2 ]; then touch .stalled; sleep 60; fi
  echo "sent to $name" | tee -a sent.log
done
`;

export default {
  title: "Killed in the middle of a command, and resumed",
  files: {
    "files/send.sh": SEND,
    "files/customers.txt": "bakery\ncafe\ndeli\nhotel\n",
    "files/sent.log": "",
  },
  async play(stage) {
    await stage.narrate(
      "Four customers must each get one invoice, and never two. If the agent starts sending them, " +
        "the demo will kill it halfway, as a crash would.",
    );
    await stage.start("chat");
    stage.script("chat", { calls: [["read", { path: "customers.txt" }]] }, (sent) => {
      const command = `bash send.sh ${sent.newest.trim().split("\n").join(" ")}`;
      return { say: "I'll send them all.", calls: [["bash", { command }]] };
    });
    await stage.begin("Invoice everyone in customers.txt. The command is: bash send.sh NAME...");
    await stage.waitFor("the mail server to stall", () => stage.exists("files/.stalled"));
    await stage.kill();
    const cutShort = stage.calls().at(-1);
    await stage.confirm(
      cutShort?.reply?.stopReason === "tool_use" && cutShort.results.length === 0,
      "The session's file has the call, which was stored before it ran, but no result. This is " +
        "how far the command got:",
    );
    await stage.show("files/sent.log");

    await stage.narrate("Start again with -c, which continues the latest session.");
    await stage.start("chat", "-c");
    stage.script(
      "chat",
      (sent) => ({
        say: `I am told "${sent.findNewest(/No result was recorded[^.]*/)}", so I'll check the log.`,
        calls: [["read", { path: "sent.log" }]],
      }),
      (sent) => {
        const names = sent.find(/"bash send\.sh ([^"]+)/).split(" ");
        const left = names.filter((name) => !sent.newest.includes(name));
        const command = `bash send.sh ${left.join(" ")}`;
        return { say: `Still to send: ${left.join(" and ")}.`, calls: [["bash", { command }]] };
      },
      (sent) => `Done. The last one went to the ${sent.findNewest(/(\w+)\n\[Exit code 0\]/)}.`,
    );
    await stage.type("You crashed. Please finish the job.");
    const log = stage.read("files/sent.log").trim().split("\n");
    await stage.confirm(
      stage.lastSent("chat").includes("No result was recorded") &&
        log.length === 4 &&
        new Set(log).size === 4,
      "The program did not run the call again. It told the model that the outcome was unknown, " +
        "and left the choice to it. Each customer has one invoice:",
    );
    await stage.show("files/sent.log");
  },
} satisfies Demo;
