// /config: the settings that are in use, and a way to change the default agent.
import * as z from "zod";
import { editConfig } from "../../config/edit-config.ts";
import type { Agents } from "../../core/agent.ts";
import { knownAgent, Refusal, type Routes } from "../../http/routes.ts";
import { describeError } from "../../lib/errors.ts";

/** By name, since a short secret, or one inside an address, would get past the mask on replies. */
const PRIVATE = /(key|token|secret|password|webhook|headers|env|args|url|base|root)$/i;

interface Options {
  workspace: string;
  config: object;
  agents: Agents;
  reload(): void;
}

export function configRoutes({ workspace, config, agents, reload }: Options): Routes {
  return (api) => {
    const shown = () =>
      JSON.parse(JSON.stringify(config, (key, value) => (PRIVATE.test(key) ? undefined : value)));
    api.get(
      "/config",
      { schema: { tags: ["server"], summary: "The config, without secrets or addresses" } },
      shown,
    );

    const body = z.strictObject({ default_agent: z.string().nullish() });
    api.patch(
      "/config",
      { schema: { tags: ["server"], summary: "Change the default agent", body } },
      async (request) => {
        const wanted = request.body.default_agent;
        if (wanted === undefined || wanted === null) return shown();
        const id = knownAgent(agents, wanted, ["body", "default_agent"]);
        try {
          // First as a check: a file that is broken already is not written to.
          reload();
        } catch (error) {
          throw new Refusal(409, describeError(error));
        }
        await editConfig(workspace, [[["default_agent"], id]]);
        reload();
        return shown();
      },
    );
  };
}
