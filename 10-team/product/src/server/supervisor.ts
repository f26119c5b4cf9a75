// Keeps each configured channel listening. A channel that fails is restarted, with backoff.

import type { Command } from "../../../src/core/command.ts";
import { mayUse, type Place, type Role } from "../../../src/core/sender.ts";
import type { App } from "../base/app.ts";
import { channelsOf } from "../base/channels/index.ts";
import {
  type Channel,
  FinalError,
  type Health,
  type Inbound,
  type Platform,
  type Services,
} from "../core/channel.ts";
import { isOwnerOnly, kindOf } from "../core/origins.ts";
import { backoff, pause } from "../lib/clock.ts";
import { describeError } from "../lib/errors.ts";
import type { Log } from "./log.ts";
import type { WorkerOptions } from "./worker.ts";

/** A connection that has lasted this long resets the backoff. */
const STEADY_MS = 60_000;

interface Supervised {
  settings: string;
  health: Health;
  channel?: Channel;
  loaded: PromiseWithResolvers<void>;
  /** Resolves when the first attempt to connect has succeeded or failed. */
  tried: PromiseWithResolvers<void>;
  stop: AbortController;
  stopped?: Promise<void>;
}

interface Handlers {
  receive(platform: string, message: Inbound): Promise<void>;
  release(place: Place): Promise<void>;
  closeIdleSessions(): Promise<void>;
}

export type Supervisor = ReturnType<typeof superviseChannels>;

export function superviseChannels(app: App, log: Log) {
  const { engine, people, store, terminal, now, sleep } = app;
  const { peers } = app.storage;
  const all = new Map<string, Supervised>();
  const health = () => new Map([...all].map(([name, entry]) => [name, entry.health]));
  let handlers: Handlers;

  function servicesFor(name: string): Services {
    const own = (key: string) => `channel:${name}:${key}`;
    return {
      now,
      sleep,
      state: { get: (key) => store.get(own(key)), set: (key, value) => store.set(own(key), value) },
      log: (text) => log.info(`${name}: ${text}`),
      show: (text) => terminal.screen.note(text, "user"),
      health: () => (peers ? health().set("storage", peers.health()) : health()),
      closeIdleSessions: handlers.closeIdleSessions,
    };
  }

  /** Starts, stops and restarts channels, to match the config. */
  function matchConfig(): void {
    const platforms = peers?.isGateway === false ? [] : channelsOf(app);
    for (const [name, { stop }] of all) {
      if (platforms.some((platform) => platform.name === name)) continue;
      stop.abort();
      all.delete(name);
    }
    for (const platform of platforms) {
      // The allow list is read for each message, so a change to it needs no new connection.
      const settings = JSON.stringify({ ...platform.settings(), allowed_user_ids: undefined });
      const old = all.get(platform.name);
      if (old?.settings === settings) continue;
      old?.stop.abort();
      const entry: Supervised = {
        settings,
        health: { state: "connecting", detail: "" },
        loaded: Promise.withResolvers(),
        tried: Promise.withResolvers(),
        stop: new AbortController(),
      };
      entry.stopped = Promise.resolve(old?.stopped)
        .then(() => keepListening(platform, entry))
        .finally(entry.tried.resolve);
      all.set(platform.name, entry);
    }
  }

  async function keepListening({ name, open }: Platform, entry: Supervised): Promise<void> {
    const { signal } = entry.stop;
    function report(state: Health["state"], detail: string): void {
      entry.health = { state, detail: log.scrub(detail) };
      entry.tried.resolve();
    }
    function connected(account: string): void {
      if (entry.health.state !== "up" && !isOwnerOnly(name))
        log.info(`${name} is up, as ${account}.`);
      report("up", `as ${account}`);
    }

    for (let failures = 1; !signal.aborted; failures++) {
      const began = now().getTime();
      try {
        entry.channel ??= await open(servicesFor(name));
        entry.loaded.resolve();
        if (signal.aborted) return;
        await entry.channel.listen({
          signal,
          connected,
          admits: (user) => people.roleOf({ platform: name, user }) !== undefined,
          named: () => people.named(name),
          commands: () => commandsOn(name),
          receive: (message) => handlers.receive(name, message),
          release: (chat) => handlers.release({ platform: name, chat }),
        });
        throw new Error("The connection ended.");
      } catch (error) {
        if (signal.aborted) return;
        report("down", describeError(error));
        if (error instanceof FinalError) return log.error(`${name} is down. ${error.message}`);
        if (now().getTime() - began > STEADY_MS) failures = 1;
        const wait = Math.max(backoff(failures), Number(Object(error).waitMs ?? 0));
        log.warn(`${name} is down. ${describeError(error)} Trying again in ${wait / 1000} s.`);
        await pause(app, wait, signal);
      }
    }
  }

  /** Strangers can read a public menu, so it leaves out templates and what extensions add. */
  function commandsOn(platform: string) {
    const usable = (commands: Command[], role?: Role) =>
      commands.filter((command) => role && mayUse({ role }, command));
    const listed = engine.commands.list();
    const own = (user: string) => usable(listed, people.roleOf({ platform, user }));
    return {
      common: usable(engine.builtIn().commands(), "user"),
      byUser: new Map(people.named(platform).map((user) => [user, own(user)])),
    };
  }

  async function channelFor(name: string): Promise<Channel> {
    await all.get(name)?.tried.promise;
    const channel = all.get(name)?.channel;
    if (!channel) throw new Error(`The channel ${name} is not running.`);
    return channel;
  }

  /** It waits for the channel to load, but not to connect. */
  const attend: WorkerOptions["attend"] = async (from, until) => {
    // Nobody is waiting for a scheduled job or a helper, or is there to be asked.
    const entry = kindOf(from) === "person" ? all.get(from.platform) : undefined;
    await Promise.race([entry?.loaded.promise, entry?.tried.promise]);
    return { emit() {}, ...entry?.channel?.attend?.(from, until) };
  };

  return {
    start(given: Handlers): void {
      handlers = given;
      matchConfig();
    },
    matchConfig,
    channelFor,
    attend,
    health,
    async stop(): Promise<void> {
      for (const { stop } of all.values()) stop.abort();
      await Promise.all([...all.values()].map(({ stopped }) => stopped));
    },
  };
}
