// Lists what a session can use: tools, models, commands, skills, prompts and context files.

import { toPiModel } from "../compat/pi-shapes.ts";
import { likelyProvider, parseModel, parseProvider } from "../config/config.ts";
import type { Conversation } from "./conversation.ts";
import { nextTurn } from "./reading.ts";
import type { AgentSession, CommandInfo } from "./types.ts";

type Lists =
  "ActiveToolNames" | "AvailableModels" | "Commands" | "Skills" | "Prompts" | "AgentsFiles";

export function resources(chat: Conversation): Pick<AgentSession, `get${Lists}`> {
  const { engine, config, templates, skills } = chat.app;
  const { commands } = engine;

  return {
    getActiveToolNames: () => nextTurn(chat).tools.map(({ name }) => name),

    getAvailableModels() {
      const { session } = chat;
      const offered = commands.find("model")?.complete?.(session) ?? [];
      return offered
        .filter((word) => word !== "next")
        .map((id) => {
          const choice = parseProvider(parseModel(id));
          const provider = choice.provider ?? likelyProvider(choice.model, session.llm.wanted);
          return toPiModel(session.agent.llmWith({ ...choice, provider }), config.prices);
        });
    },

    getCommands() {
      const prompts = new Set(templates().map(({ name }) => name));
      const extensions = new Set(chat.app.extensions.commands().map(({ name }) => name));
      return commands.list().flatMap(({ name, description }): CommandInfo[] => {
        if (extensions.has(name)) return [{ name, description, source: "extension" }];
        if (name.startsWith("skill:")) return [{ name, description, source: "skill" }];
        return prompts.has(name) ? [{ name, description, source: "prompt" }] : [];
      });
    },

    getSkills: () =>
      skills.list().map(({ name, description, file }) => ({ name, description, filePath: file })),

    getPrompts: () =>
      templates().map(({ name, description, usage }) => ({
        name,
        description,
        argumentHint: usage,
      })),

    // Parsed from the system prompt, so these are exactly the files that the model is given.
    getAgentsFiles() {
      const found = nextTurn(chat).system.matchAll(
        /^<context-file path="(.*)">\n([\s\S]*?)\n<\/context-file>$/gm,
      );
      return [...found].map(([, path = "", content = ""]) => ({
        path: path.replace(/&#(\d+);/g, (_, code) => String.fromCharCode(Number(code))),
        content,
      }));
    },
  };
}
