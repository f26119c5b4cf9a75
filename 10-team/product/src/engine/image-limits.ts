// Every request carries all of a session's images, and the API limits them together. So a request
// replaces the oldest with a note. The session keeps them.
import type { ImageBlockParam } from "@anthropic-ai/sdk/resources";
import type { RequestMessage, ResultBlock, UserBlock } from "../../../src/core/model.ts";
import { sizeOf } from "../lib/image.ts";

// The Messages API's limits, for the models that take the fewest images.
const MOST_IMAGES = 100;
const LARGE_PIXELS = 2000;
const MOST_IF_ANY_IS_LARGE = 20;
/** As base64. A request may be 32 MB, and a full window of text needs the rest. */
const MOST_BYTES = 24_000_000;

const LEFT_OUT: ResultBlock = {
  type: "text",
  text: "[An image is left out here, as one request cannot hold them all. Read it or ask for it again if needed.]",
};

interface Measure {
  bytes: number;
  isLarge: boolean;
}
const measures = new WeakMap<ImageBlockParam, Measure>();

export function withinImageLimits(messages: RequestMessage[]): RequestMessage[] {
  let toLeaveOut = countToLeaveOut(messages);
  const orNote = (block: ResultBlock) =>
    block.type === "image" && toLeaveOut-- > 0 ? LEFT_OUT : block;
  const inBlock = (block: UserBlock): UserBlock =>
    block.type === "tool_result" ? { ...block, content: block.content.map(orNote) } : orNote(block);
  return messages.map((message) =>
    message.role === "user" && toLeaveOut > 0
      ? { role: "user", content: message.content.map(inBlock) }
      : message,
  );
}

/**
 * Leaving an image out loses the prompt cache and the signed thinking that follow it. So whenever a
 * limit is passed, images go until half of it is free. This replays the history from its start, so
 * later requests leave out the same ones until a limit is passed again.
 */
function countToLeaveOut(messages: RequestMessage[]): number {
  const images: Measure[] = [];
  const kept = { first: 0, bytes: 0, large: 0 };

  function tally({ bytes, isLarge }: Measure, sign: 1 | -1): void {
    kept.bytes += sign * bytes;
    if (isLarge) kept.large += sign;
  }

  function isOver(share: number): boolean {
    const most = kept.large > 0 ? MOST_IF_ANY_IS_LARGE : MOST_IMAGES;
    return images.length - kept.first > most * share || kept.bytes > MOST_BYTES * share;
  }

  for (const message of messages) {
    const older = images.length;
    for (const image of imagesIn(message).map(measure)) {
      images.push(image);
      tally(image, 1);
    }
    if (!isOver(1)) continue;
    for (const oldest of images.slice(kept.first)) {
      // The model has not seen this message's own images, so as many of them stay as can.
      if (!isOver(kept.first < older ? 0.5 : 1)) break;
      tally(oldest, -1);
      kept.first++;
    }
  }
  return kept.first;
}

function imagesIn({ role, content }: RequestMessage): ImageBlockParam[] {
  if (role !== "user") return [];
  return content
    .flatMap((block) => (block.type === "tool_result" ? block.content : block))
    .filter((block) => block.type === "image");
}

function measure(image: ImageBlockParam): Measure {
  const known = measures.get(image);
  if (known) return known;
  const data = "data" in image.source ? image.source.data : "";
  // An image whose size cannot be read counts as large.
  const { width = Infinity, height = Infinity } = sizeOf(Buffer.from(data, "base64"));
  const measured = { bytes: data.length, isLarge: Math.max(width, height) > LARGE_PIXELS };
  measures.set(image, measured);
  return measured;
}
