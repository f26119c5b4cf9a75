// Takes the secrets that Brine knows of out of a conversation, before the model or a log sees them.
import type { Feature } from "../../core/feature.ts";
import type { ResultBlock, UserBlock } from "../../core/model.ts";
import type { Session } from "../../core/session.ts";
import { describeError } from "../../lib/errors.ts";
import { redact } from "../../lib/secrets.ts";

export function hideSecrets(secretsOf: (session: Session) => string[]): Feature {
  return {
    input(message, session) {
      const secrets = secretsOf(session);
      const notes = message.notes?.map((note) => redact(note, secrets));
      return { ...message, content: redactAll(message.content, secrets), notes };
    },

    wrapTool: (next) => async (call, context) => {
      const secrets = secretsOf(context.session);
      const result = await next(call, context).catch((error) => {
        throw new Error(redact(describeError(error), secrets));
      });
      const diff = result.details?.diff;
      const details = diff ? { diff: redact(diff, secrets) } : undefined;
      return { ...result, content: redactAll(result.content, secrets), details };
    },
  };
}

function redactAll<Block extends UserBlock | ResultBlock>(
  blocks: Block[],
  secrets: string[],
): Block[] {
  return blocks.map((block) =>
    block.type === "text" ? { ...block, text: redact(block.text, secrets) } : block,
  );
}
