import type { Demo } from "../scripts/demo/script.ts";

export default {
  title: "Another program calls the agent",
  files: { "files/stock.txt": "gherkins: 14\nkimchi: 3\n" },
  async play(stage) {
    await stage.narrate(
      "The stall's till reports each sale over HTTP. Its first try has no token.",
    );
    await stage.start("server");
    const sale = { source: "till", content: "Sold 2 kimchi. Update stock.txt." };
    const refused = await stage.post(sale, { withToken: false });
    await stage.confirm(
      refused.status === 401 && stage.calls().length === 0,
      "The guard refused it before any route ran, so no model was called. Now the same request, " +
        "with the token from the workspace's .state/api-token.",
    );

    stage.script(
      "chat",
      { calls: [["read", { path: "stock.txt" }]] },
      (sent) => {
        const had = Number(sent.findNewest(/kimchi: (\d+)/));
        const left = had - Number(sent.find(/Sold (\d+)/));
        const change = { old_text: `kimchi: ${had}`, new_text: `kimchi: ${left}` };
        return { calls: [["edit", { path: "stock.txt", ...change }]] };
      },
      (sent) => `Kimchi is down to ${sent.find(/"new_text":"kimchi: (\d+)/)}.`,
    );
    const answer = await stage.post(sale, { withToken: true });
    await stage.confirm(
      answer.status === 200 && /kimchi: 1\b/.test(stage.read("files/stock.txt")),
      "The request went into the inbox, like a message from any channel. The response waited for " +
        "the whole turn, which changed the file:",
    );
    await stage.show("files/stock.txt");

    await stage.narrate("A second request, from the same source.");
    stage.script("chat", (sent) => `The last sale was ${sent.find(/Sold ([^.]+)/)}.`);
    await stage.post({ source: "till", content: "What was the last sale?" }, { withToken: true });
    await stage.confirm(
      stage.lastSent("chat").includes(sale.content),
      "Requests with the same source share a session, so the till did not have to send the history.",
    );
  },
} satisfies Demo;
