import type { Exercise } from "../../scripts/exercise/format.ts";

export const exercise: Exercise = {
  stages: [
    {
      title: "Is it a command?",
      write: { "src/core/command.ts": ["parseCommand", "namesOf", "findCommand"] },
      want: "Split a line into a command's name and its arguments, and find the command that has that name.",
      details: [
        'A command has a slash in the first column, and then a name: "?", or a word that starts with a letter or digit and holds no slash. For any other line, return undefined.',
        'Return `{ name, args }`. `args` is all the rest, line breaks included, with no space at either end, or "". Use `COMMAND_LINE`, or parse it your own way.',
        "`namesOf` gives a command's name and aliases in lower case. `findCommand` matches a whole name, in any case.",
      ],
      hints: [
        "A space before the slash is how a person sends such a line to the model. So which end of the line may you trim?",
        "`COMMAND_LINE.exec(line.trimEnd())` gives null, or a list with the name at 1 and the arguments at 2. With no arguments, that last one is undefined.",
        "In `findCommand`, put the typed name in lower case too, and look for the command whose `namesOf` includes it.",
      ],
      mistakes: [
        { name: "trims both ends of the line", edits: [["line.trimEnd()", "line.trim()"]] },
        {
          name: "takes the start of a name for the name",
          edits: [
            [".includes(name.toLowerCase())", ".some((it) => it.startsWith(name.toLowerCase()))"],
          ],
        },
      ],
    },
    {
      title: "Always an outcome",
      write: { "src/core/command.ts": ["runCommand"] },
      want: "Run a command, and turn whatever it returns or throws into an `Outcome`.",
      details: [
        "A string becomes `{ text }`, and an outcome is returned as it is. An error becomes `{ text, failed: true }`, and `errorText(error)` gives the text.",
        "A command that is `alone` must not run if it is given arguments. Fail with a text that names it.",
      ],
      hints: [
        "There are four cases: arguments that are refused, a string, an outcome, and an error.",
        "A `try` catches a rejected promise only if you `await` it inside the `try`.",
        "In one `try`: throw if `args && command.alone`, await `command.execute(args, session, caller)`, and wrap a string as `{ text }`. The `catch` returns the failed outcome.",
      ],
      mistakes: [
        {
          name: "returns the promise from the try without awaiting it",
          edits: [
            [
              "const outcome = await command.execute(args, session, caller);",
              'return command.execute(args, session, caller).then((it) => typeof it === "string" ? { text: it } : it);',
            ],
          ],
        },
      ],
    },
    {
      title: "Dispatch",
      write: { "src/commands.ts": ["dispatcher"] },
      want: "Return an async function `dispatch(line, session, caller)`, which runs the line's command and gives its outcome.",
      details: [
        "It gives null for a line that is not a command, which then goes to the model.",
        "An unknown name is a failed outcome, whose text has the name and points to /help.",
        "Neither a command nor its output is added to the session.",
      ],
      hints: [
        "You have written all the parts: parse, find, run.",
        "Two things can be missing, and they mean different things. No command in the line is null. No command of that name is an error for the person.",
      ],
      mistakes: [
        {
          name: "sends an unknown command to the model",
          edits: [["const advice =", "if (!command) return null;\nconst advice ="]],
        },
      ],
    },
    {
      title: "Help from the registry",
      write: { "src/commands.ts": ["dispatcher"] },
      want: "Add /help, also called /?, which lists every command, itself included.",
      details: ["Give each command one line, with its `/name` and then its description."],
      hints: [
        "/help is a `Command` like any other, in the same list. `dispatch` needs no special case for it.",
        "Its `execute` runs later, so it can use a list that is declared after it: `const commands = [help, ...fromFeatures]`.",
      ],
      mistakes: [
        { name: "leaves /help out of the list", edits: [["commands.map(", "fromFeatures.map("]] },
      ],
    },
    {
      title: "/session and /clear",
      write: { "src/features/session-commands.ts": ["sessionCommands"] },
      want: "Return a feature with two commands: /session describes the session, and /clear moves to a new one.",
      details: [
        "A feature's `commands` is a function that returns a list. Neither command takes arguments, so both are `alone`.",
        "/session shows the session's id, its agent's id and the number of its messages.",
        "/clear leaves the old session as it is, and shows its id. `sessions.open()` makes a new one.",
      ],
      hints: [
        "/skills, in features/skills.ts, is a command to copy the shape from.",
        "A command cannot reach the terminal's `session` variable. Look at what an `Outcome` can hold, and at what terminal.ts does with it.",
        "/clear returns `{ text, session: sessions.open() }`. Call `open` inside `execute`, so that each /clear gets a session of its own.",
      ],
      mistakes: [
        {
          name: "opens one new session for every /clear",
          edits: [
            ["const clear: Command", "const fresh = sessions.open();\nconst clear: Command"],
            ["session: sessions.open() }", "session: fresh }"],
          ],
        },
      ],
    },
  ],
};
