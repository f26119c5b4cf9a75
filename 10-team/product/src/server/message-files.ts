// Fetches a message's files, and adds them to it. The sender is told of any that cannot be read.

import { hash } from "node:crypto";
import type { UserBlock, UserMessage } from "../../../src/core/model.ts";
import type { Job } from "../../../src/core/queue.ts";
import type { Origin, Sender } from "../../../src/core/sender.ts";
import type { App } from "../base/app.ts";
import type { Channel, RemoteFile } from "../core/channel.ts";
import { typedIn } from "../core/message-text.ts";
import { post } from "../core/outbox.ts";
import { backoff, pause } from "../lib/clock.ts";
import { describeError } from "../lib/errors.ts";
import { Slots } from "../lib/slots.ts";
import { count, excerpt, tooLarge } from "../lib/text.ts";
import { blocksFor } from "./attachments.ts";
import { quoted } from "./inbound.ts";
import type { Log } from "./log.ts";
import { MOST_FILES, type Staged } from "./parts.ts";
import { withSpeech } from "./speech.ts";

const MOST_AT_ONCE = 8;
const TRIES = 3;
const TIMEOUT_MS = 120_000;
const UNREAD = "was saved, but not read.";

/** What came of one file. `spoken` is the transcript of the sender's own voice note. */
interface Reading {
  shown?: UserBlock[];
  spoken?: string;
  problem?: string;
}

export function messageFiles(
  app: App,
  channelFor: (platform: string) => Promise<Channel>,
  log: Log,
) {
  const { engine, outbox, people, limits, cwd } = app;
  const slots = new Slots();

  /** The message with its files in it. Undefined if that leaves nothing for the model to answer. */
  async function attach(job: Job<Staged>, signal: AbortSignal): Promise<UserMessage | undefined> {
    const { from, files, message, edit } = job.data;
    // The sender may have lost their role since the message was admitted.
    const role = people.roleOf(from);
    if (!role) return undefined;

    using _typing = files[0]?.voice ? showTyping(from, signal) : undefined;
    const readings: Reading[] = [];
    for (const file of files.slice(0, MOST_FILES)) {
      const failed = (error: unknown) => ({
        problem: `${labelOf(file)} was not read. ${log.scrub(describeError(error))}`,
      });
      readings.push(await read(file, job, { ...from, role }, signal).catch(failed));
      if (signal.aborted) return undefined;
    }

    const shown = readings.flatMap((each) => each.shown ?? []);
    const spoken = readings.flatMap((each) => each.spoken ?? []);
    const problems = readings.flatMap((each) => each.problem ?? []);
    if (files.length > MOST_FILES) problems.push(`Only ${count(MOST_FILES, "file")} were read.`);
    if (problems.length > 0) {
      const text = problems.join("\n");
      await post(outbox, from, { text }, { id: `${edit ?? job.id}:files` });
      shown.push({ type: "text", text: `[${text}]` });
    }
    if (isVoiceNoteAlone(job.data) && readings[0]?.problem) return undefined;
    return spoken.reduce(withSpeech, { ...message, content: [...shown, ...message.content] });
  }

  async function read(
    file: RemoteFile,
    { id, data }: Job<Staged>,
    sender: Sender,
    signal: AbortSignal,
  ): Promise<Reading> {
    const { bytes, name = file.name } = await fetchFile(sender.platform, file, signal);
    // An edit that keeps the file saves no second copy.
    const key = `${data.edit ?? id}:${hash("sha256", bytes)}`;
    const keep = sender.role === "user" ? undefined : { cwd, id: key };
    const asFile = () => blocksFor({ name, bytes }, keep, app, signal);

    const [transcribe] = engine.hooks().all("transcribe");
    const recording = { ...file, name, bytes, crashes: data.crashes ?? 0 };
    let transcript: string | undefined;
    try {
      transcript = await transcribe?.(recording, sender, signal);
    } catch (error) {
      if (!keep || signal.aborted) throw error;
      const problem = `${labelOf({ ...file, name })} ${UNREAD} ${log.scrub(describeError(error))}`;
      return { shown: (await asFile()).shown, problem };
    }
    if (transcript === undefined) {
      const { shown, problem } = await asFile();
      return { shown, problem: problem && `${excerpt(name, 80)} ${UNREAD} ${problem}` };
    }

    // A saved file is outside text, which the sender's own words must not become.
    if (file.voice === "own") return { spoken: transcript };
    const saved = keep ? (await asFile()).shown : [];
    const text = quoted({ kind: "transcript of a recording", from: name, text: transcript });
    return { shown: [...saved, { type: "text", text }] };
  }

  /** Shows the typing indicator until the result is disposed of. */
  function showTyping(from: Origin, signal: AbortSignal): Disposable {
    const done = new AbortController();
    const until = AbortSignal.any([signal, done.signal]);
    channelFor(from.platform)
      .then((channel) => until.aborted || channel.attend?.(from, until))
      .catch(() => {});
    return { [Symbol.dispose]: () => done.abort() };
  }

  async function fetchFile(platform: string, file: RemoteFile, signal: AbortSignal) {
    const most = limits.attachment_bytes;
    if ((file.bytes ?? 0) > most) throw new Error(tooLarge("It", most));
    using _slot = await slots.take("", MOST_AT_ONCE, signal);
    for (let tries = 1; ; tries++) {
      try {
        const channel = await channelFor(platform);
        const limited = AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]);
        if (channel.download) return await channel.download(file, most, limited);
        throw new Error("This channel takes no files.");
      } catch (error) {
        const isTooLarge = describeError(error).includes(tooLarge("", most));
        if (tries === TRIES || isTooLarge || signal.aborted) throw error;
        await pause(app, backoff(tries), signal);
      }
    }
  }

  return attach;
}

function labelOf({ name, voice }: RemoteFile): string {
  if (!voice) return excerpt(name, 80);
  return voice === "own" ? "Your voice note" : "That voice note";
}

/** A message's own file comes before those of the message that it replies to. */
function isVoiceNoteAlone({ files, message, joined = [] }: Staged): boolean {
  return Boolean(files[0]?.voice) && joined.length === 0 && typedIn(message) === "";
}
