// One connection through WeCom's SDK. The server does the reconnecting, so the SDK is told not to.
import { WSClient, type WSClientOptions } from "@wecom/aibot-node-sdk";
import { FinalError } from "../../core/channel.ts";
import { type Clock, pause } from "../../lib/clock.ts";
import { codeOf, NOT_SUBSCRIBED, translateError } from "./errors.ts";

/** The SDK has no timeout of its own for the login. */
const SUBSCRIBE_MS = 30_000;

/** Runs a request on the connection, and throws a translated error. */
export type WithClient = <Result>(work: (client: WSClient) => Promise<Result>) => Promise<Result>;

export function connect(login: WSClientOptions, clock: Clock, onMessage: (frame: unknown) => void) {
  const client = new WSClient({
    ...login,
    maxReconnectAttempts: 0,
    maxAuthFailureAttempts: 0,
    // The SDK's default logger prints every message.
    logger: { debug() {}, info() {}, warn() {}, error() {} },
  });
  const ready = Promise.withResolvers<undefined>();
  const lost = Promise.withResolvers<Error>();
  const waiting = new AbortController();

  client.on("authenticated", () => {
    waiting.abort();
    ready.resolve(undefined);
  });
  client.on("message", onMessage);
  client.on("error", (error) => lost.resolve(translateError(error)));
  client.on("disconnected", () => lost.resolve(new Error("The connection to WeCom was closed.")));
  // Reconnecting would disconnect the other program, and the two would take turns for ever.
  client.on("event.disconnected_event", () => {
    const advice = "Stop it, or use another bot, and then restart the server.";
    lost.resolve(new FinalError(`Another program has connected as this WeCom bot. ${advice}`));
  });
  void pause(clock, SUBSCRIBE_MS, waiting.signal).then(() => {
    if (!waiting.signal.aborted) lost.resolve(translateError("no answer"));
  });
  client.connect();

  const withClient: WithClient = (work) =>
    work(client).catch((error) => {
      if (codeOf(error) === NOT_SUBSCRIBED) lost.resolve(translateError(error));
      throw translateError(error);
    });

  return {
    ready: ready.promise,
    /** Resolves with the reason when the connection is lost. */
    lost: lost.promise,
    withClient,
    [Symbol.dispose]() {
      waiting.abort();
      client.disconnect();
    },
  };
}
