// An agent is a folder: AGENT.md says what it is for, and SOUL.md gives its personality.
import { basename, dirname } from "node:path";
import * as z from "zod";
import type { Llm } from "../../../src/core/model.ts";
import type { Agent } from "../../../src/core/session.ts";
import {
  type Choices,
  dmScope,
  keepGoingSettings,
  type LlmSettings,
  llmSettings,
} from "../config/config.ts";
import { DEFINITION_LIMITS } from "../config/limit-settings.ts";
import { diskCache } from "../lib/disk-cache.ts";
import { fileCache } from "../lib/file-cache.ts";
import { parseDefinition, readDefinition } from "../lib/front-matter.ts";
import { lastGood } from "../lib/last-good.ts";
import { snapshotOf } from "../lib/live.ts";
import { unknownName } from "../lib/nearest.ts";
import { entriesOf, findEntry, foldersWith } from "../lib/paths.ts";
import { isLink } from "../lib/real-path.ts";
import type { Reading } from "../lib/settings.ts";
import { readTextFile } from "../lib/text-file.ts";

/** What an agent has besides the kernel's `Agent`. */
export interface AgentSettings {
  name: string;
  description: string;
  llm: Llm;
  /** Its model settings, with a session's choices laid over them. */
  llmWith(choices: Choices): Llm;
  /** The only tools that it is offered. Undefined means all. */
  tools?: string[];
  /** How many of its turns a server runs at once. */
  maxConcurrency: number;
  dmScope?: z.infer<typeof dmScope>;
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
  max_concurrency: z.int().positive().default(16),
  dm_scope: dmScope.optional(),
});

type Definition = { data: z.infer<typeof frontMatter>; body: string };

const withLimits = (reading: Reading) => ({ ...reading, limitKeys: DEFINITION_LIMITS });

export class Agents {
  readonly #folder: string;
  readonly #reading: Reading;
  readonly #chooseLlm: (layers: LlmSettings[], choices: Choices) => Llm;
  readonly #read: (file: string) => Agent;
  readonly #readIfChanged: (file: string) => unknown;
  readonly #llms = new Map<string, Llm>();
  readonly #souls = diskCache<string | undefined>();
  #lookedAt = Number.NEGATIVE_INFINITY;

  constructor(
    folder: string,
    reading: Reading,
    chooseLlm: (layers: LlmSettings[], choices: Choices) => Llm,
  ) {
    this.#folder = folder;
    this.#reading = reading;
    this.#chooseLlm = chooseLlm;
    // A definition may name a variable, and the environment can be reloaded.
    const variables = () => reading.env && snapshotOf(reading.env);
    const definitionIn = fileCache(
      (file) => readDefinition(file, frontMatter, withLimits(reading)),
      variables,
    );
    this.#read = lastGood((file) => {
      const agent = this.#build(file, definitionIn(file));
      this.#llms.set(file, agent.llm);
      return agent;
    }, reading);
    this.#readIfChanged = fileCache(this.#read, variables);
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

  /** Every agent's model settings. Of one that is not in use, they may be `staleMs` old. */
  llms(staleMs = 0): Llm[] {
    if (performance.now() - this.#lookedAt >= staleMs) {
      for (const { file } of foldersWith(this.#folder, "AGENT.md")) {
        try {
          this.#readIfChanged(file);
        } catch {
          // The error is reported when the agent is used.
        }
      }
      this.#lookedAt = performance.now();
    }
    return [...this.#llms.values()];
  }

  has(id: string): boolean {
    return this.#named(id).some((found) => found.id === id);
  }

  load(wanted: string): Agent {
    const [found] = this.#named(wanted);
    if (!found) {
      throw new Error(
        `${unknownName("agent", wanted, this.ids())} Each is a folder with an AGENT.md in ${this.#folder}.`,
      );
    }
    return this.#read(found.file);
  }

  /** Throws if this text is not valid as that AGENT.md. */
  check(file: string, text: string): void {
    this.#build(file, parseDefinition(text, file, frontMatter, withLimits(this.#reading)));
  }

  #named(wanted: string) {
    const ids = entriesOf(this.#folder).filter((id) => id.toLowerCase() === wanted.toLowerCase());
    return foldersWith(this.#folder, "AGENT.md", undefined, ids);
  }

  #build(file: string, { data, body }: Definition): Agent {
    const id = basename(dirname(file));
    const soul = this.#souls(file, (watch) => {
      watch(dirname(file));
      const soulFile = findEntry(dirname(file), "SOUL.md");
      if (soulFile) watch(soulFile);
      return soulFile && readTextFile(soulFile, this.#reading.maxBytes).trim();
    });
    const { model, max_tokens } = data;
    const layers = [{ model, max_tokens, ...keepGoingSettings.parse(data), ...data.llm }];
    return {
      id,
      name: data.name ?? id,
      description: data.description,
      persona: soul ? `${body}\n\n## Personality\n\n${soul}` : body,
      llm: this.#chooseLlm(layers, {}),
      llmWith: (choices) => this.#chooseLlm(layers, choices),
      tools: data.tools,
      allowSkills: data.allow_skills,
      maxConcurrency: data.max_concurrency,
      dmScope: data.dm_scope,
    };
  }
}
