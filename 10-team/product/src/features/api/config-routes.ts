// /config: the settings that are in use, and a way to change the default agent.
import * as z from "zod";
import type { App } from "../../base/app.ts";
import { editConfig } from "../../config/edit-config.ts";
import { knownAgent, Refusal, type Routes } from "../../http/routes.ts";
import { describeError } from "../../lib/errors.ts";

/** Keys to leave out. Masking alone would miss a short secret, or a secret inside a URL. */
const PRIVATE = /(key|token|secret|password|webhook|headers|env|args|url|base|root)$/i;

export function configRoutes(app: Pick<App, "workspace" | "config" | "agents" | "reload">): Routes {
  const { workspace, config, agents, reload } = app;
  return (api) => {
    const shown = () =>
      JSON.parse(JSON.stringify(config, (key, value) => (PRIVATE.test(key) ? undefined : value)));
    const summary = "The config, without secrets or addresses";
    api.get("/config", { schema: { tags: ["server"], summary } }, shown);

    const body = z.strictObject({ default_agent: z.string().nullish() });
    const schema = { tags: ["server"], summary: "Change the default agent", body };
    api.patch("/config", { schema }, async (request) => {
      const wanted = request.body.default_agent;
      if (wanted === undefined || wanted === null) return shown();
      const id = knownAgent(agents, wanted, ["body", "default_agent"]);
      try {
        // Reload first, so that a config file that is already broken is not written to.
        reload();
      } catch (error) {
        throw new Refusal(409, describeError(error));
      }
      await editConfig(workspace, [[["default_agent"], id]]);
      reload();
      return shown();
    });
  };
}
