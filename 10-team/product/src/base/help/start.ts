// /start: the greeting. Some chat apps send this line when a person first opens the chat.
import type { Command } from "../../../../src/core/command.ts";
import type { Role } from "../../../../src/core/sender.ts";

const OFFERS: Record<Role, string> = {
  owner: "You are my owner, so I can also work with your files and run commands for you.",
  admin: "You are an admin, so I can also work with files and run commands for you.",
  user: "I can answer questions, and help you to write and plan.",
};

export const start: Command = {
  name: "start",
  description: "Say hello",
  role: "user",
  readOnly: true,
  async execute(_args, { agent }, { sender }) {
    const how = sender.group ? "Mention me, or reply to me, to ask" : "Just write, to ask";
    // A group is not told who holds which rights. With no line break, the text is not set as code.
    return [
      `Hello, I am ${agent.name}. ${how} me anything.`,
      OFFERS[sender.group ? "user" : sender.role],
      "/clear starts a new conversation, /stop stops me, and /help lists the other commands.",
    ].join(" ");
  },
};
