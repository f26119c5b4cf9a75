// Views of a test's own, brought as a feature would bring them.

import { join } from "node:path";
import { addDefinition } from "../../../../test/support/definitions.ts";
import { folder, put } from "../../../../test/support/files.ts";

/** Returns the feature's `views` folder, which holds `files`. */
export function addViews(files) {
  const views = join(folder(), "pantry/console");
  put(views, files);
  addDefinition({ views });
  return views;
}

/** The source of a view, after `code` has defined its `Main`. */
export const viewOf = (title, code, more = "") => `
  import { api, Count, Field, Form, h, Page, storageKey, unread, unsent } from "brine/console";
  ${code}
  export default { title: "${title}", icon: "M4 12h16", Page: Main, ${more} };`;
