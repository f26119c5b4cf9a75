// Lets the many processes of a check share the libraries' compiled code.

import { join } from "node:path";

export const compileCache = {
  NODE_COMPILE_CACHE: join(import.meta.dirname, "../../node_modules/.cache/compiled"),
};
