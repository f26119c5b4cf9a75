// What a server does because there are others: it follows their turns, obeys a /stop that one of
// them received, and gives up its own turns when it loses the database that they share.

import { once } from "node:events";
import type { Health } from "../../core/channel.ts";
import { describeError } from "../../lib/errors.ts";
import type { Joining, Notices, Peers } from "../../server/peers.ts";
import type { Database } from "./database.ts";
import { askingGateway, servingWorkers } from "./gateway-commands.ts";
import type {} from "./notices.ts";
import type { Turns } from "./turns.ts";
import { answerGateway, askWorkers } from "./worker-activities.ts";

interface Options {
  database: Database;
  notices: Notices;
  turns: Turns;
  mostTurns: number;
  /** How many processes take turns, this one included. */
  countWorkers(): Promise<number>;
}

export function peers({ database, notices, turns, mostTurns, countWorkers }: Options): Peers {
  const isGateway = database.duty !== "worker";
  const isWorker = database.duty !== "gateway";

  /** Shows the typing sign wherever another process is working on an answer. */
  async function attendOthers({ attend, log }: Joining, signal: AbortSignal): Promise<void> {
    const attended = new Map<string, AbortController>();
    function keepOnly(conversations: string[]): void {
      for (const [conversation, over] of attended) {
        if (!conversations.includes(conversation) && attended.delete(conversation)) over.abort();
      }
    }
    const following = turns.follow(signal, async (conversations) => {
      keepOnly(conversations);
      for (const conversation of conversations.filter((each) => !attended.has(each))) {
        const job = await turns.find(conversation);
        if (!job) continue;
        const over = new AbortController();
        attended.set(conversation, over);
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
    const share = isGateway ? servingWorkers(notices, server.sessions) : askingGateway(notices);
    if (isGateway) {
      const countOthers = async () => (await countWorkers()) - Number(isWorker);
      server.stopping.add({ activities: askWorkers(notices, countOthers) });
    } else answerGateway(notices, server.activities, (error) => log.warn(describeError(error)));

    const loops: ((signal: AbortSignal) => Promise<void>)[] = [];
    if (isGateway) loops.push((signal) => attendOthers(server, signal));
    if (isWorker) loops.push((signal) => turns.obeyStops(signal, runs.stop));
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
