// How a server works with the others on its database: it follows their turns, acts on a /stop that
// another received, and abandons its own turns if it loses the database.

import { once } from "node:events";
import type { Health } from "../../core/channel.ts";
import { describeError } from "../../lib/errors.ts";
import type { Joining, Notices, Peers } from "../../server/peers.ts";
import type { Database } from "./database.ts";
import type {} from "./notices.ts";
import { joinAsGateway, joinAsWorker } from "./remote.ts";
import { turnsIn } from "./turns.ts";

export function peers(database: Database, notices: Notices, mostTurns: number): Peers {
  const turns = turnsIn(database);
  const isGateway = database.role !== "worker";
  const isWorker = database.role !== "gateway";

  /** Shows the typing indicator in each chat that another process is answering. */
  async function showOthersTyping({ attend, log }: Joining, signal: AbortSignal): Promise<void> {
    const typing = new Map<string, AbortController>();
    function keepOnly(conversations: string[]): void {
      for (const [conversation, over] of typing) {
        if (!conversations.includes(conversation) && typing.delete(conversation)) over.abort();
      }
    }
    const following = turns.follow(signal, async (conversations) => {
      keepOnly(conversations);
      for (const conversation of conversations.filter((each) => !typing.has(each))) {
        const job = await turns.find(conversation);
        if (!job) continue;
        const over = new AbortController();
        typing.set(conversation, over);
        attend(job.data.from, over.signal).catch((error) => log.warn(describeError(error)));
      }
    });
    await following.finally(() => keepOnly([]));
  }

  function join(server: Joining) {
    const { runs, log } = server;
    database.events.on("up", () => log.info("The database is back."));
    database.events.on("lost", (cause) => {
      log.error(`${describeError(cause)} Work stops until it is back.`);
      runs.cutOff();
    });
    const otherWorkers = async () => (await database.count("workers")) - Number(isWorker);
    const share = isGateway
      ? joinAsGateway(notices, server, otherWorkers)
      : joinAsWorker(notices, server);

    const loops: ((signal: AbortSignal) => Promise<void>)[] = [];
    if (isGateway) loops.push((signal) => showOthersTyping(server, signal));
    if (isWorker) loops.push((signal) => turns.onStopRequests(signal, runs.stop));
    return { loops, share };
  }

  return {
    isGateway,
    isWorker,
    mostTurns,
    turns,
    join,
    notices,
    ousted: database.ousted,
    health: (): Health => ({ state: database.isUp() ? "up" : "down", detail: "" }),
    async reachable(signal: AbortSignal): Promise<boolean> {
      if (!database.isUp()) await once(database.events, "up", { signal }).catch(() => {});
      return !signal.aborted;
    },
  };
}
