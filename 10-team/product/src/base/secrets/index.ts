// Masks known secrets in messages and tool results, before the model or a log sees them.
import type { Feature } from "../../../../src/core/feature.ts";
import type { ResultBlock } from "../../../../src/core/model.ts";
import type { Session } from "../../../../src/core/session.ts";
import type { ToolResult } from "../../../../src/core/tool.ts";
import { describeError } from "../../lib/errors.ts";
import { redact, redactAll, redactOutput } from "../../lib/secrets.ts";

type Details = ToolResult["details"];

export function hideSecrets(secretsOf: (session: Session) => string[]): Feature[] {
  /** The text of each result as it was last masked, so that it is not scanned again unchanged. */
  const masked = new WeakMap<ResultBlock, string>();

  function mask(result: ToolResult, session: Session): ToolResult {
    let secrets: string[] | undefined;
    const content = result.content.map((block) => {
      if (block.type !== "text" || masked.get(block) === block.text) return block;
      secrets ??= secretsOf(session);
      const safe = { ...block, text: redactOutput(block.text, secrets) };
      masked.set(safe, safe.text);
      return safe;
    });
    return {
      ...result,
      content,
      details: result.details && maskDetails(result.details, secrets ?? secretsOf(session)),
    };
  }

  const wrapTool: Feature["wrapTool"] = (next) => async (call, context) => {
    const result = await next(call, context).catch((error) => {
      throw new Error(redactOutput(describeError(error), secretsOf(context.session)));
    });
    return mask(result, context.session);
  };

  return [
    {
      stages: { input: "mask", wrapTool: "mask", reviewResult: "mask" },
      input(message, session) {
        const secrets = secretsOf(session);
        const content = message.content.map((block) =>
          block.type === "text" ? { ...block, text: redact(block.text, secrets) } : block,
        );
        const notes = message.notes?.map((note) => redact(note, secrets));
        const command = message.command && redact(message.command, secrets);
        return { ...message, content, notes, ...(command && { command }) };
      },
      wrapTool,
      reviewResult: (result, _call, { session }) => mask(result, session),
    },
    { stages: { wrapTool: "mask-output" }, wrapTool },
  ];
}

/** Details that JSON cannot carry are dropped, since the call itself has worked. */
function maskDetails(details: Details, secrets: string[]): Details {
  try {
    return redactAll(details, secrets);
  } catch {
    return undefined;
  }
}
