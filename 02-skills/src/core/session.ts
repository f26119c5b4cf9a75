// One conversation with one agent. This list is all the memory that the model has.
import { randomUUID } from "node:crypto";
import type { Agent } from "./agent.ts";
import type { Message } from "./model.ts";

export class Session {
  readonly id: string = randomUUID();
  readonly agent: Agent;
  /** The folder that its tools work in. */
  readonly cwd: string;
  readonly messages: Message[] = [];

  constructor(agent: Agent, cwd: string) {
    this.agent = agent;
    this.cwd = cwd;
  }

  async append(message: Message): Promise<void> {
    this.messages.push(message);
  }
}
