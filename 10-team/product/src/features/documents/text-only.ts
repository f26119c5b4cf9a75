// Lets a model that takes no images read the rest of a PDF that has scanned pages. Without this,
// the API would refuse the request, and the whole message would be dropped from the conversation.
import type { Feature } from "../../../../src/core/feature.ts";
import type { ModelRequest, ResultBlock, UserBlock } from "../../../../src/core/model.ts";
import { RejectedError } from "../../core/message-text.ts";

const CAPTION_END = "follows as a picture. If you cannot see it, say so, and do not guess.";
const NOT_SEEN: ResultBlock = {
  type: "text",
  text: "[The picture is left out, since this model cannot see images. Tell the person that this page was not read, and that a model with vision can read it.]",
};
/** How servers say that a model takes only text. */
const NO_IMAGES =
  /support\w*.{0,40}image|image.{0,60}support|multi-?modal|vision|mmproj|unknown variant .image/i;

export function captionFor(page: number): string {
  return `Page ${page} ${CAPTION_END}`;
}

export function textOnlyModels(): Feature["wrapModel"] {
  /** The models that have refused a page, and then taken the same request without it. */
  const textOnly = new Set<string>();

  return (next) => async (request, stream) => {
    const { provider, api_base, model } = request.llm;
    const key = JSON.stringify([provider, api_base, model]);
    if (textOnly.has(key)) return await next(withoutPages(request) ?? request, stream);
    try {
      return await next(request, stream);
    } catch (error) {
      const isAboutImages = error instanceof RejectedError && NO_IMAGES.test(error.message);
      const plain = isAboutImages && withoutPages(request);
      if (!plain) throw error;
      const reply = await next(plain, stream);
      textOnly.add(key);
      return reply;
    }
  };
}

/** Undefined if the request has no picture of a page. */
function withoutPages(request: ModelRequest): ModelRequest | undefined {
  let found = false;

  function orNote(block: ResultBlock, index: number, all: UserBlock[]): ResultBlock {
    const before = all[index - 1];
    const isPage =
      block.type === "image" && before?.type === "text" && before.text.includes(CAPTION_END);
    found ||= isPage;
    return isPage ? NOT_SEEN : block;
  }

  function inBlock(block: UserBlock, index: number, all: UserBlock[]): UserBlock {
    if (block.type !== "tool_result") return orNote(block, index, all);
    return { ...block, content: block.content.map(orNote) };
  }

  const messages = request.messages.map((message) =>
    message.role === "user" ? { ...message, content: message.content.map(inBlock) } : message,
  );
  return found ? { ...request, messages } : undefined;
}
