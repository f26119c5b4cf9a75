import type { Exercise } from "../../scripts/exercise/format.ts";

export const exercise: Exercise = {
  tryIt: "chat --trace",
  stages: [
    {
      title: "A prompt in layers",
      write: { "src/core/feature.ts": ["prompt"], "src/features/prompt.ts": ["instructions"] },
      want: "Join every feature's layers into one system prompt, and write the feature that gives the first ones.",
      details: [
        "Layers keep the order of the features, with a blank line between them. An empty layer leaves no gap.",
        "`instructions` returns a feature with three layers: `session.agent.persona`, the workspace's `agents/<agent id>/SOUL.md` under `## Personality`, and its `AGENTS.md`.",
        "`parseFile(file, (text) => text.trim())` reads a file, and treats a missing one as empty. A new or edited file must show on the next turn, and a missing SOUL.md gets no heading.",
      ],
      hints: [
        "Not every feature has a `prompt`. `flatMap` with `feature.prompt?.(session, tools) ?? []` collects the layers.",
        'Read the files inside `prompt`, so that an edit shows on the next turn. With no SOUL.md, make that layer "", heading and all.',
      ],
      mistakes: [
        { name: "leaves a gap for an empty layer", edits: [[".filter(Boolean)", ""]] },
        { name: "writes a heading over nothing", edits: [["soul && `##", "`##"]] },
      ],
    },
    {
      title: "Read the folder",
      write: { "src/workspace.ts": ["readDefinitions"] },
      want: "Read `<folder>/<id>/<name>` for every id, and warn of a broken file while still reading the others.",
      details: [
        "`readDefinition(file, schema)` gives `{ data, body }`, or throws an error that names the file. Return `{ id, data, body }` for each, sorted by id.",
        "Report a broken file with `warn`. Give no warning for a folder without that file, or if `folder` itself is missing.",
      ],
      hints: [
        '`globSync("*/" + name, { cwd: folder })` finds the files. It promises no order, and a list in a new order would miss the cache.',
        "Put the `try` around each file, not around the loop. In the `catch`, warn with `errorText(error)` and go on.",
      ],
      mistakes: [
        {
          name: "skips a broken file in silence",
          edits: [["warn(`Left out ${errorText(error)}`);", ""]],
        },
        { name: "stops at a broken file", edits: [["      return [];", "      throw error;"]] },
      ],
    },
    {
      title: "A table of contents",
      write: { "src/features/skills.ts": ["list", "contents", "prompt"] },
      want: "List each skill's name and description in the system prompt, and leave its body out.",
      details: [
        "`list` reads each `SKILL.md` in `folder`, with the schema `frontMatter`, every time that it is called. A skill with no `name` goes by its id. One with `disable-model-invocation` is hidden.",
        "`contents` has a line for each: `- name: description`.",
        'The layer has the heading `## Skills`, a sentence that tells the model to call load_skill, and `envelope("skills", contents())`.',
        "There is no layer if there are no skills, or if `loadSkill` is not among `tools`.",
      ],
      hints: [
        "Have `list` return `{ id, name, description, body }` for each skill. The next stage needs the id and the body.",
        "Call `readDefinitions` every time, and keep nothing between calls. `prompt` returns a list: `[]`, or one string.",
      ],
      mistakes: [
        {
          name: "puts the bodies in the prompt",
          edits: [
            ["({ name, description }) =>", "({ name, description, body }) =>"],
            ["${description}`", "${description}\\n${body}`"],
          ],
        },
        {
          name: "lists skills that the agent cannot load",
          edits: [['tools.includes(loadSkill) ? contents() : ""', "contents()"]],
        },
      ],
    },
    {
      title: "Load on demand",
      write: { "src/features/skills.ts": ["loadSkill.run"] },
      want: "Return the body of the skill that the model names, with the path of that skill's folder.",
      details: [
        "The body may mention other files, so the model needs the folder.",
        "Throw if no listed skill has that name, and say which ones there are. Throw if the body is longer than `MOST_OUTPUT`.",
      ],
      hints: [
        "The name comes from the model, so never make a path of it. Look for it in `list()`.",
        "A skill's name and its folder can differ. The folder is `join(folder, skill.id)`.",
      ],
      mistakes: [
        { name: "looks a skill up by its folder", edits: [["each.name ===", "each.id ==="]] },
        {
          name: "does not say what there is to choose from",
          edits: [[" There are these:\\n${contents()}", ""]],
        },
      ],
    },
    {
      title: "Tell the time",
      write: { "src/core/feature.ts": ["input"], "src/features/prompt.ts": ["runtimeFacts"] },
      want: "Tell the model where it is and what time it is, without changing the system prompt from turn to turn.",
      details: [
        "`input` passes the user's message through each feature's `input`, in order. These may be async.",
        "`runtimeFacts` gives a layer, `## Runtime`, with `process.platform` and `cwd`.",
        "Each message gets a note of the date and time at which it is sent, between `<time>` and `</time>`. `withNote(message, text)` returns a copy with that note added.",
      ],
      hints: [
        "In `combine`, loop over the features, and give each `input` the message that the one before returned. Not every feature has one.",
        "Give the feature an `input` that returns `withNote(message, …)`, and read the clock inside it.",
      ],
      mistakes: [
        {
          name: "puts the clock in the system prompt",
          edits: [["${cwd}`", "${cwd}\\n<time>${new Date()}</time>`"]],
        },
        {
          name: "gives each feature the message as it was typed",
          edits: [["feature.input(message, session)", "feature.input(typed, session)"]],
        },
      ],
    },
    {
      title: "Mark the cache",
      write: { "src/providers/anthropic.ts": ["bodyOf"] },
      want: "Build the request's JSON with two cache marks: on the system prompt, and on the last block of the newest message.",
      details: [
        "The JSON has `model`, `max_tokens`, `tools`, `system`, `messages` and `stream: true`. Spread in `SHOW_REMARKS` if `HAS_REMARKS` matches the model.",
        "To mark a block, spread `CACHE_MARK` into it. A string cannot be marked, so send `system` as a list of one text block.",
        "Mark a copy of the block. No mark may be left in the session's own messages.",
      ],
      hints: [
        "The blocks in `messages` are the session's own. A mark written into one stays there, and the API refuses a request with more than four.",
        "Map the messages and their blocks to new lists, and replace only the very last block with `{ ...block, ...CACHE_MARK }`.",
      ],
      mistakes: [
        {
          name: "writes the mark into the session's own block",
          edits: [["{ ...block, ...CACHE_MARK }", "Object.assign(block, CACHE_MARK)"]],
        },
        { name: "marks only the system prompt", edits: [["messages: marked }", "messages }"]] },
      ],
    },
  ],
};
