// Shows a long turn's progress in its chat. The process that runs the turn reports on it each second,
// and the gateway, which may be the same process, keeps a live message up to date.

import { randomUUID } from "node:crypto";
import type { Incoming } from "../../../../src/core/inbox.ts";
import type { Job } from "../../../../src/core/queue.ts";
import type { Sender } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import type { Channel } from "../../core/channel.ts";
import { isOwnerOnly, kindOf } from "../../core/origins.ts";
import { pause } from "../../lib/clock.ts";
import { describeError } from "../../lib/errors.ts";
import type { Log } from "../log.ts";
import { liveMessages, type Report } from "./live-messages.ts";
import { turnView } from "./view.ts";

/** A turn that ends sooner than this shows no live message. */
const QUIET_MS = 4000;
const REPORT_MS = 1000;

export type Progress = ReturnType<typeof startProgress>;

export function startProgress(
  app: App,
  channelFor: (platform: string) => Promise<Channel>,
  log: Log,
) {
  const { peers } = app.storage;
  const messages = peers?.isGateway === false ? undefined : liveMessages(app, channelFor, log);
  if (messages) peers?.notices.hear("progress", messages.receive);
  const send = messages?.receive ?? ((report: Report) => peers?.notices.tell("progress", report));
  const cleanModels = new Set<string>();

  /** Reports on a turn until `over` is aborted. Give the result the turn's model and its events. */
  function follow(job: Job<Incoming>, sender: Sender, over: AbortSignal) {
    // Nobody watches a job or a helper, and the terminal and the API get every event.
    const isWatched = kindOf(sender) === "person" && !isOwnerOnly(sender.platform);
    if (!isWatched || !app.config.channels.progress) return undefined;
    const view = turnView(app, sender, cleanModels);
    const began = app.now().getTime();

    async function report(): Promise<void> {
      await pause(app, QUIET_MS, over);
      if (over.aborted) return;
      const about = { run: randomUUID(), job: job.id, from: job.data.from };
      over.addEventListener("abort", () => send(about));
      while (!over.aborted) {
        send({ ...about, view: { ...view.current(), elapsedMs: app.now().getTime() - began } });
        await pause(app, REPORT_MS, over);
      }
    }
    report().catch((error) => log.warn(`A turn's progress is not shown. ${describeError(error)}`));
    return view;
  }

  return { follow, messages };
}
