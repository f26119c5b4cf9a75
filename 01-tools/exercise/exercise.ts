import type { Exercise } from "../../scripts/exercise/format.ts";

export const exercise: Exercise = {
  stages: [
    {
      title: "Which calls to run",
      write: { "src/core/messages.ts": ["callsIn"], "src/toolbox.ts": ["checkCall"] },
      want: "Pick the tool calls out of a reply, and check each against the tools on offer.",
      details: [
        'A call is a block of type "tool_use". It counts only if the reply\'s `stopReason` is "tool_use" too.',
        "`checkCall` returns the tool and its parsed input, or throws an error that names the unknown tool or the wrong field. The model will read that error.",
      ],
      hints: [
        "A reply that ran out of tokens can end in half of a call. Look at `stopReason` before you look at the blocks.",
        "`tool.input` is a zod schema. Its `safeParse(call.input)` gives `success`, and then `data` or `error`.",
        "Return `data`, which has the schema's defaults filled in. `z.prettifyError(error)` says which field is wrong.",
      ],
      mistakes: [
        {
          name: "runs the calls of a reply that was cut off",
          edits: [['reply.stopReason === "tool_use" ? calls : []', "calls"]],
        },
        {
          name: "passes on the input as the model sent it",
          edits: [["input: input.data", "input: call.input"]],
        },
      ],
    },
    {
      title: "Every call gets a result",
      write: { "src/core/tool-calls.ts": ["runCalls", "runCall"] },
      want: "Run the calls one after another with `turn.run`, and yield a result for each, whatever goes wrong.",
      details: [
        'A result is a user message with one block: `{ type: "tool_result", tool_use_id, content, is_error }`.',
        "A call fails if `turn.run` rejects, or returns `isError`. Either way, set `is_error`. `failure(error)` turns an error or a text into a failed `ToolResult`.",
        "Once `turn.signal` is aborted, run nothing more, and give each call that is left an error result.",
        "Emit `tool_execution_start` before each call and `tool_execution_end` after it. Their fields are in core/events.ts.",
      ],
      hints: [
        "Put one call's work in `runCall`. For now, `runCalls` is a loop that yields what `runCall` returns.",
        "The API refuses a request in which a call has no result. So `runCall` never throws and never returns early: each path ends in a `ToolResult`.",
        "Emit the start. Take `failure(…)` if the signal is aborted, or else `await turn.run(call).catch(failure)`. Emit the end, and build the block with `tool_use_id: call.id`.",
      ],
      mistakes: [
        {
          name: "lets a tool's error end the turn",
          edits: [["turn.run(call).catch(failure)", "turn.run(call)"]],
        },
        {
          name: "leaves calls without a result after Ctrl-C",
          edits: [
            [
              "for (const call of calls) {",
              "for (const call of calls) { if (turn.signal.aborted) break;",
            ],
          ],
        },
      ],
    },
    {
      title: "The loop",
      write: { "src/core/loop.ts": ["runTurn"] },
      want: "Call the model, run the tools that it asks for, and repeat until it asks for none.",
      details: [
        "`record` adds a message to the session. Record the user's message, each reply, and each result as soon as it is ready.",
        "`callModel(turn, round)` is written. It never throws, and it ends a turn that goes over `maxRounds`, if you count rounds from 1.",
        "Return the last reply.",
      ],
      hints: [
        "The model learns a result only from the session: `callModel` builds each request from what you have recorded.",
        "A failure, Ctrl-C and the limit all come back from `callModel` as a reply with no calls. So the loop needs only one way out.",
        "Record the message. Then, each round: call the model, record the reply, return it if `callsIn` finds nothing, and otherwise record all that `runCalls` yields, with `for await`.",
      ],
      mistakes: [
        {
          name: "records only the last reply, so results have no calls",
          edits: [
            ["    await record(reply, turn);\n", ""],
            ["=== 0) return reply;", "=== 0) return record(reply, turn).then(() => reply);"],
          ],
        },
        { name: "counts rounds from 0", edits: [["let round = 1", "let round = 0"]] },
      ],
    },
    {
      title: "Reads run together",
      write: { "src/core/tool-calls.ts": ["runCalls"] },
      want: "Start neighbouring read-only calls together, run any other call alone, and keep the results in the order of the calls.",
      details: ["A call is read-only if its tool in `turn.tools` has `readOnly` set."],
      hints: [
        "Calling `runCall` starts the work, and awaiting it only waits. So you can start several, and keep their promises.",
        "Collect the promises of read-only calls in a list. At any other call, first yield all of the list and empty it, then run that call. After the last call, yield what is left in the list.",
      ],
      mistakes: [
        { name: "runs every call alone", edits: [["?.readOnly) {", "?.readOnly && false) {"]] },
        { name: "runs every call at once", edits: [["?.readOnly) {", "?.readOnly || true) {"]] },
      ],
    },
    {
      title: "Ask first",
      write: { "src/features/permissions.ts": ["wrapTool"] },
      want: "Run a tool that `asks` only after the person has said yes, and any other tool at once.",
      details: [
        'Ask with `context.ui.select(question, ["yes", "no"], context.signal)`. The question shows the tool\'s name and its whole input.',
        "`next(call, context)` runs the call: return its result. After a no, no answer, or with no `context.ui`, throw an error that tells the model why.",
      ],
      hints: [
        "`select` returns the index of the answer, or undefined if there was none. And with piped input there is no `context.ui` at all.",
        "Only index 0 is a yes. Treat everything else as a no, including having nobody to ask.",
      ],
      mistakes: [
        { name: "takes no answer for a yes", edits: [["choice !== 0", "choice"]] },
        {
          name: "runs the call when nobody is there to ask",
          edits: [["if (call.tool.asks) {", "if (call.tool.asks && context.ui) {"]],
        },
      ],
    },
  ],
};
