// Takes the secrets that Brine knows of out of tool results, before the model or a log sees them.
import type { Feature } from "../../core/feature.ts";
import type { Session } from "../../core/session.ts";
import { describeError } from "../../lib/errors.ts";
import { redact } from "../../lib/secrets.ts";

export function hideSecrets(secretsOf: (session: Session) => string[]): Feature {
  return {
    wrapTool: (next) => async (call, context) => {
      const secrets = secretsOf(context.session);
      const hide = (text: string) => redact(text, secrets);
      const result = await next(call, context).catch((error) => {
        throw new Error(hide(describeError(error)));
      });
      const content = result.content.map((block) =>
        block.type === "text" ? { ...block, text: hide(block.text) } : block,
      );
      const diff = result.details?.diff;
      return { ...result, content, details: diff ? { diff: hide(diff) } : undefined };
    },
  };
}
