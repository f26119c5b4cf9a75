// Keeps Telegram's command menu in step with the commands, and with who may use them.

import type { Api } from "grammy";
import type { BotCommand, BotCommandScope } from "grammy/types";
import { type Command, namesOf } from "../../../../src/core/command.ts";
import { type Line, type Services, WaitError } from "../../core/channel.ts";
import { backoff, pause } from "../../lib/clock.ts";
import { describeError } from "../../lib/errors.ts";
import { excerpt } from "../../lib/text.ts";
import { isRefusal, type Signal, throwTranslated } from "./api.ts";

/** Holds the users who have a menu of their own, so that a lost role is noticed after a restart. */
const KEY = "menus";
const CHECK_MS = 10_000;
const VALID_NAME = /^[a-z0-9_]{1,32}$/;
const MAX_COMMANDS = 100;
/** Telegram allows 256, but is reported to refuse a list of over about 5,700 characters in all. */
const MAX_DESCRIPTION = 48;
/** A chat app has nothing to exit, and Telegram sends /start by itself. */
const LEFT_OUT = ["exit", "start"];
const EVERYONE = "everyone";

/** Runs until `until` is aborted. A failure is logged and tried again, and never thrown. */
export async function keepMenus(api: Api, line: Line, services: Services, until: AbortSignal) {
  /** What Telegram has been given since this started, as JSON, by user. */
  const given = new Map<string, string>();
  /** For users who have not opened the chat, which Telegram needs first. */
  const retryAt = new Map<string, number>();
  const signal = until as Signal;

  /** With no commands, it deletes the user's own menu, and they see the public one. */
  async function give(user: string, commands?: BotCommand[]): Promise<void> {
    const json = JSON.stringify(commands ?? null);
    const now = services.now().getTime();
    if (given.get(user) === json || (retryAt.get(user) ?? 0) > now) return;
    const scope: BotCommandScope =
      user === EVERYONE ? { type: "default" } : { type: "chat", chat_id: user };
    try {
      if (commands) await api.setMyCommands(commands, { scope }, signal);
      else await api.deleteMyCommands({ scope }, signal);
      given.set(user, json);
    } catch (error) {
      const isUnreachable = isRefusal(error, /chat not found|user|peer/) || isForbidden(error);
      if (user === EVERYONE || !isUnreachable) throwTranslated(error);
      if (commands) retryAt.set(user, now + 6 * CHECK_MS);
      else given.set(user, json);
    }
  }

  async function update(): Promise<void> {
    const commands = line.commands?.();
    if (!commands) return;
    const common = menuOf(commands.common);
    const own = new Map(
      [...commands.byUser]
        .map(([user, usable]) => [user, menuOf(usable)] as const)
        .filter(([, menu]) => JSON.stringify(menu) !== JSON.stringify(common)),
    );
    const before = (await services.state.get<string[]>(KEY)) ?? [];
    const users = [...new Set([...before, ...own.keys()])];
    if (users.length > before.length) await services.state.set(KEY, users);
    await give(EVERYONE, common);
    for (const user of users) {
      if (!own.has(user)) retryAt.delete(user);
      await give(user, own.get(user));
    }
    if (users.length > own.size) await services.state.set(KEY, [...own.keys()]);
  }

  for (let failures = 0; !until.aborted; ) {
    let wait = CHECK_MS;
    try {
      await update();
      failures = 0;
    } catch (error) {
      if (until.aborted) return;
      if (failures++ === 0) services.log(`The command menu is not set. ${describeError(error)}`);
      wait = Math.max(wait, backoff(failures), (error instanceof WaitError && error.waitMs) || 0);
    }
    await pause(services, wait, until);
  }
}

/** The user has blocked the bot, or has deleted their account. */
function isForbidden(error: unknown): boolean {
  return Object(error).error_code === 403;
}

/** A command with no name that Telegram accepts is left out, and can still be typed. */
function menuOf(commands: Command[]): BotCommand[] {
  const menu = new Map<string, BotCommand>();
  for (const each of commands) {
    const command = namesOf(each).find((name) => VALID_NAME.test(name));
    if (!command || LEFT_OUT.includes(command) || menu.has(command)) continue;
    const description = excerpt(each.description, MAX_DESCRIPTION).toWellFormed() || command;
    menu.set(command, { command, description });
  }
  return [...menu.values()].slice(0, MAX_COMMANDS);
}
