import type { Exercise } from "../../scripts/exercise/format.ts";

export const exercise: Exercise = {
  stages: [
    {
      title: "Find by words",
      write: { "src/features/memory/search.ts": ["indexOf", "search"] },
      want: "Return up to `most` of the notes that share a word with the query, those that share more words first.",
      details: [
        "`wordsOf` gives the words that count, for a note and for a query.",
        "Only `search` calls `indexOf`, so its shape is yours to choose. The next stage needs how often each note has each word, and each note's length in words.",
      ],
      hints: [
        "An inverted index is a Map from each word to the notes that hold it. A Map from note to count serves for those notes.",
        "Keep a Map of scores. For each word of the query, add 1 for each note that holds it. Then sort, highest first, and slice.",
      ],
      mistakes: [
        {
          name: "returns notes that match nothing",
          edits: [
            [
              "new Map<Note, number>();\n  for (const word of new",
              "new Map(notes.map((note) => [note, 0]));\n  for (const word of new",
            ],
          ],
        },
      ],
    },
    {
      title: "Rank by BM25",
      write: { "src/features/memory/search.ts": ["search"] },
      want: "Score a note by adding up `rarity * frequency` for each different word of the query that it holds.",
      details: [
        "rarity = ln(1 + (notes - holders + 0.5) / (holders + 0.5)), where `holders` is how many of the notes have the word.",
        "frequency = count * (K1 + 1) / (count + K1 * (1 - B + B * length / averageLength)), where `count` is how often this note has the word, and lengths are in words.",
      ],
      hints: [
        "`rarity` belongs to a word, so it goes in the outer loop. `frequency` belongs to a word and a note, so it goes in the inner one.",
        "`holders` counts notes, and not mentions. The average length is over all the notes, and not only those that match. `new Set` removes the query's repeats.",
      ],
      mistakes: [
        { name: "treats every word as equally rare", edits: [["rarity * frequency", "frequency"]] },
        {
          name: "lets repeats add up without limit",
          edits: [["rarity * frequency", "rarity * count / relativeLength"]],
        },
      ],
    },
    {
      title: "A scope for each person",
      write: { "src/features/memory/notes.ts": ["scopeOf", "readNotes"] },
      want: "Give each person a folder, and read the notes in it, so that one person's notes never reach another.",
      details: [
        "The owner's scope is the workspace's `memories`, on any platform. Anyone else's is one folder in `memories/people`, whatever characters their id has. The same id on another platform is another person.",
        "Notes are the lines of the `.md` files in a scope's `topics`, `projects` and `daily-notes`. Trim each, skip blank lines and headings, and take off a leading `- ` or `* `. A note's `path` is relative to the scope, and a scope with no folder yet has no notes.",
        "`parseFile(file, (text) => text)` reads a file, with either Unix or Windows line endings.",
      ],
      hints: [
        "Everybody else's scope is inside the owner's. What would `**/*.md` find there?",
        "Name the folder from both the platform and the id, and put that through `encodeURIComponent`, so that a slash in an id cannot lead elsewhere.",
        '`globSync("{topics,projects,daily-notes}/*.md", { cwd: scope })` gives each `path` as a note wants it, and nothing if the folder is missing.',
      ],
      mistakes: [
        {
          name: "reads every file below the scope, so the owner gets everybody's notes",
          edits: [["{topics,projects,daily-notes}/*.md", "**/*.md"]],
        },
      ],
    },
    {
      title: "Recall",
      write: { "src/features/memory/index.ts": ["recall", "input"] },
      want: "Send the sender's best matches along with each message, and put what a person typed in the journal.",
      details: [
        '`recall` gives up to `MOST_RECALLED` lines, each with a note\'s text and path, or "" if nothing matches.',
        '`input` attaches them with `withNote`, in an `envelope` with the tag "recalled". With no match, it attaches nothing.',
        "`learnFrom(sender, typed)` adds a message to the journal. Do not call it for a cron job's run, whose sender has a `schedule`. A run still gets its matches.",
      ],
      hints: [
        "`recall` is your three functions in a row: the scope, its notes, the search. Read the notes each time, since a person may edit them.",
        "The query is `textOf(message)`. Leave the message's `content` alone, and return what `withNote` gives you.",
      ],
      mistakes: [
        { name: "learns from a cron job's run", edits: [["typed && !sender.schedule", "typed"]] },
      ],
    },
    {
      title: "Reflection loses nothing",
      write: { "src/features/memory/reflect.ts": ["reflect", "parseFacts"] },
      want: "Ask the model for the facts in the journal, save them, and only then remove the messages that it read.",
      details: [
        '`journalOf(scope)` lists the files, oldest first. Send the first `MOST_MESSAGES` in one `ask(PROMPT, text, signal)`, each in an `envelope` with the tag "message". With none, call no model.',
        "The answer is JSON that fits `factsSchema`, perhaps in a Markdown code block. Throw for anything else.",
        'Save each fact with `addNote`, under the topic "reflections", and return the facts. If anything throws, the journal must be unchanged.',
      ],
      hints: [
        "The call, the parsing and the saving can each fail. What must still be on disk if one does?",
        "The person can go on typing while you wait for the model. List the files once, before the call, and remove just those.",
      ],
      mistakes: [
        {
          name: "removes messages that the model never read",
          edits: [
            ["for (const file of files) rmSync", "for (const file of journalOf(scope)) rmSync"],
          ],
        },
        {
          name: "takes a bad answer for no facts",
          edits: [
            [
              'throw new Error("The model did not answer with a JSON list of facts.");',
              "return [];",
            ],
          ],
        },
      ],
    },
  ],
};
