import type { Demo, Sent } from "../scripts/demo/script.ts";

/** It can answer only from the request, as a real model does. */
function recall({ text }: Sent): string {
  const name = /stall is called ([^.]+)/.exec(text)?.[1];
  return name ? `Your stall is called ${name}.` : "I don't know. You haven't told me its name.";
}

export default {
  title: "The only memory is the list of messages",
  async play(stage) {
    await stage.narrate(
      "A model remembers nothing between calls. You tell it something and then ask about it. " +
        "Watch how many messages it is sent each time.",
    );
    await stage.start("chat");
    stage.script(
      "chat",
      (sent) => `${sent.find(/called ([^.]+)/)} is a fine name. Good luck at the market!`,
      recall,
    );
    await stage.type("I sell pickles on Saturdays. My stall is called Big Dill.");
    await stage.type("What is my stall called?");
    await stage.confirm(
      stage.lastSent("chat").includes("I sell pickles"),
      "The second request held your first message and its reply, as well as the question. The " +
        "program keeps that list, and sends all of it every time.",
    );

    await stage.narrate("Now leave, start the program again, and ask the same question.");
    await stage.stop();
    await stage.start("chat");
    stage.script("chat", recall);
    await stage.type("What is my stall called?");
    await stage.confirm(
      !stage.lastSent("chat").includes("Big Dill"),
      "The list ended with the process, so the model was sent the question alone. Step 03 keeps " +
        "the list on disk.",
    );
  },
} satisfies Demo;
