import * as fc from "fast-check";
import { expect, test } from "vitest";
import { withinImageLimits } from "../src/engine/image-limits.ts";
import { chat } from "./support/brine.ts";
import { call, fakeApi, text, thinking } from "./support/fake-api.ts";
import { folder } from "./support/files.ts";
import { png } from "./support/tools.ts";

const imagesIn = (messages) =>
  messages
    .flatMap(({ content }) => content)
    .flatMap((block) => block.content ?? block)
    .filter(({ type }) => type === "image");

function image(side, bytes) {
  const data = png(side, 10, bytes).toString("base64");
  return { type: "image", source: { type: "base64", media_type: "image/png", data } };
}

const sending = (...content) => ({ role: "user", content });

test("an old photo gives way to new images, in one batch, and thinking and the cache go on", async () => {
  const api = await fakeApi();
  api.otherwise = [thinking(), text("Seen.")];
  const cwd = folder({ "photo.png": png(4032, 3024), "shot.png": png(800, 600) });
  const lines = ["@photo.png", ...Array(23).fill("@shot.png")];
  const run = await chat(lines, { env: api.env, cwd, args: ["--cwd", cwd] });

  expect(run.stdout).toBe("pickle> Seen.\n".repeat(24));
  const counts = api.requests.map(({ messages }) => imagesIn(messages).length);
  expect(counts.slice(18)).toEqual([19, 20, 20, 21, 22, 23]);
  expect(api.said().join("\n")).toContain("image is left out");
  const reads = api.usage.map((usage) => usage.cache_read_input_tokens);
  expect(reads.filter((read, at) => read < reads[at - 1])).toHaveLength(1);
  const blocks = api.requests.at(-1).messages.flatMap(({ content }) => content);
  expect(blocks.filter(({ type }) => type === "thinking")).toHaveLength(3);
});

test("images in tool results count, and the newest are kept", async () => {
  const api = await fakeApi(Array.from({ length: 25 }, () => call("read", { path: "photo.png" })));
  const cwd = folder({ "photo.png": png(4032, 3024) });
  await chat(["Look"], { env: api.env, cwd, args: ["--cwd", cwd] });
  const kinds = api.results().map(({ content }) => content.at(-1).type);
  expect(kinds).toEqual([...Array(5).fill("text"), ...Array(20).fill("image")]);
});

test("large files give way before the request is too large", () => {
  const large = image(1000, 7_000_000);
  const counts = [2, 3, 4].map(
    (length) => imagesIn(withinImageLimits(Array(length).fill(sending(large)))).length,
  );
  expect(counts).toEqual([2, 1, 2]);
});

test("a stream of photos changes the start of the request only once in ten", () => {
  const photos = Array.from({ length: 60 }, () => sending(image(4032)));
  const leftOut = photos.map(
    (_, at) => at + 1 - imagesIn(withinImageLimits(photos.slice(0, at + 1))).length,
  );
  expect([...new Set(leftOut)]).toEqual([0, 11, 22, 33, 44]);
});

test("any history is within the limits, keeps its newest images, and is not changed", async () => {
  const sides = fc.array(fc.constantFrom(10, 10, 10, 10, 2000, 2001), {
    maxLength: 30,
    size: "max",
  });
  const property = fc.property(fc.array(sides, { minLength: 1, maxLength: 12 }), (history) => {
    const messages = history.map((each) => sending(...each.map((side) => image(side))));
    const all = imagesIn(messages);
    const kept = imagesIn(withinImageLimits(messages));
    const hasLarge = history
      .flat()
      .slice(all.length - kept.length)
      .includes(2001);
    expect(kept.length).toBeLessThanOrEqual(hasLarge ? 20 : 100);
    expect(kept.length).toBeGreaterThanOrEqual(Math.min(20, history.at(-1).length));
    expect(kept.every((each, at) => each === all[all.length - kept.length + at])).toBe(true);
    expect(imagesIn(messages)).toHaveLength(all.length);
  });
  await fc.assert(property, { seed: 19, numRuns: 60 });
});
