// /pair: the server prints a one-time code, and the chat account that sends it becomes an owner.
import { timingSafeEqual } from "node:crypto";
import type { Command } from "../../../../src/core/command.ts";
import { identityOf, type Origin } from "../../../../src/core/sender.ts";
import { randomCode } from "./codes.ts";
import type { People } from "./people.ts";

/** A code of ten has 49 bits. */
const LENGTH = 10;
const VALID_MS = 60 * 60 * 1000;

type Person = Pick<Origin, "platform" | "user">;

export type Pairing = ReturnType<typeof pairing>;

export function pairing(people: People, now: () => Date) {
  /** `by` is unset for the code that the server prints. */
  let current: { code: string; until: number; by?: Person } | undefined;

  /** Makes a code, which replaces any earlier code, and returns instructions for using it. */
  function invite(by?: Person): string {
    const code = randomCode(LENGTH);
    current = { code, until: now().getTime() + VALID_MS, by };
    return `To become the owner, send the bot this within an hour: /pair ${code}`;
  }

  /** If the text is `/pair` with the right code, makes its sender an owner. */
  async function redeem(from: Person, text: string): Promise<boolean> {
    const [, given] = /^\s*\/pair\s+([a-z\d]{10})\s*$/i.exec(text) ?? [];
    if (!given || !current || now().getTime() > current.until) return false;
    // An owner who has been removed may have kept a code of their own making.
    if (current.by && people.roleOf(current.by) !== "owner") return false;
    if (!timingSafeEqual(Buffer.from(given.toUpperCase()), Buffer.from(current.code))) return false;
    current = undefined;
    await people.addOwner(identityOf(from));
    return true;
  }

  const command: Command = {
    name: "pair",
    usage: "[code]",
    description: "Make a code by which another account becomes the owner",
    role: "user",
    async execute(code, _session, { sender }) {
      if (sender.role !== "owner") throw new Error("That needs the code that the server printed.");
      if (code) return "You are the owner already.";
      if (sender.group) throw new Error("Anyone here could use the code. Ask in a direct chat.");
      return invite(sender);
    },
  };

  return { invite, redeem, command };
}
