// Detects jumps of the system clock, so that a briefly wrong clock does not make jobs run.
import { DAY, MINUTE } from "../../lib/duration.ts";

/** A smaller step back is a routine correction, after which no job runs a second time. */
const MOST_STEP_BACK_MS = 10 * MINUTE;
/** A smaller step forward is assumed to be a machine waking from sleep. */
const MOST_STEP_FORWARD_MS = 3 * DAY;
const SETTLE_MS = MINUTE;

/** Whether the clock has been set back since it showed `then`. */
export function wentBack(then: number, now: number): boolean {
  return now < then - MOST_STEP_BACK_MS;
}

/** Returns a check for each tick. After a jump, it is false until the new time has held for a minute. */
export function jumpGuard(): (now: number) => boolean {
  let trusted: number | undefined;
  let jumpedTo: number | undefined;

  return function isTrusted(now) {
    const follows = (then: number) => !wentBack(then, now) && now - then <= MOST_STEP_FORWARD_MS;
    if (trusted !== undefined && !follows(trusted)) {
      if (jumpedTo === undefined || !follows(jumpedTo)) jumpedTo = now;
      if (now - jumpedTo < SETTLE_MS) return false;
    }
    [trusted, jumpedTo] = [now, undefined];
    return true;
  };
}
