// The web console: static files, served through the API. The page gets all of its data from the API.

import { channelsOf } from "../../base/channels/index.ts";
import { defineFeature } from "../../base/definition.ts";
import { CONSOLE_CHAT } from "../../core/origins.ts";

export default defineFeature({
  start(app) {
    // With no chat app, and no chat in the server's terminal, unprompted messages come here.
    app.home.fallBackTo(() => {
      const [only, other] = channelsOf(app);
      return only?.name === CONSOLE_CHAT.platform && !other ? CONSOLE_CHAT : undefined;
    });
    return {
      routes: async (api) => (await import("./routes.ts")).serveConsole(api, app),
      apiListening: (link, { show }) => show(`The console is at ${link}`),
    };
  },
});
