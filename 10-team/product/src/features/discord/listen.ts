// Runs one login to the gateway, and passes its events to the reader.
import { once } from "node:events";
import { Events, GatewayDispatchEvents } from "discord.js";
import { groupParts } from "../../base/channels/group-parts.ts";
import type { Line, Services } from "../../core/channel.ts";
import { createCatchUp } from "./catch-up.ts";
import { clientFor } from "./client.ts";
import { loadCursors } from "./cursors.ts";
import { loadDowntime } from "./downtime.ts";
import { logIn } from "./gateway.ts";
import type { DiscordSettings } from "./index.ts";
import { createReader, type Login } from "./reader.ts";

export async function listen(settings: DiscordSettings, services: Services, line: Line) {
  const cursors = await loadCursors(services.state);
  const downtime = await loadDowntime(services);
  const receive = await groupParts(services.state, line);
  if (line.signal.aborted) return;
  const controller = new AbortController();
  const signal = AbortSignal.any([line.signal, controller.signal]);
  const fail = (reason: unknown) => controller.abort(reason);
  const ended = once(signal, "abort");

  const client = clientFor(settings, signal);
  const login: Login = { settings, services, line, client, cursors, receive, signal, fail };
  // Once the client is ready, it knows each server's threads and roles.
  const ready = once(client, Events.ClientReady, { signal });
  ready.then(() => line.connected(`@${client.user?.username}`), fail);

  const reader = createReader(login);
  const catchUp = createCatchUp(login, reader, downtime, ready);
  client.ws.on(GatewayDispatchEvents.Ready, catchUp.onLogin);
  client.ws.on(GatewayDispatchEvents.GuildCreate, catchUp.onGuild);
  client.ws.on(GatewayDispatchEvents.MessageCreate, (raw) => reader.onMessage(raw, catchUp.before));
  client.ws.on(GatewayDispatchEvents.MessageUpdate, reader.onEdit);
  client.ws.on(GatewayDispatchEvents.InteractionCreate, reader.onPress);
  logIn(login);
  downtime.track(() => client.isReady() && reader.isIdle(), signal).catch(fail);

  await ended;
  await reader.settled();
  if (!line.signal.aborted) throw signal.reason;
}
