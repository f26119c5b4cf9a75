// The `server` command: checks that there is something to serve, and runs until it is told to stop.

import { hostname } from "node:os";
import { join } from "node:path";
import type { Llm } from "../../../src/core/model.ts";
import type { App } from "../base/app.ts";
import { channelsOf } from "../base/channels/index.ts";
import { pairing } from "../base/roles/pairing.ts";
import { isOwnerOnly } from "../core/origins.ts";
import { keyNameOf } from "../core/providers.ts";
import type { Send } from "../engine/turn.ts";
import { keepHeapSmall } from "./heap.ts";
import { startServer } from "./index.ts";
import { openLog } from "./log.ts";
import { nextSignal } from "./shutdown.ts";

export async function serve(app: App): Promise<number> {
  const { options: flags, engine, now } = app;
  const { host, screen } = app.terminal;
  const { peers } = app.storage;

  /** People in a chat would take the practice model's report for an answer. */
  function requireKey(llm: Llm): void {
    if (llm.provider !== "practice" || flags.practice) return;
    throw new Error(`There is no API key. Set ${keyNameOf(llm.wanted)}, or pass --practice.`);
  }
  const send: Send = async (session, message, caller) => {
    requireKey(session.llm);
    return await engine.send(session, message, caller);
  };
  requireKey(app.agents.load(app.config.default_agent).llm);
  // Read every agent, skill and template now, so that a bad edit has a good version to fall back on.
  app.agents.llms();
  engine.commands.list();
  const owners = app.people.owners();

  const isWorker = peers?.isGateway === false;
  const role = isWorker ? " as a worker" : peers?.isWorker === false ? " as a gateway" : "";
  const pairings = pairing(app.people, now);
  const names = isWorker ? [] : channelsOf(app).map(({ name }) => name);
  // Two processes cannot rotate one file.
  const folder = join(
    app.folders.logging_path,
    isWorker ? `workers/${hostname()}-${process.pid}` : "",
  );
  // With --chat, the lines would come between the chat's own.
  const shown = flags.chat ? "hidden" : host.stderr.isTTY ? "words" : "json";
  const log = await openLog({ folder, screen, secrets: app.secretsOf, now, shown });
  // The log closes late, since an approved call can end after the server has stopped.
  engine.add({ operationEnded: log.operationEnded, stages: { stop: "export" }, stop: log.close });
  log.info(`Serving ${app.workspace}${role}`);
  if (names.length === 0 && !isWorker) {
    log.warn("No channel is set up. Add one under channels in config.user.yaml, or pass --chat.");
  }
  const unowned = (name: string) => !owners.some((owner) => owner.startsWith(`${name}:`));
  if (names.some((name) => !isOwnerOnly(name) && unowned(name)))
    screen.note(pairings.invite(), "user");

  // With --chat, Ctrl-C belongs to the chat.
  const signals = ["SIGTERM", "SIGHUP", ...(flags.chat ? [] : ["SIGINT"])];
  using _heap = keepHeapSmall();
  const over = new AbortController();
  const signalled = nextSignal(host, signals, over.signal);
  const server = startServer(app, send, pairings, log);
  const ousted = await Promise.race([signalled, peers?.ousted ?? signalled]);
  if (ousted) log.error(ousted.message);
  await server.stop(nextSignal(host, [...signals, "SIGINT"], over.signal));
  over.abort();
  log.info("Stopped.");
  return ousted ? 1 : 0;
}
