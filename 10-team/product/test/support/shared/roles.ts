// What both files of tests of roles use.

import { createPeople } from "../../../src/base/roles/people.ts";
import { STRANGER, USER } from "../chats.ts";
import { folder } from "../files.ts";

export const asUser = { user: USER };
export const asStranger = { user: STRANGER };

export function read(text, name = "owner.md") {
  const warnings = [];
  const site = { options: { workspace: folder({ [name]: text }), definitions: [] } };
  const runtime = { read: () => ({ owners: [] }) };
  const people = createPeople(site, runtime, { warn: (text) => warnings.push(text) });
  return { owners: people.owners(), warnings };
}
