// A platform's rate limits, for a fake to enforce on the test's clock.

/**
 * Each rule is `{calls, seconds, key}`, where `key(chat)` names what it counts: a chat, the bot, or
 * nothing. The result counts a call and returns 0, or returns the seconds to wait. With no `now`,
 * a test's clock does not move as the platform's would, and nothing is refused.
 */
export function rateLimits(now, rules) {
  const counted = [];
  const bans = new Map();
  let nextBan = 0;

  function waitFor(chat) {
    if (!now) return 0;
    const time = now().getTime();
    if (nextBan) bans.set(chat, time + nextBan * 1000);
    nextBan = 0;
    const waits = rules.map(({ calls, seconds, key }) => {
      const same = counted.filter((call) => key(chat) && key(call.chat) === key(chat));
      return (same.at(-calls)?.time ?? 0) + seconds * 1000 - time;
    });
    const wait = Math.ceil(Math.max(...waits, (bans.get(chat) ?? 0) - time) / 1000);
    if (wait > 0) waitFor.refused.push(chat);
    else counted.push({ chat, time });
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
