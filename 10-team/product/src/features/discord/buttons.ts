// Builds the buttons under a Discord message, and turns a press into an incoming message.
import {
  ButtonStyle,
  ComponentType,
  InteractionResponseType,
  InteractionType,
  type REST,
  Routes,
} from "discord.js";
import * as z from "zod";
import { inRows } from "../../base/channels/layout.ts";
import type { Button } from "../../core/channel.ts";
import { discordMessage, nameOf, person } from "./message.ts";

const PER_ROW = 5;
const MAX_ROWS = 5;
const MAX_LABEL = 80;
const MAX_LINE = 100;

const interaction = discordMessage.pick({ id: true, channel_id: true, guild_id: true }).extend({
  type: z.literal(InteractionType.MessageComponent),
  token: z.string(),
  data: z.object({ custom_id: z.string() }),
  /** Who pressed: a member in a server, and a user in a direct chat. */
  member: z.object({ user: person }).optional(),
  user: person.optional(),
});

/** A button that Discord would refuse is left out, so that the message still arrives. */
export function componentsOf(buttons: Button[] = []) {
  const fitting = buttons
    .filter(({ label, line }) => label.length <= MAX_LABEL && line.length <= MAX_LINE)
    .filter(({ line }, index, all) => all.findIndex((each) => each.line === line) === index)
    .map(({ label, line }) => ({
      type: ComponentType.Button,
      style: ButtonStyle.Secondary,
      label,
      custom_id: line,
    }));
  const rows = inRows(fitting, PER_ROW)
    .slice(0, MAX_ROWS)
    .map((components) => ({ type: ComponentType.ActionRow, components }));
  return rows.length > 0 ? rows : undefined;
}

export function pressOf(raw: unknown) {
  const press = interaction.safeParse(raw).data;
  const presser = press?.member?.user ?? press?.user;
  if (!press || !presser) return undefined;
  const { id, guild_id, data } = press;
  const group = guild_id !== undefined;
  const message = { id, user: presser.id, name: nameOf(presser), group, text: data.custom_id };
  return { ...press, message };
}

/** After three seconds Discord refuses this and shows a failure, but the press still counts. */
export function acknowledge(rest: REST, { id, token }: z.infer<typeof interaction>): void {
  const body = { type: InteractionResponseType.DeferredMessageUpdate };
  void rest.post(Routes.interactionCallback(id, token), { body, auth: false }).catch(() => {});
}
