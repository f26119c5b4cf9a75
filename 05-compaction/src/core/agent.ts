// An agent is a folder: AGENT.md says what it is for, and SOUL.md how it carries itself.
import * as z from "zod";
import { readDefinition } from "../lib/front-matter.ts";
import { unknownName } from "../lib/nearest.ts";
import { findEntry, foldersWith } from "../lib/paths.ts";
import { isLink } from "../lib/real-path.ts";
import type { Reading } from "../lib/settings.ts";
import { readTextFile } from "../lib/text-file.ts";
import {
  type Choices,
  keepGoingSettings,
  type Llm,
  type LlmSettings,
  llmSettings,
} from "./config.ts";

export interface Agent {
  id: string;
  name: string;
  description: string;
  /** The agent's own part of the system prompt. */
  persona: string;
  llm: Llm;
  /** Its model settings, with a session's choices laid over them. */
  llmWith(choices: Choices): Llm;
  /** The only tools that it is offered. Undefined means all. */
  tools?: string[];
  allowSkills: boolean;
}

const frontMatter = z.object({
  name: z.string().optional(),
  description: z.string().default(""),
  llm: llmSettings.default({}),
  model: llmSettings.shape.model,
  max_tokens: llmSettings.shape.max_tokens,
  ...keepGoingSettings.shape,
  tools: z.array(z.string()).optional(),
  allow_skills: z.boolean().default(false),
});

export class Agents {
  readonly #folder: string;
  readonly #reading: Reading;
  readonly #chooseLlm: (layers: LlmSettings[], choices: Choices) => Llm;

  constructor(
    folder: string,
    reading: Reading,
    chooseLlm: (layers: LlmSettings[], choices: Choices) => Llm,
  ) {
    this.#folder = folder;
    this.#reading = reading;
    this.#chooseLlm = chooseLlm;
  }

  ids(): string[] {
    return foldersWith(this.#folder, "AGENT.md", this.#reading.warn).map(({ id }) => id);
  }

  /** The agents' files that lie elsewhere, behind a link, as when they are kept with dotfiles. */
  linkedPaths(): string[] {
    const paths = foldersWith(this.#folder, "AGENT.md").flatMap(({ folder, file }) => [
      folder,
      file,
    ]);
    return paths.filter(isLink);
  }

  /** Every agent that is not broken. */
  all(): Agent[] {
    return this.ids().flatMap((id) => {
      try {
        return this.load(id);
      } catch {
        return [];
      }
    });
  }

  load(wanted: string): Agent {
    const known = foldersWith(this.#folder, "AGENT.md");
    const found = known.find(({ id }) => id.toLowerCase() === wanted.toLowerCase());
    if (!found) {
      throw new Error(
        `${unknownName("agent", wanted, this.ids())} Each is a folder with an AGENT.md in ${this.#folder}.`,
      );
    }

    const { data, body } = readDefinition(found.file, frontMatter, this.#reading);
    const soulFile = findEntry(found.folder, "SOUL.md");
    const soul = soulFile && readTextFile(soulFile, this.#reading.maxBytes).trim();
    const { model, max_tokens } = data;
    const layers = [{ model, max_tokens, ...keepGoingSettings.parse(data), ...data.llm }];
    return {
      id: found.id,
      name: data.name ?? found.id,
      description: data.description,
      persona: soul ? `${body}\n\n## Personality\n\n${soul}` : body,
      llm: this.#chooseLlm(layers, {}),
      llmWith: (choices) => this.#chooseLlm(layers, choices),
      tools: data.tools,
      allowSkills: data.allow_skills,
    };
  }
}
