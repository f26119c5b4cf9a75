import type { Exercise } from "../../scripts/exercise/format.ts";

export const exercise: Exercise = {
  tryIt: "chat -c",
  stages: [
    {
      title: "Append",
      write: { "src/sessions.ts": ["add"] },
      want: "Append an entry to the session's file as one line of JSON, then add it to `entries` and return it.",
      details: [
        "An entry is `data` with a new `id`, a `timestamp` as ISO text, and a `parentId`: the id of the entry before, or null.",
        "The first entry creates `folder` and `file`, with `header` as the first line and mode 0o600.",
        "If the write throws, let the error through, and leave `entries` unchanged. Leave `torn` for stage 3.",
      ],
      hints: [
        "`appendFileSync` creates a missing file, and takes `{ mode }`. End every line with a newline.",
        "Write the header only if the file does not exist. Push to `entries` last, so that a write that throws leaves no entry in memory.",
      ],
      mistakes: [
        {
          name: "keeps the entry before it is stored",
          edits: [
            ["      entries.push(entry);\n", ""],
            ["const values =", "entries.push(entry);\nconst values ="],
          ],
        },
        {
          name: "writes the whole file again each time",
          edits: [
            ["existsSync(file) ? [entry] : [header, entry]", "[header, ...entries, entry]"],
            ["{ mode: 0o600 }", '{ mode: 0o600, flag: "w" }'],
          ],
        },
      ],
    },
    {
      title: "Read it back",
      write: { "src/session-file.ts": ["readSessionFile", "parseLine"] },
      want: "Read a session's file into its header and its entries, each exactly as it was written.",
      details: [
        "Check the first line against `headerSchema`, and throw an error that names the file if it does not fit.",
        "Check every other line against `entrySchema`, and pass over blank ones. After this stage `-c` finds your session.",
      ],
      hints: [
        "`parseLine` can fail in two ways: the line is not JSON, or the schema refuses it. Both give undefined.",
        "These schemas name only a few fields, and zod drops the others from what it returns. Check with the schema, but return what `JSON.parse` gave you.",
      ],
      mistakes: [
        {
          name: "returns zod's copy, which has lost fields",
          edits: [["schema.parse(value);\n    return value;", "return schema.parse(value);"]],
        },
      ],
    },
    {
      title: "A torn line",
      write: { "src/session-file.ts": ["readSessionFile"], "src/sessions.ts": ["add"] },
      want: "Make a damaged line cost only that line, both when you read and when you next append.",
      details: [
        "Skip such a line, and `warn` with the file and the line's number, as `file:4`. The header is line 1, and blank lines count.",
        "`torn` says whether the file ends in half a line. A crash can leave one, and so can a write that throws while the program runs on. Never remove that half: the file is only appended to.",
      ],
      hints: [
        "What happens to an entry that is appended straight after half a line?",
        "If `torn` is true, write a newline first. Set it to true just before each write and to false just after, since a write that throws may have left half a line too.",
      ],
      mistakes: [
        { name: "joins the next entry to the torn line", edits: [['torn ? "\\n" : ""', '""']] },
        {
          name: "stops reading at a damaged line",
          edits: [["is left out.`);", "is left out.`), lines.splice(index);"]],
        },
      ],
    },
    {
      title: "A file from a newer program",
      write: { "src/session-file.ts": ["readSessionFile"] },
      want: "Refuse a file that is undamaged, but holds more than this step understands.",
      details: [
        "That is a header whose `version` is not 1, or a valid entry whose `type` is not in `KNOWN_TYPES`. Throw `notUnderstood(file)`.",
      ],
      hints: [
        "Check an entry's `type` after `parseLine` has accepted it. Throw outside any `try`, or your own `catch` will skip the line as damaged.",
      ],
      mistakes: [
        { name: "skips an unknown entry", edits: [["    else throw notUnderstood(file);\n", ""]] },
      ],
    },
    {
      title: "Repair the request",
      write: { "src/core/pairing.ts": ["withAnswers"] },
      want: "Give each waiting call exactly one result, at the start of the user message that follows it.",
      details: [
        "`waiting` holds the last reply's calls. Find each one's result by `storedId`, and send it with `id` as its `tool_use_id`. Keep the order of the calls, and put the other blocks after the results.",
        "A call with no result gets `errorResult(id, UNKNOWN_OUTCOME)`. A result with no call is dropped.",
        "If two calls share a `storedId`, the first gets the first such result, and the second the next. A call that is answered here is not answered again in a later message.",
        "Change none of the blocks that you are given: they are the session's own.",
      ],
      hints: [
        "Start from the calls, not from the results: map `waiting` to one block each, then add the blocks that are not results.",
        "Group the results with `Map.groupBy`, and take each with `shift()`, so that it is used only once. Empty `waiting` before you return.",
      ],
      mistakes: [
        {
          name: "puts the results after the user's text",
          edits: [
            ["[...answers, ...blocks", "[...blocks"],
            ['!== "tool_result")];', '!== "tool_result"), ...answers];'],
          ],
        },
        {
          name: "answers the same calls again in later messages",
          edits: [["    waiting = [];\n", ""]],
        },
        { name: "gives two calls the same result", edits: [["?.shift()", "?.[0]"]] },
      ],
    },
  ],
};
