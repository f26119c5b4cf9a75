// Reflection (L1): turns new conversation into observations, which can be recalled at once.

import * as z from "zod";
import { faultOf } from "../../core/faults.ts";
import { describeError } from "../../lib/errors.ts";
import { dayOf, excerpt, localTime } from "../../lib/text.ts";
import { gist } from "./bullet.ts";
import { journalOf, type Turn } from "./journal.ts";
import { idOf, type Memory } from "./learned.ts";
import type { Scope } from "./scope.ts";
import type { MemoryStore } from "./store.ts";
import type { ListModel } from "./think.ts";

const BATCH = 20;
const MOST_FROM_A_BATCH = 30;
const CATEGORIES = {
  said: ["fact", "preference", "value", "decision", "judgment", "communication"],
  work: ["lesson", "knowledge", "pattern"],
};

const observation = z.object({
  text: z.string(),
  turn: z.coerce.number().catch(0),
  category: z.string().catch(""),
  important: z.boolean().catch(false),
});

/** The time zone of the person whose turn it was. */
type ZoneOf = (turn: Turn) => string | undefined;

interface Pass {
  /** The names of the turns to read, oldest first. */
  turns: string[];
  warn(text: string): void;
  /** How many passes in a row have failed before this one. */
  failures: number;
  /** A person asked for this pass, so a failed batch is retried now, and not in a later pass. */
  isAsked: boolean;
  zoneOf: ZoneOf;
}

/** Returns the observations that it has added. */
export async function reflect(
  scope: Scope,
  { learned }: MemoryStore,
  model: ListModel,
  { turns: chosen, warn, failures, isAsked, zoneOf }: Pass,
): Promise<Memory[]> {
  const journal = journalOf(scope);

  async function reflectOn(batch: string[]): Promise<Memory[]> {
    // The practice model runs whenever a key is missing. It must not use up a real conversation's
    // turns.
    const names = batch.filter((name) => !model.isPractice || journal.read(name).practice);
    const turns = names.map(journal.read);
    // Two calls, so that the one which describes the person never sees a page or a tool's result.
    const found = [
      ...(await observe("said", turns, model, zoneOf)),
      ...(await observe("work", turns, model, zoneOf)),
    ];
    // `forget` removed a turn during the calls. Discard the results, and leave the rest for next time.
    if (!names.every(journal.has)) return [];
    await learned.memories.change(scope, (old) => {
      const ids = new Set(old.map(({ id }) => id));
      return [...old, ...found.filter(({ id }) => !ids.has(id))];
    });
    for (const name of names) journal.remove(name);
    return found;
  }

  const added: Memory[] = [];
  const errors: unknown[] = [];
  let hasWorked = false;
  let refusals = 0;

  async function learnFrom(batch: string[]): Promise<void> {
    added.push(...(await reflectOn(batch)));
    hasWorked = true;
  }

  /** Sets a turn aside if the error is that turn's fault. Rethrows any other error. */
  function setAside(name: string, error: unknown): void {
    if (!isUnusable(error)) throw error;
    warn(`${describeError(error)} That turn is set aside, as ${journal.setAside(name)}`);
  }

  function isReadable(name: string): boolean {
    try {
      return Boolean(journal.read(name));
    } catch (error) {
      setAside(name, error);
      return false;
    }
  }

  const waiting = chosen.filter(isReadable);

  /** Tests whether the model works, on a single turn. Each failed pass picks a different turn. */
  async function probe(): Promise<void> {
    const name = waiting.at(isAsked ? -1 : (failures - 1) % waiting.length);
    if (name) await learnFrom([name]);
  }

  /** Retries a failed batch one turn at a time, but only once the model is known to work. */
  async function attempt(batch: string[]): Promise<void> {
    try {
      return await learnFrom(batch.filter(journal.has));
    } catch (error) {
      const mayProbe = isAsked && waiting.length > 1;
      if (!isUnusable(error) || !(hasWorked || mayProbe)) throw error;
    }
    if (!hasWorked) await probe();
    for (const name of batch.filter(journal.has)) {
      await learnFrom([name]).catch((error) => {
        setAside(name, error);
        refusals++;
      });
    }
  }

  if (failures > 0 && !isAsked) await probe();
  // One failing batch must not block the rest. Two failures are treated as an outage.
  for (let at = 0; at < waiting.length && errors.length < 2 && refusals < BATCH; at += BATCH) {
    await attempt(waiting.slice(at, at + BATCH)).catch((error) => {
      if (!hasWorked) throw error;
      errors.push(error);
    });
  }
  if (errors.length > 0) throw errors[0];
  return added;
}

/** True for an unusable reply or a damaged file, and false for an outage. */
function isUnusable(error: unknown): boolean {
  return faultOf(error)?.reason === "request";
}

async function observe(
  origin: Memory["origin"],
  all: Turn[],
  model: ListModel,
  zoneOf: ZoneOf,
): Promise<Memory[]> {
  const turns = all.filter((turn) => turn[origin]);
  const latest = turns.at(-1);
  if (!latest) return [];
  const categories = CATEGORIES[origin];
  const items = await model.ask({
    stage: "reflection",
    format: `{"text": "…", "turn": 1, "category": "${categories.join(" | ")}", "important": false}`,
    input: {
      find: origin === "said" ? "observations about the person" : "lessons from the work",
      turns: turns.map((turn, index) => ({
        turn: index + 1,
        time: localTime(turn.time, zoneOf(turn)),
        name: turn.name,
        said: turn.said,
        work: origin === "work" ? turn.work : undefined,
      })),
    },
    item: observation,
    practice: () => (origin === "said" ? turns.flatMap(sentencesAboutSelf) : []),
  });

  // The model supplies only the text. Its origin and date come from the journal.
  const wanted = items.filter(({ text }) => text.trim()).slice(0, MOST_FROM_A_BATCH);
  return wanted.map(({ text, turn, category, important }) => {
    const source = turns[turn - 1] ?? latest;
    const { time, by, session } = source;
    const day = dayOf(time, zoneOf(source));
    return {
      id: idOf(origin, by, day, gist(text)),
      text: excerpt(text, 300),
      category: categories.includes(category) ? category : "other",
      ...{ origin, by, session, first: day, last: day, confirmed: 0, missed: 0 },
      important: important || undefined,
      practice: model.isPractice || undefined,
    };
  });
}

/** The practice model cannot judge what is worth keeping. It takes each sentence that starts with "I". */
function sentencesAboutSelf({ said }: Turn, index: number) {
  const sentences = said.split(/(?<=[.!?]) /).filter((each) => /^I\b/.test(each));
  return sentences.map((each) => ({
    turn: index + 1,
    text: `They said: ${each}`,
    category: "fact",
  }));
}
