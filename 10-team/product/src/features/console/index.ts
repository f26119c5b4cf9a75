// The web console: static files, served through the API. The page gets all of its data from the API.

import { defineFeature } from "../../base/definition.ts";

export default defineFeature({
  start: (app) => ({
    routes: async (api) => (await import("./routes.ts")).serveConsole(api, app),
    apiListening: (link, { show }) => show(`The console is at ${link}`),
  }),
});
