// The names that the owner gives to people. Messages are addressed by them, so no two may be alike.

import type { App } from "../app.ts";
import { isSameName, plainName } from "../roles/names.ts";
import { isOpen } from "./invites.ts";

/** Room for a first name, and none for an instruction to the model. */
const MOST_ADOPTED_BYTES = 20;

/** Returns the name as it is stored. `identity` is whose it will be, and is unset for an invitation. */
export function checkName(app: App, typed: string, identity?: string): string {
  const { people } = app;
  const name = plainName(typed);
  if (!/\p{L}/u.test(name) || name.endsWith("…")) {
    throw new Error("A name needs a letter, and has at most 40 characters.");
  }
  if (isSameName(name, "null")) throw new Error("A setting of null means none. Add a first name.");
  const holder = people.everyone().find((id) => id !== identity && people.isCalled(id, name));
  if (holder) throw new Error(`${holder} has the name ${name} already. Choose another.`);
  if (identity && isInvited(app, name)) {
    throw new Error(`An invitation for ${name} is open. Withdraw it, or choose another name.`);
  }
  return name;
}

/** The first name that the owner saw in a stranger's notice, unless it could mean anyone else. */
export function adoptedName(app: App, ownName: string): string | undefined {
  const { people } = app;
  const [first = ""] = ownName.split(" ");
  if (!/^\p{L}/u.test(first) || Buffer.byteLength(first) > MOST_ADOPTED_BYTES) return undefined;
  const others = people.everyone().flatMap((id) => [people.givenName(id), people.ownName(id)]);
  const words = others.flatMap((name) => name?.split(" ") ?? []);
  return words.some((word) => isSameName(word, first)) || isInvited(app, first) ? undefined : first;
}

function isInvited({ runtime, now }: App, name: string): boolean {
  return runtime.read().invites.some((each) => isOpen(each, now()) && isSameName(each.name, name));
}
