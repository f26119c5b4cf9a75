// Passes Discord's messages to the server, in order within each channel.
import type { Client } from "discord.js";
import { NO_SENDER } from "../../base/channels/content.ts";
import { type Candidate, MAX_PART_GAP_MS } from "../../base/channels/group-parts.ts";
import { type Line, type Services, WaitError } from "../../core/channel.ts";
import { backoff } from "../../lib/clock.ts";
import { describeError } from "../../lib/errors.ts";
import { Slots } from "../../lib/slots.ts";
import { acknowledge, pressOf } from "./buttons.ts";
import type { Cursors } from "./cursors.ts";
import { firstIdAt } from "./downtime.ts";
import { readMessage } from "./inbound.ts";
import type { DiscordSettings } from "./index.ts";
import { type Message, parseMessage } from "./message.ts";
import { isInaccessible, translateError } from "./rest.ts";

const MAX_PARALLEL_REQUESTS = 5;

/** What lasts for one login to the gateway. */
export interface Login {
  settings: DiscordSettings;
  services: Services;
  line: Line;
  client: Client;
  cursors: Cursors;
  /** Passes a message to the server if it is meant for the bot, and says whether it was. */
  receive(candidate: Candidate): Promise<boolean>;
  /** Aborted when the login ends, by `fail` or because the server stops. */
  signal: AbortSignal;
  fail(reason: unknown): void;
}

export type Reader = ReturnType<typeof createReader>;

export function createReader(login: Login) {
  const { settings, services, line, client, cursors, receive, signal, fail } = login;
  const queues = new Map<string, Promise<void>>();
  const slots = new Slots();

  /** Runs a channel's work in order. A failure ends the login, so no cursor skips a message. */
  function enqueue(channel: string, work: () => Promise<void>): void {
    const done = Promise.resolve(queues.get(channel))
      .then(() => (signal.aborted ? undefined : work()))
      .catch(async (error) => {
        if (!isInaccessible(error)) throw error;
        // A server also lists channels that the bot may never read. Those are not worth logging.
        if (!cursors.get(channel)) return;
        services.log(`Channel ${channel} cannot be read. ${describeError(translateError(error))}`);
        await cursors.forget(channel);
      })
      .catch((error) => fail(translateError(error)))
      .finally(() => queues.get(channel) === done && queues.delete(channel));
    queues.set(channel, done);
  }

  /** Retries until the request succeeds. Only this channel's queue waits meanwhile. */
  async function withRetry<Value>(channel: string, request: () => Promise<Value>): Promise<Value> {
    for (let tries = 1; ; tries++) {
      try {
        using _slot = await slots.take("", MAX_PARALLEL_REQUESTS, signal);
        return await request();
      } catch (error) {
        if (signal.aborted || isInaccessible(error)) throw error;
        const cause = translateError(error);
        const wait = (cause instanceof WaitError && cause.waitMs) || backoff(tries);
        services.log(
          `Channel ${channel} will be read in ${wait / 1000} s. ${describeError(cause)}`,
        );
        await services.sleep(wait, signal);
      }
    }
  }

  function parse(raw: unknown): Message | undefined {
    const message = parseMessage(raw);
    if (!message) services.log(NO_SENDER);
    return message;
  }

  function read(message: Message) {
    const id = client.user?.id ?? "";
    const guild = client.guilds.cache.get(message.guild_id ?? "");
    const bot = { id, role: guild?.roles.botRoleFor(id)?.id };
    const nameFor = (id: string) =>
      (guild?.roles.cache.get(id) ?? guild?.channels.cache.get(id))?.name;
    return readMessage(bot, message, nameFor);
  }

  /** A forward cannot mention the bot, but the comment that follows the forward may. */
  function mayBeForBot(message: Message): boolean {
    const candidate = read(message);
    return Boolean(candidate?.isAddressed || candidate?.message.moreWithinMs);
  }

  /** With `channel_id` set, the only server channels that count are that one and its threads. */
  function isWatched(channel: string, parent: unknown): boolean {
    return !settings.channel_id || [channel, parent].includes(settings.channel_id);
  }

  async function placeOf({ channel_id: id, guild_id }: Pick<Message, "channel_id" | "guild_id">) {
    if (!guild_id) return { chat: id };
    const channel =
      client.channels.cache.get(id) ??
      (await withRetry(id, () => client.channels.fetch(id, { allowUnknownGuild: true })));
    const parent = channel?.isThread() && channel.parentId;
    if (!isWatched(id, parent)) return undefined;
    return parent ? { chat: parent, thread: id } : { chat: id };
  }

  async function readWithPlace(message: Message, editedAt?: number) {
    const candidate = read(message);
    const place = candidate && (await placeOf(message));
    return place && { ...candidate, message: { ...candidate.message, ...place, editedAt } };
  }

  async function deliver(message: Message): Promise<void> {
    const { id, channel_id: channel, guild_id: guild, author } = message;
    const candidate = mayBeForBot(message) && (await readWithPlace(message));
    if (!candidate) return await cursors.skip(channel, id);
    const cursor = { channel, guild, user: guild ? undefined : author.id };
    // Set a first cursor before storing, so that after a crash this message is fetched again,
    // along with any forward that came just before it.
    if (candidate.isAddressed && line.admits(author.id) && !cursors.get(channel)) {
      const after = firstIdAt(candidate.message.sentAt - MAX_PART_GAP_MS);
      await cursors.mark({ ...cursor, after });
    }
    const isForBot = await receive(candidate);
    // A stranger's chat gets no cursor, since the number of cursors is limited.
    if (isForBot && line.admits(author.id)) await cursors.mark({ ...cursor, after: id });
    else if (candidate.isAddressed) await cursors.skip(channel, id);
  }

  /** Discord also reports an update when it adds a link's preview, but with no time of editing. */
  async function deliverEdit(message: Message): Promise<void> {
    if (!message.edited_timestamp) return;
    const candidate = await readWithPlace(message, Date.parse(message.edited_timestamp));
    if (candidate) await receive(candidate);
  }

  return {
    enqueue,
    withRetry,
    parse,
    read,
    isWatched,
    deliver,
    deliverEdit,
    isIdle: () => queues.size === 0,
    settled: () => Promise.all(queues.values()),

    onMessage(raw: unknown, catchUpBefore: (message: Message) => void): void {
      const message = parse(raw);
      if (!message) return;
      const matters = mayBeForBot(message);
      if (matters) catchUpBefore(message);
      // Messages between other people are not worth holding in memory while a channel is behind.
      const { channel_id: channel } = message;
      if (matters || !queues.has(channel)) enqueue(channel, () => deliver(message));
    },
    onEdit(raw: unknown): void {
      const message = parseMessage(raw);
      if (message?.edited_timestamp) enqueue(message.channel_id, () => deliverEdit(message));
    },
    /** Presses have a queue of their own, so that they need not wait for a channel to catch up. */
    onPress(raw: unknown): void {
      const press = pressOf(raw);
      if (!press) return;
      enqueue(`${press.channel_id} (buttons)`, async () => {
        const place = await placeOf(press);
        if (place) await line.receive({ ...press.message, ...place });
        acknowledge(client.rest, press);
      });
    },
  };
}
