// What both files of tests of roles use.

import { ownerFile } from "../../../src/base/roles/owner-file.ts";
import { STRANGER, USER } from "../chats.ts";
import { folder } from "../files.ts";

export const asUser = { user: USER };
export const asStranger = { user: STRANGER };

export function read(text, name = "owner.md") {
  const warnings = [];
  const owners = ownerFile(folder({ [name]: text }), { warn: (text) => warnings.push(text) })();
  return { owners, warnings };
}
