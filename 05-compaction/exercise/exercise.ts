import type { Exercise } from "../../scripts/exercise/format.ts";

export const exercise: Exercise = {
  stages: [
    {
      title: "Estimate tokens",
      write: { "src/core/tokens.ts": ["estimate"] },
      want: "Estimate the tokens in a value from its JSON, as a whole number: four characters to a token.",
      details: [
        "A Chinese character is a whole token. An image block is `IMAGE_TOKENS`, however long its data.",
        "Leave out any `usage` or `signature` field, at any depth.",
      ],
      hints: [
        "`JSON.stringify` takes a function, which sees each key and value. What it returns undefined for is left out.",
        'In that function, count the values whose `type` is "image", and leave them out too. Then count the characters outside ASCII apart from the rest.',
      ],
      mistakes: [
        {
          name: "counts an image's data as text",
          edits: [['if (item?.type !== "image") return item;', "if (item) return item;"]],
        },
      ],
    },
    {
      title: "The context",
      write: { "src/core/context.ts": ["contextOf"] },
      want: "Return what the model sees: the latest summary, the pinned message if there is one, and every message from the cut on.",
      details: [
        "The `compaction` entry is described in core/entries.ts. With none, the context is all the messages.",
        "The summary's item has the compaction entry's id. The pinned item is a copy that is marked `settled`. Use `summaryMessage`, `settled` and `itemsOf`, in the same file, and leave the branch unchanged.",
        "If the first kept entry is missing, because its line was damaged, keep what follows the compaction entry.",
      ],
      hints: [
        "The compaction entry is appended at the end, so the tail starts before it in the branch, and goes on after it.",
        "Find the last compaction entry, then the index of its `firstKeptEntryId`. `itemsOf(branch.slice(index))` is the tail, but mind an index of -1.",
      ],
      mistakes: [
        {
          name: "uses the first summary",
          edits: [["branch.findLast((entry)", "branch.find((entry)"]],
        },
        {
          name: "starts the tail at the compaction entry",
          edits: [["cut === -1 ? branch.indexOf(compaction) : cut", "branch.indexOf(compaction)"]],
        },
      ],
    },
    {
      title: "How large is it?",
      write: { "src/features/compaction/index.ts": ["sizeOf"] },
      want: "Add up all four figures in the latest reply's `usage`, and an estimate of each message since.",
      details: [
        "A count is out of date if a compaction entry or a reply with no content comes after it. Then, or if there is no count, return the estimate of the context.",
        "/context shows the result, and the tests read it there.",
      ],
      hints: [
        "Walk `session.branch()` backwards, and keep a sum of the estimates.",
        "Return at the first reply that has `usage`. Break at a compaction entry or an empty reply. After the loop, estimate `contextOf(session.branch())`.",
      ],
      mistakes: [
        {
          name: "forgets the cached tokens",
          edits: [["usage.cacheRead + usage.cacheWrite + ", ""]],
        },
      ],
    },
    {
      title: "The cut falls between rounds",
      write: { "src/core/cut.ts": ["canStartTail", "chooseCut"] },
      want: "Choose the longest tail that has at most half of the messages and at most `wanted` tokens, or else the shortest.",
      details: [
        'A tail may start at a reply, unless its `stopReason` is "refusal" or "rejected", or at a user message for which `isTyped` is true and which is not `settled`. The head is never empty.',
        "If that tail has under four messages, take the shortest that has four or more, provided that it fits in `room` tokens and leaves two messages in the head.",
        "`cutAt(context, index)` builds the result. If the cut can fall nowhere, return undefined.",
      ],
      hints: [
        "First list every index at which a tail may start, each with its tail's messages and tokens. Then choose from that list.",
        "Walk backwards, adding up `estimate(message)`. The list then starts with the shortest tail, so `findLast` gives the longest that fits, and `find` the shortest with four.",
      ],
      mistakes: [
        {
          name: "cuts between a call and its result",
          edits: [["return isTyped(message) && !message.settled;", "return !message.settled;"]],
        },
      ],
    },
    {
      title: "A failed summary changes nothing",
      write: { "src/features/compaction/index.ts": ["compact"] },
      want: "Cut the context, have the head summarised, add one `compaction` entry, and return true.",
      details: [
        "For the cut, `wanted` is an eighth of the threshold, and `room` a quarter. `summarise(messages, ask, signal)` is written.",
        "If there is no cut, or no reply in the head, return false and call no model.",
        "Throw if the summary fails, or is estimated to be no smaller than the head. `tokensBefore` is the session's size.",
      ],
      hints: [
        "An entry can never be taken back. So do everything that can fail before `session.add`.",
        "Cut `contextOf(session.branch())`, and not the whole history. The entry's two ids are those of `cut.firstKept` and `cut.pinned`.",
      ],
      mistakes: [
        {
          name: "stores a summary that saves no room",
          edits: [["estimate(summary) >= estimate(head)", "!summary"]],
        },
      ],
    },
    {
      title: "Wrap the model",
      write: { "src/features/compaction/index.ts": ["wrapModel"] },
      want: "Compact before a call if the session is over the threshold, and after one that overflows.",
      details: [
        "`next(request, stream)` calls the model, and `turn.request()` builds a request from the session as it stands. A call that follows a summary must be sent that summary.",
        "If a summary at the threshold fails, `warn` and make the call all the same.",
        "An overflow is an error whose text matches `OVERFLOW`. Compact, and try once more. Throw any other error, and this one too if there was nothing to summarise.",
      ],
      hints: [
        "The request that you are given was built before your summary, so build it again.",
        "First the threshold, with a `catch` on `compact`. Then `return await next(turn.request(), stream)` in a `try`, whose `catch` deals with an overflow. There is no loop.",
      ],
      mistakes: [
        {
          name: "sends the request that was built before the summary",
          edits: [
            [
              "changed the context.\n        return await next(turn.request(),",
              "changed the context.\n        return await next(_request,",
            ],
          ],
        },
      ],
    },
  ],
};
