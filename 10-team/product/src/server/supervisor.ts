// Keeps each configured channel listening. One that fails is started again, and harms no other.

import type { People } from "../base/roles/people.ts";
import {
  type Channel,
  FinalError,
  type Health,
  type Inbound,
  type Platform,
  type Services,
} from "../core/channel.ts";
import { isOwnDoor } from "../core/origins.ts";
import { backoff, type Clock, pause } from "../lib/clock.ts";
import { describeError } from "../lib/errors.ts";
import type { Log } from "./log.ts";

/** A connection that has lasted this long was sound, and the next wait is short again. */
const STEADY_MS = 60_000;

interface Kept {
  settings: string;
  health: Health;
  channel?: Channel;
  loaded: PromiseWithResolvers<void>;
  /** Resolves when the first try at connecting has gone one way or the other. */
  tried: PromiseWithResolvers<void>;
  stop: AbortController;
  stopped?: Promise<void>;
}

interface Options {
  /** The platforms that should be running now. */
  wanted(): Platform[];
  servicesFor(platform: string): Services;
  receive(platform: string, message: Inbound): Promise<void>;
  people: People;
  clock: Clock;
  log: Log;
}

export type Supervisor = ReturnType<typeof supervisor>;

export function supervisor({ wanted, servicesFor, receive, people, clock, log }: Options) {
  const all = new Map<string, Kept>();

  /** Starts, stops and restarts channels, to match the config. */
  function follow(): void {
    const platforms = wanted();
    for (const [name, { stop }] of all) {
      if (platforms.some((platform) => platform.name === name)) continue;
      stop.abort();
      all.delete(name);
    }
    for (const platform of platforms) {
      // Who is admitted is asked afresh for each message, and is not worth a new connection.
      const settings = JSON.stringify({ ...platform.settings(), allowed_user_ids: undefined });
      const old = all.get(platform.name);
      if (old?.settings === settings) continue;
      old?.stop.abort();
      const health: Health = { state: "connecting", detail: "" };
      const kept: Kept = {
        settings,
        health,
        loaded: Promise.withResolvers(),
        tried: Promise.withResolvers(),
        stop: new AbortController(),
      };
      kept.stopped = Promise.resolve(old?.stopped)
        .then(() => keepUp(platform, kept))
        .finally(kept.tried.resolve);
      all.set(platform.name, kept);
    }
  }

  async function keepUp({ name, open }: Platform, kept: Kept): Promise<void> {
    const { signal } = kept.stop;
    function report(state: Health["state"], detail: string): void {
      kept.health = { state, detail: log.scrub(detail) };
      kept.tried.resolve();
    }
    function connected(account: string): void {
      if (kept.health.state !== "up" && !isOwnDoor(name)) log.info(`${name} is up, as ${account}.`);
      report("up", `as ${account}`);
    }

    for (let failures = 1; !signal.aborted; failures++) {
      const began = clock.now().getTime();
      try {
        kept.channel ??= await open(servicesFor(name));
        kept.loaded.resolve();
        if (signal.aborted) return;
        await kept.channel.listen({
          signal,
          connected,
          admits: (user) => people.roleOf({ platform: name, user }) !== undefined,
          named: () => people.named(name),
          receive: (message) => receive(name, message),
        });
        throw new Error("The connection ended.");
      } catch (error) {
        if (signal.aborted) return;
        report("down", describeError(error));
        if (error instanceof FinalError) return log.error(`${name} is down. ${error.message}`);
        if (clock.now().getTime() - began > STEADY_MS) failures = 1;
        const wait = Math.max(backoff(failures), Number(Object(error).waitMs ?? 0));
        log.warn(`${name} is down. ${describeError(error)} Trying again in ${wait / 1000} s.`);
        await pause(clock, wait, signal);
      }
    }
  }

  async function channelFor(name: string): Promise<Channel> {
    await all.get(name)?.tried.promise;
    const channel = all.get(name)?.channel;
    if (!channel) throw new Error(`The channel ${name} is not running.`);
    return channel;
  }

  return {
    follow,
    channelFor,
    /** The channel as soon as it is loaded, whether or not it can connect. */
    async opened(name: string): Promise<Channel | undefined> {
      const kept = all.get(name);
      await Promise.race([kept?.loaded.promise, kept?.tried.promise]);
      return kept?.channel;
    },
    health: () => new Map([...all].map(([name, { health }]) => [name, health])),
    async stop(): Promise<void> {
      for (const { stop } of all.values()) stop.abort();
      await Promise.all([...all.values()].map(({ stopped }) => stopped));
    },
  };
}
