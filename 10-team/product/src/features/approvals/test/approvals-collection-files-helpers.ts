// What both files of tests of the approval inbox's files use.

import { inboxWith } from "./inbox.ts";

export async function asked(input = {}) {
  const made = inboxWith();
  const request = await made.inbox.ask({ id: "one", title: "Go?", ...input });
  return { ...made, request, find: () => made.inbox.find("one") };
}
