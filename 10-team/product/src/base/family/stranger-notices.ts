// Tells the owner, once, that a stranger has written, and offers to admit them.

import { identityOf } from "../../../../src/core/sender.ts";
import { post } from "../../core/outbox.ts";
import { DAY } from "../../lib/duration.ts";
import type { App } from "../app.ts";
import { detailsOf, type Writer } from "../roles/contacts.ts";
import { personOf } from "../roles/directory.ts";
import { quotedName } from "../roles/names.ts";
import { ownerChat } from "./owner-chat.ts";
import { noticeId, openStrangers, type Stranger } from "./strangers.ts";

const MOST_IN_A_DAY = 5;

export function strangerNotices(app: App) {
  const { people, outbox, now } = app;
  const strangers = openStrangers(app.workspace);

  /** Does nothing if no owner has a direct chat yet, or if the day's notices are used up. */
  async function tell({ identity, name, chat, told, ignored }: Stranger): Promise<void> {
    if (told || ignored) return;
    const since = now().getTime() - DAY;
    const sent = strangers.all().filter(({ told }) => told && Date.parse(told.at) > since).length;
    const to = sent < MOST_IN_A_DAY && ownerChat(app);
    if (!to) return;

    const [admit, ignore] = [`/people admit ${identity}`, `/people ignore ${identity}`];
    const who = `\`${identity}\`${quotedName(name)}`;
    const isLast = sent + 1 === MOST_IN_A_DAY;
    const paragraphs = [
      `${who} has written${chat ? "" : " in a group"}, and is not admitted.`,
      isLast && "For a day, any more are only listed in /people.",
      `\`${admit}\` or \`${ignore}\``,
    ];
    const buttons = [
      { label: "Admit", line: admit },
      { label: "Ignore", line: ignore },
    ];
    const text = paragraphs.filter(Boolean).join("\n\n");
    // Posted first: after a crash here the outbox knows the id, and does not send it again.
    await post(outbox, to, { text, buttons, editable: true }, { id: noticeId(identity) });
    const at = now().toISOString();
    await strangers.save(identity, { told: { at, platform: to.platform, chat: to.chat } });
  }

  async function heard(from: Writer): Promise<void> {
    const identity = identityOf(from);
    if (people.removed().includes(identity)) return;
    const known = strangers.get(identity);
    const { name, chat } = detailsOf(from);
    // The name stays as the owner was shown it.
    if (!known) await strangers.save(identity, { name, chat });
    else if (chat && !known.chat) await strangers.save(identity, { chat });
    await tell({ identity, name, chat, ...strangers.get(identity) });
  }

  /** For those who wrote before any owner had a direct chat. */
  async function tellOfWaiting(): Promise<void> {
    const removed = people.removed();
    for (const stranger of strangers.all()) {
      const { identity } = stranger;
      if (!people.roleOf(personOf(identity)) && !removed.includes(identity)) await tell(stranger);
    }
  }

  return { heard, tellOfWaiting };
}
