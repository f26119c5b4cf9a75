// Opens the session that the user means: a new one, the latest, a chosen one, or a fork of one.

import { randomUUID } from "node:crypto";
import type { Entry, Header } from "../../../../src/core/entries.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { Choices } from "../../config/config.ts";
import type { Agents } from "../../core/agent.ts";
import { latestIn, sameFolderAs } from "../../core/session-folder.ts";
import type { Log, SessionStore } from "../../core/session-store.ts";
import { copyOfBranch, setName } from "../../core/session-tree.ts";
import { StoredSession } from "../../core/stored-session.ts";
import { describeError } from "../../lib/errors.ts";
import { VERSION } from "./format.ts";

interface Choice extends Choices {
  agent?: string;
  continue?: boolean;
  /** An id, the start of one, a name or a path. */
  session?: string | false;
  fork?: string;
  name?: string;
}

interface Options {
  store: SessionStore;
  agents: Agents;
  defaultAgent: string;
  cwd: string;
  workspace: string;
  now(): Date;
  warn(text: string): void;
}

export type Sessions = ReturnType<typeof createSessions>;

export function createSessions(options: Options) {
  const { store, agents, defaultAgent, cwd, workspace, now, warn } = options;

  async function open(choice: Choice): Promise<Session> {
    const session = await find(choice);
    if (choice.name) await setName(session, choice.name);
    await session.choose(choice);
    return session;
  }

  async function find(choice: Choice): Promise<Session> {
    if (choice.session) return await resume(choice.session, choice.agent);
    if (choice.fork) {
      const { header, entries } = await store.read(choice.fork);
      const branch = copyOfBranch(entries, entries.at(-1)?.id ?? null);
      return await create(choice.agent ?? header.agent, branch, header.id);
    }
    if (choice.continue) {
      const id = await latestIn(store, { cwd, workspace, agent: choice.agent });
      if (id) return await resume(id);
      warn(
        `There is no earlier session to continue in ${cwd}, so this is a new one. -r lists all.`,
      );
    }
    return await create(choice.agent);
  }

  async function create(agentId?: string, entries: Entry[] = [], parentSession?: string) {
    const agent = agents.load(agentId || defaultAgent);
    const header: Header = {
      type: "session",
      format: "brine",
      version: VERSION,
      id: randomUUID(),
      timestamp: now().toISOString(),
      agent: agent.id,
      cwd,
      parentSession,
    };
    return new StoredSession(agent, cwd, await store.create({ header, entries }), now);
  }

  async function resume(id: string, wanted?: string): Promise<Session> {
    const log = await store.open(id);
    try {
      if (log.header.cwd && !sameFolderAs(cwd)(log.header.cwd)) {
        warn(
          `This session began in ${log.header.cwd}, but its tools now work in ${cwd}. See --cwd.`,
        );
      }
      return new StoredSession(agentOf(log, wanted), cwd, log, now);
    } catch (cause) {
      await log.close();
      const way = `To go on with another agent: --fork ${log.header.id.slice(0, 8)} --agent <id>`;
      throw new Error(`${describeError(cause)} ${way}`, { cause });
    }
  }

  function agentOf({ header }: Log, wanted?: string) {
    if (wanted && header.agent && wanted.toLowerCase() !== header.agent.toLowerCase()) {
      throw new Error(`That session is with the agent "${header.agent}".`);
    }
    return agents.load(header.agent || wanted || defaultAgent);
  }

  return { open, create, cwd, has: store.has, list: store.list };
}
