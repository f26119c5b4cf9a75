// /invite: makes a code, and says how it is used.

import { identityOf, type Sender } from "../../../../src/core/sender.ts";
import { DAY } from "../../lib/duration.ts";
import { COMMAND } from "../../lib/name.ts";
import type { App } from "../app.ts";
import { channelsIn } from "../channels/define.ts";
import { platformSettingsOf } from "../channels/settings.ts";
import { isSameName } from "../roles/names.ts";
import { isOn } from "./courier.ts";
import { checkName } from "./given-names.ts";
import { isOpen, newCode } from "./invites.ts";

const VALID_DAYS = 7;
const MOST_OPEN = 20;

export async function invite(app: App, typed: string, sender: Sender): Promise<string> {
  if (sender.group) throw new Error("Anyone here could use the code. Ask in a direct chat.");
  const now = app.now();
  const { code, hash } = newCode();
  const name = typed ? checkName(app, typed) : undefined;
  let replaces = false;

  await app.runtime.change(({ invites }) => {
    const current = invites.filter(({ expires }) => Date.parse(expires) > now.getTime());
    const kept = current.filter((each) => !(name && isSameName(each.name, name) && !each.used_by));
    replaces = kept.length < current.length;
    if (kept.filter((each) => isOpen(each, now)).length >= MOST_OPEN) {
      throw new Error(`${MOST_OPEN} invitations are open. Take one back with /people withdraw.`);
    }
    const expires = new Date(now.getTime() + VALID_DAYS * DAY).toISOString();
    return { invites: [...kept, { hash, name, expires, by: identityOf(sender) }] };
  });

  const links = (await linksFor(app, code)).map((link) => `, or open ${link} and press Start`);
  // One paragraph: a chat shows several lines of a command's answer as code, where no link works.
  return [
    `Ask ${name ?? "them"} to send the bot \`/join ${code}\`${links.join("")}.`,
    `The code admits one plain user, within ${VALID_DAYS} days.`,
    replaces && "Their earlier code no longer works.",
    !(await app.storage.serverRuns()) && `It needs \`${COMMAND} server\`, which is not running.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** A platform that does not answer gives no link. The code works without one. */
async function linksFor(app: App, code: string): Promise<string[]> {
  const platforms = channelsIn(app.options.definitions).filter(({ name }) => isOn(app, name));
  const links = await Promise.allSettled(
    platforms.map(async ({ name, settings, inviteLink }) =>
      inviteLink?.(settings.parse(platformSettingsOf(app, name)), code),
    ),
  );
  return links.flatMap((link) => (link.status === "fulfilled" && link.value) || []);
}
