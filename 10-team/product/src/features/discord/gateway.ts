// Logs in to Discord's gateway. By default discord.js reconnects silently, twice a second, for ever.
// Here it may resume once a minute. Anything worse ends the login, and the server then backs off.
import { Events, GatewayCloseCodes, GatewayDispatchEvents } from "discord.js";
import { FinalError } from "../../core/channel.ts";
import { errorCode, rootCause } from "../../lib/errors.ts";
import type { Login } from "./reader.ts";
import { tokenOf, translateError, WRONG_TOKEN } from "./rest.ts";

const LOGIN_MS = 90_000;
const RESUME_MS = 15_000;
/** A connection that closes again within this time is not worth resuming. */
const STEADY_MS = 60_000;

const REFUSALS: Record<number, string> = {
  [GatewayCloseCodes.AuthenticationFailed]: WRONG_TOKEN,
  [GatewayCloseCodes.DisallowedIntents]:
    "Discord does not let this bot read messages. Switch on Message Content Intent on the Bot " +
    "page of the Developer Portal, and start the server again.",
  [GatewayCloseCodes.ShardingRequired]:
    "This bot is in too many Discord servers for one connection. Use another bot.",
};

export function logIn({ client, settings, services: clock, signal, fail }: Login): void {
  const lose = (message: string) => fail(new Error(message));
  let closedAt = Number.NEGATIVE_INFINITY;
  let waiting = new AbortController();

  function expectWithin(milliseconds: number, otherwise: string): void {
    waiting.abort();
    waiting = new AbortController();
    clock.sleep(milliseconds, AbortSignal.any([signal, waiting.signal])).then(
      () => lose(otherwise),
      () => {},
    );
  }

  client.ws.on(GatewayDispatchEvents.Ready, () => waiting.abort());
  client.ws.on(GatewayDispatchEvents.Resumed, () => waiting.abort());
  client.on(Events.ShardReconnecting, () => {
    const now = clock.now().getTime();
    if (now - closedAt < STEADY_MS) return lose("The connection to Discord keeps closing.");
    closedAt = now;
    expectWithin(RESUME_MS, "The connection to Discord closed, and could not be resumed.");
  });
  client.on(Events.ShardDisconnect, ({ code }) => {
    const refusal = `Discord refused the connection with code ${code}. Update discord.js.`;
    fail(new FinalError(REFUSALS[code] ?? refusal));
  });
  client.on(Events.ShardError, (error) => {
    lose(`Discord's gateway cannot be reached (${rootCause(error)}). Check the network.`);
  });

  expectWithin(LOGIN_MS, "Discord did not answer the login.");
  client.login(tokenOf(settings)).catch((error) => {
    const wrong = errorCode(error) === "TokenInvalid";
    fail(wrong ? new FinalError(WRONG_TOKEN) : translateError(error));
  });
}
