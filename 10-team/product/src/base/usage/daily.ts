// The daily allowance for unattended work: jobs, learning, and all that plain users do. Plain users
// and learning get only a share of it, so some is always left for the owner's jobs.
import type { Caller } from "../../../../src/core/loop.ts";
import { identityOf } from "../../../../src/core/sender.ts";
import { count } from "../../lib/text.ts";
import type { Day } from "./ledger.ts";
import { money } from "./wording.ts";

const USER = "user:";
const SHARES = { oneUser: 0.25, allUsers: 0.5, learning: 0.2 };

interface DailySettings {
  unattended_usd: number;
  unattended_tokens: number;
}

/** The account that a call is charged to. Undefined for an owner's or admin's own message. */
export function accountOf({ sender, cause }: Pick<Caller, "sender" | "cause">): string | undefined {
  if (cause === "learning") return "learning";
  if (sender.role === "user") return USER + identityOf(sender);
  return sender.schedule && "jobs";
}

/** The identity in a plain user's account. */
export function userOf(account: string | undefined): string | undefined {
  return account?.startsWith(USER) ? account.slice(USER.length) : undefined;
}

export function dailyAllowance(day: Day, settings: DailySettings) {
  const { unattended_usd: usd, unattended_tokens: tokens } = settings;
  const size = `${money(usd)}, or ${count(tokens, "token")} of a model with no price`;

  /** How much of the allowance some accounts have used, where 1 is all of it. */
  function usedBy(matches: (account: string) => boolean): number {
    let used = 0;
    for (const [account, spent] of day.accounts) {
      if (matches(account)) used += fraction(spent.usd, usd) + fraction(spent.tokens, tokens);
    }
    return used;
  }

  const isUser = (account: string) => account.startsWith(USER);
  const total = () => usedBy(() => true);

  /** The limit that an account has reached, if any, in words for the owner. */
  function reachedBy(account: string, isPriced: boolean) {
    const end = "Your own chats go on.";
    const allowance = `today's allowance for unattended work (${size})`;
    const share = (who: string) => ({ isWhole: false, text: `${who} of ${allowance}. ${end}` });
    const own = usedBy((each) => each === account);

    if ((isPriced ? usd : tokens) === 0 || total() >= 1) {
      const text = `Jobs, learning and plain users have stopped, having used ${allowance}. ${end}`;
      return { isWhole: true, text };
    }
    if (account === "learning" && own >= SHARES.learning)
      return share("Learning has used its share");
    if (!isUser(account)) return undefined;
    if (own >= SHARES.oneUser) return share(`${account.slice(USER.length)} has used their share`);
    if (usedBy(isUser) >= SHARES.allUsers) return share("Plain users have used their share");
    return undefined;
  }

  function describe(): string {
    const percent = (used: number) => `${Math.round(100 * used)}%`;
    const parts = [
      `jobs ${percent(usedBy((account) => account === "jobs"))}`,
      `learning ${percent(usedBy((account) => account === "learning"))}`,
      `plain users ${percent(usedBy(isUser))}`,
    ];
    return `${percent(total())} of ${size} (${parts.join(", ")})`;
  }

  return { reachedBy, describe, total };
}

/** With an allowance of 0, `reachedBy` refuses the call, so that allowance adds nothing here. */
function fraction(used: number, allowed: number): number {
  return allowed > 0 ? used / allowed : 0;
}
