// Discord does not resend anything after a login. This fetches the messages and edits that were
// made while the bot was logged out, and passes them to the reader like live ones.
import { DiscordAPIError, Routes, SnowflakeUtil } from "discord.js";
import { parseCommand } from "../../../../src/core/command.ts";
import { describeError } from "../../lib/errors.ts";
import type { Cursor } from "./cursors.ts";
import { type Downtime, guildCreated, type Listed, listed, threadList } from "./downtime.ts";
import { type Message, oldestFirst } from "./message.ts";
import type { Login, Reader } from "./reader.ts";
import { translateError } from "./rest.ts";

const PAGE = 100;
/** Discord blocks a bot that opens many direct chats quickly. The rest wait for the next login. */
const MAX_OPENED_CHATS = 20;
/** How many of a channel's last messages are checked for edits after a login. */
const MAX_CHECKED = 50;

export function createCatchUp(
  { client, cursors, line, services }: Login,
  { enqueue, withRetry, parse, read, isWatched, deliver, deliverEdit }: Reader,
  downtime: Downtime,
  ready: Promise<unknown>,
) {
  /** The channels whose missed messages this login has fetched, or is fetching. */
  const visited = new Set<string>();

  async function fetchPage({ channel, guild }: Cursor, which: Record<string, string>) {
    const query = new URLSearchParams(which);
    const request = () => client.rest.get(Routes.channelMessages(channel), { query });
    const page = await withRetry(channel, () => request().then(oldestFirst));
    const messages = page.flatMap((raw) => parse(raw) ?? []);
    return { page, messages: messages.map((message) => ({ ...message, guild_id: guild })) };
  }

  async function readMissed(cursor: Cursor): Promise<void> {
    for (let { after } = cursor, full = true; full; ) {
      const { page, messages } = await fetchPage(cursor, { after, limit: `${PAGE}` });
      for (const message of messages) {
        const isEditedCommand =
          message.edited_timestamp && parseCommand(read(message)?.message.text ?? "");
        if (isEditedCommand) await cursors.skip(cursor.channel, message.id);
        else await deliver(message);
        // The server may already have the message as it was before the edit.
        await deliverEdit(message);
      }
      after = page.at(-1)?.id ?? after;
      full = page.length === PAGE;
    }
  }

  async function readEdits(cursor: Cursor): Promise<void> {
    const before = `${BigInt(cursor.after) + 1n}`;
    const { messages } = await fetchPage(cursor, { before, limit: `${MAX_CHECKED}` });
    const since = SnowflakeUtil.timestampFrom(downtime.after());
    for (const message of messages) {
      if (Date.parse(message.edited_timestamp ?? "") >= since) await deliverEdit(message);
    }
  }

  /** Fetches what a channel missed, once for each login. */
  function visit(channel: string, guild?: string): void {
    if (visited.has(channel)) return;
    visited.add(channel);
    const known = cursors.get(channel);
    const cursor = { channel, guild, after: known?.after ?? downtime.after() };
    enqueue(channel, async () => {
      await ready;
      if (known) await readEdits(cursor);
      await readMissed(cursor);
    });
  }

  /** A bot cannot list its direct chats, so this opens the chat of each named user with no cursor. */
  function visitDirectChats(): void {
    const known = new Set(cursors.latestFirst().map(({ user }) => user));
    const users = line.named?.().filter((user) => !known.has(user)) ?? [];
    for (const user of users.slice(0, MAX_OPENED_CHATS)) {
      enqueue(`with ${user}`, async () => {
        const chat = await withRetry(`with ${user}`, () => openChat(user));
        if (!chat) return;
        visit(chat.id);
        const after = cursors.get(chat.id)?.after ?? downtime.after();
        await cursors.mark({ channel: chat.id, user, after });
      });
    }
  }

  async function openChat(user: string): Promise<Listed | undefined> {
    try {
      const body = { recipient_id: user };
      return listed.parse(await client.rest.post(Routes.userChannels(), { body }));
    } catch (error) {
      if (!(error instanceof DiscordAPIError)) throw error;
      const cause = describeError(translateError(error));
      services.log(`The direct chat with ${user} cannot be read. ${cause}`);
      return undefined;
    }
  }

  return {
    /** Queues the fetches at once, so that no new message overtakes a missed one. */
    onLogin(): void {
      visited.clear();
      downtime.loggedIn();
      for (const { channel, guild } of cursors.latestFirst()) visit(channel, guild);
      if (!downtime.isFirstLogin()) visitDirectChats();
    },
    /** After a login, each server lists its channels and active threads, with their last messages. */
    onGuild(raw: unknown): void {
      const guild = guildCreated.safeParse(raw).data;
      if (!guild || downtime.isFirstLogin()) return;
      const watched = (all: Listed[]) =>
        all.filter(({ id, parent_id }) => isWatched(id, parent_id));
      const visitAll = (channels: Listed[]) => {
        for (const { id } of downtime.withNewMessages(watched(channels))) visit(id, guild.id);
      };
      visitAll([...guild.channels, ...guild.threads]);
      for (const { id } of downtime.withArchivedThreads(watched(guild.channels))) {
        const list = () =>
          client.rest.get(Routes.channelThreads(id, "public")).then(threadList.parse);
        enqueue(`${id} (archive)`, async () => visitAll((await withRetry(id, list)).threads));
      }
    },
    /** Queues a fetch of what this live message's channel missed, ahead of the message. */
    before({ channel_id, guild_id, author }: Message): void {
      if (downtime.isCatchingUp() && line.admits(author.id)) visit(channel_id, guild_id);
    },
  };
}
