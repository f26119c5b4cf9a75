import type { Exercise } from "../../scripts/exercise/format.ts";

export const exercise: Exercise = {
  tryIt: "server --chat --practice",
  stages: [
    {
      title: "A subagent",
      write: {
        "src/features/team/helpers.ts": ["delegated"],
        "src/features/team/subagents.ts": ["dispatch.run"],
      },
      want: "Run the task as one turn in a new session, as the same person one level deeper, and return what the subagent said.",
      details: [
        "`delegated` returns a `Delegate` (see core/sender.ts) with no `member`. Its `depth` is one more than the caller's, where a person's is 0, and its `conversation` is `teamOf(from)`.",
        "`sessions.open(undefined, agent_id)` makes the session, and `send` runs the turn. Pass on `signal` and `ui`, with an `emit` that does nothing. Put the new `sender` on the message too.",
        'Return the text of all its replies, cut to `MOST_OUTPUT`, and never an empty text. If the turn stops for any reason but "end_turn", throw, with its `errorMessage` or else that reason.',
      ],
      hints: [
        "Copy the caller's sender, and change only `delegate`. Then the subagent has the caller's role, and no more.",
        "A model may give its answer, make one more call, and end with only a word. So read `session.messages`, and not just the reply that `send` returns.",
      ],
      mistakes: [
        {
          name: "gives every subagent a depth of 1",
          edits: [["(from.delegate?.depth ?? 0) + 1", "1"]],
        },
        {
          name: "returns only the last reply",
          edits: [['said.map(textOf).join("\\n\\n")', "textOf(reply)"]],
        },
      ],
    },
    {
      title: "Delegation ends",
      write: {
        "src/features/team/subagents.ts": ["offeredTo"],
        "src/features/team/allowance.ts": ["input", "wrapModel"],
      },
      want: "Offer no subagent at `MOST_DEPTH`, and let a whole team make only `mostCalls` model calls for each message from its person.",
      details: [
        "`used` holds a count for each `teamOf(sender)`. Past the limit, throw instead of calling `next`.",
        "`input` returns the message unchanged, and resets the team's count only for a person's message. A helper's sender has a `delegate`, and mail is a message with no `content`.",
      ],
      hints: [
        "Mail to the lead arrives with no `delegate`. If that renewed the allowance, two agents could thank each other for ever.",
        "Count a call before you await it. Teammates call at the same time, and a call that fails was still made.",
      ],
      mistakes: [
        { name: "lets mail renew the allowance", edits: [[" && message.content.length > 0", ""]] },
      ],
    },
    {
      title: "The board",
      write: { "src/features/team/board.ts": ["change", "claim.run", "statusOf"] },
      want: "Let a member claim a task that is ready, and refuse any other claim with an error that gives the task's status.",
      details: [
        "`change` reads the story's tasks, calls `edit` on them, stores them under `keyOf`, and returns `describe(tasks)`. If `edit` throws, nothing is stored. Leave the lock for the next stage.",
        '`statusOf` gives "completed", "claimed by ann", "waiting for a, b" with the blockers that are not completed, or "ready".',
        'A claim sets the task\'s `status` to "in_progress", and its `owner` to `nameOf(sender)`.',
      ],
      hints: [
        "`task_submit`, just below, has the shape that `claim_task` needs.",
        'A task is stored as "pending" whether it is ready or waiting. Only its blockers tell which, and `find(tasks, id)` gets each of them.',
      ],
      mistakes: [
        {
          name: "lets a blocked task be claimed",
          edits: [['if (status !== "ready")', 'if (task.status !== "pending")']],
        },
      ],
    },
    {
      title: "A claim has one winner",
      write: { "src/features/team/board.ts": ["change"] },
      want: "Make changes take turns, so that none reads the board between another's read and its write.",
      details: ["A change that is refused must not stop those that come after it."],
      hints: [
        "Each `await` lets another change run. `lastChange` can hold a promise for the end of the latest one.",
        "Do the work in `lastChange.then(…)`, and set `lastChange` at once, before any `await`.",
        "The caller needs the promise that may reject. The next change needs one that never does: the same promise, with a `catch`.",
      ],
      mistakes: [
        { name: "has no lock", edits: [["lastChange.then(", "Promise.resolve().then("]] },
        {
          name: "lets one refusal fail every later change",
          edits: [["changed.catch(() => {})", "changed"]],
        },
      ],
    },
    {
      title: "Mail",
      write: { "src/features/team/teammates.ts": ["addressOf", "mail", "output"] },
      want: "Put mail in the recipient's lane, as a job whose `from` is the recipient's address, and mail a teammate's answer to the lead.",
      details: [
        "An address is a copy of `from` with another `conversation` and `delegate`. The lead's conversation is `teamOf(from)`, and it has no `delegate`. A teammate's conversation is any text that is unique to its team and name, and its `delegate` has depth 1 and `member: { name }`.",
        'Mail is a `settled` user message with no content, and one note: an `envelope` with the tag "mail", and `from` set to `nameOf(writer)`.',
        'For a teammate, `output` mails the text to the lead and returns "". It returns anyone else\'s text as it is. If it runs twice for one job, the lead must get only one mail.',
      ],
      hints: [
        "A job's `from` decides whose session answers it. So it is the recipient's address, and not the writer's.",
        "Build the lead's address first, whoever is writing, and a teammate's from that with `delegated`. Then mail between teammates gets no deeper.",
        "In `output`, make the mail's id from the job's, so that a second try adds nothing. It cannot be the very same id, which the inbox knows.",
      ],
      mistakes: [
        {
          name: "answers the mail in the writer's session",
          edits: [["{ from: recipient, message }", "{ from: writer, message }"]],
        },
      ],
    },
    {
      title: "Mail between rounds",
      write: { "src/server/answer.ts": ["addMail"] },
      want: "Move the mail that waits in a busy agent's lane into its session, in order, up to the first message that is not mail.",
      details: [
        "`inbox.waiting(lane, 20)` lists the jobs, and mail is a message whose `content` is empty. `record(messageOf(job), { session, emit: caller.emit })` adds one to the session.",
        "A job that you have moved must be finished. After a crash, none may be lost or added twice.",
      ],
      hints: [
        "A person's message needs a turn of its own, and later mail must not overtake it. So stop there, and do not just skip it.",
        "Record first, and finish second. If the server dies between the two, `hasBegun` tells you so the next time.",
      ],
      mistakes: [
        {
          name: "lets mail overtake a person's message",
          edits: [["if (!isMail) return;", "if (!isMail) continue;"]],
        },
      ],
    },
  ],
};
