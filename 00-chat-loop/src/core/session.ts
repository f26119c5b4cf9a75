// One conversation with one agent. This list is all the memory that the model has.
import type { Agent } from "./agent.ts";
import type { Message } from "./model.ts";

export class Session {
  readonly agent: Agent;
  readonly messages: Message[] = [];

  constructor(agent: Agent) {
    this.agent = agent;
  }

  async append(message: Message): Promise<void> {
    this.messages.push(message);
  }
}
