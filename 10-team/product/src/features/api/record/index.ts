// The record of a conversation: all that its person should see, stored in order. Turns are recorded
// from their sessions (follower.ts), and everything else from the outbox (outgoing.ts).
import type { Feature } from "../../../../../src/core/feature.ts";
import type { Origin, Place } from "../../../../../src/core/sender.ts";
import type { App } from "../../../base/app.ts";
import type { JobFollower } from "../../../core/followers.ts";
import { API_PLATFORM, CONSOLE_CHAT, isMainConversation, kindOf } from "../../../core/origins.ts";
import { DAY } from "../../../lib/duration.ts";
import { chatFiles } from "./files.ts";
import { originOf } from "./ids.ts";
import { liveState } from "./live.ts";
import type { Service } from "./service.ts";

export type Recording = ReturnType<typeof recording>;

export function recording(app: App) {
  const table = app.store.records();
  const live = liveState(app.storage.peers);
  const files = chatFiles(app);
  let started: Promise<Service> | undefined;
  let sweptAt = Number.NEGATIVE_INFINITY;

  function service(): Promise<Service> {
    started ??= import("./service.ts").then(({ startService }) => startService(app, live, files));
    return started;
  }

  /** The console has a record from the start, and any other source once a client has asked for one. */
  async function has(source: string): Promise<boolean> {
    return source === CONSOLE_CHAT.chat || (await table.head(source)) !== undefined;
  }

  async function serviceFor({ platform, chat }: Place): Promise<Service | undefined> {
    return platform === API_PLATFORM && (await has(chat)) ? await service() : undefined;
  }

  /** The records that follow a turn: its own source's, and the console's if it shares the session. */
  async function sourcesShowing(from: Origin): Promise<string[]> {
    if (kindOf(from) !== "person") return [];
    const own = from.platform === API_PLATFORM && (await has(from.chat)) ? [from.chat] : [];
    const { chat } = CONSOLE_CHAT;
    const isShared =
      isMainConversation(from.conversation) &&
      !own.includes(chat) &&
      app.people.roleOf(from) === "owner" &&
      (await table.head(chat)) &&
      (await app.routing.conversationOf(originOf(chat))) === from.conversation;
    return isShared ? [...own, chat] : own;
  }

  app.sessionStore.afterRemove.add(async (session) => {
    for (const source of await table.recordsWith(session)) {
      await (await service()).forget(source, session);
    }
  });

  const feature: Feature = {
    async followJob(job, stopped) {
      const { from } = job.data;
      const followers: JobFollower[] = [];
      for (const source of await sourcesShowing(from)) {
        followers.push(await (await service()).follow(source, job, stopped));
      }
      return followers.length > 1 ? together(followers) : followers[0];
    },
    async posted(job) {
      await (await serviceFor(job.data.to))?.posted(job);
    },
    async deferredCallChanged(session, callId, change) {
      for (const source of await table.recordsWith(session)) {
        await (await service()).changeCall(source, callId, change);
      }
    },
    async tick() {
      const time = app.now().getTime();
      if (Math.abs(time - sweptAt) < DAY) return;
      sweptAt = time;
      await files.removeUnused(table.files);
    },
  };

  return { feature, live, files, has, service };
}

function together(followers: JobFollower[]): JobFollower {
  async function inTurn(step: (follower: JobFollower) => PromiseLike<void>): Promise<void> {
    for (const follower of followers) await step(follower);
  }
  return {
    enter: (session) => inTurn((each) => each.enter(session)),
    observe(event) {
      for (const follower of followers) follower.observe(event);
    },
    settle: (caller) => inTurn((each) => each.settle(caller)),
    [Symbol.asyncDispose]: () => inTurn((each) => each[Symbol.asyncDispose]()),
  };
}
