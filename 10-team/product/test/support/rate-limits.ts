// A platform's rate limits, for a fake to enforce on the test's clock.

/**
 * Each rule is `{calls, seconds, key}`, where `key(chat)` names what it counts: a chat, the bot, or
 * nothing. The result counts a call and returns 0, or returns the seconds to wait. With no `now`,
 * a test's clock does not move as the platform's would, and nothing is refused.
 */
export function rateLimits(now, rules) {
  /** For each rule, the times of the calls under each key. */
  const counted = rules.map(() => new Map());
  const bans = new Map();
  let nextBan = 0;

  function waitFor(chat) {
    if (!now) return 0;
    const time = now().getTime();
    if (nextBan) bans.set(chat, time + nextBan * 1000);
    nextBan = 0;
    const earlier = rules.map(({ key }, at) => timesIn(counted[at], key(chat)));
    const waits = rules.map(
      ({ calls, seconds }, at) => (earlier[at].at(-calls) ?? 0) + seconds * 1000 - time,
    );
    const wait = Math.ceil(Math.max(...waits, (bans.get(chat) ?? 0) - time) / 1000);
    if (wait > 0) waitFor.refused.push(chat);
    else for (const times of earlier) times.push(time);
    return Math.max(wait, 0);
  }

  return Object.assign(waitFor, {
    /** The chat of each call that was refused. */
    refused: [],
    /** Refuses the next call, and its chat's other calls for this long. */
    refuseNext(seconds) {
      nextBan = seconds;
    },
  });
}

function timesIn(byKey, key) {
  if (key && !byKey.has(key)) byKey.set(key, []);
  return byKey.get(key) ?? [];
}
