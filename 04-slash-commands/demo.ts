import type { Demo, Sent } from "../scripts/demo/script.ts";

function fern({ text }: Sent): string {
  const day = /fern on (\w+)/.exec(text)?.[1];
  return day ? `On ${day}.` : "Nothing in this chat says. Shall I look in your notes?";
}

export default {
  title: "Commands go to the program, not to the model",
  async play(stage) {
    await stage.narrate("First an ordinary message, which goes to the model.");
    await stage.start("chat");
    stage.script(
      "chat",
      { calls: [["read", { path: "notes.txt" }]] },
      (sent) => `You need ${sent.findNewest(/Buy (.*)\./)}.`,
    );
    await stage.type("What does notes.txt say that I should buy?");

    await stage.narrate("Now three lines that start with a slash. The last is a typing mistake.");
    const before = stage.calls().length;
    await stage.type("/help");
    await stage.type("/session");
    await stage.type("/claer");
    await stage.confirm(
      stage.calls().length === before,
      "The program answered all three by itself, with no model call and so at no cost.",
    );
    stage.script("chat", fern);
    await stage.type("And when do I water the fern?");
    await stage.confirm(
      !/\/help|\/session|\/claer/.test(stage.lastSent("chat")),
      "That request held none of the three, since commands stay out of the history.",
    );

    await stage.narrate("A command can do what no message can, such as start a new session.");
    await stage.type("/clear");
    const next = stage.calls().length;
    stage.script("chat", fern);
    await stage.type("When do I water the fern?");
    await stage.confirm(
      stage.calls()[next]?.request.messages.length === 1,
      "After /clear, the model was sent that one question and nothing from before it.",
    );
  },
} satisfies Demo;
