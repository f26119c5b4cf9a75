// What /running and /stop need from a front end. Front ends run these two ahead of queued messages.
import { hash } from "node:crypto";
import { parseCommand } from "../../../src/core/command.ts";
import type { Origin } from "../../../src/core/sender.ts";
import type { Activity } from "./activity.ts";

export interface TurnActivity extends Activity {
  /** Tells whoever is waiting for its reply that none will come. */
  tell?(text: string): Promise<void>;
}

export interface WaitingMessage {
  from: Origin;
  drop(): Promise<void>;
  tell?(text: string): Promise<void>;
}

/** Lists the work in progress in a front end, or in a part of one. */
export interface WorkSource {
  turns?(): Promise<TurnActivity[]>;
  activities?(): Promise<Activity[]>;
  waiting?(conversation: string): Promise<WaitingMessage[]>;
}

/** An activity's id, from any text that identifies it. */
export function activityId(key: string): string {
  return hash("sha256", key).slice(0, 6);
}

export function isStopOrRunning(line: string): boolean {
  return /^(stop|running)$/i.test(parseCommand(line)?.name ?? "");
}

/** Whether the line is sure to stop the turn of the chat in which it is typed. */
export function stopsOwnTurn(line: string): boolean {
  return /^\/stop(\s+(all|turn))?\s*$/i.test(line);
}
