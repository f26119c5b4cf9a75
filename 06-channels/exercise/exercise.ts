import type { Exercise } from "../../scripts/exercise/format.ts";

export const exercise: Exercise = {
  tryIt: "server --chat --practice",
  stages: [
    {
      title: "A queue on disk",
      write: { "src/server/store.ts": ["add", "take", "finish"] },
      want: "Store jobs, hand out the oldest that is waiting, and ignore a repeated id, even after its job is finished.",
      details: [
        "`Queue`, in core/queue.ts, says what each method does. Leave lanes for the next stage.",
        "The table is in `SET_UP`. A job's `status` is 'waiting', 'taken' or 'done', its `data` is JSON, and its `queue` is `name`. Start `due` at 0.",
        "`get` and `set`, below, show how to use `sql`. `jobOf` makes a job of a row. While there is no job, `take` can `sleep(25)` and look again.",
      ],
      hints: [
        "Nothing is ever deleted. A taken job must come back after a crash, and a finished one's id must still be known.",
        "SQLite numbers the rows as they are added, so `ORDER BY rowid LIMIT 1` gives the oldest.",
        "`take` is a loop until `signal.aborted`: SELECT a waiting row of this queue, and if there is one, UPDATE its status and return it. With no `await` between the two, nobody else can take it.",
      ],
      mistakes: [
        {
          name: "deletes a finished job, and so forgets its id",
          edits: [["UPDATE jobs SET status = 'done', data = NULL", "DELETE FROM jobs"]],
        },
      ],
    },
    {
      title: "Lanes",
      write: { "src/server/store.ts": ["take", "save"] },
      want: "Hand out only the oldest unfinished job of a lane, and let `save` put a job back until a later time.",
      details: [
        "`due` is a time like `Date.now()`. A job that is taken, or not yet due, holds up its own lane and no other.",
        "`save` always stores the job's data. Given `due`, it also marks the job as waiting. Without `due`, the job stays taken.",
      ],
      hints: [
        "Ask two questions, in this order. Which job is at the front of each lane? Which of those is waiting and due?",
        "The jobs at the front are `SELECT min(rowid) FROM jobs WHERE queue = … AND status != 'done' GROUP BY lane`. Add `AND rowid IN (…)` to your query.",
      ],
      mistakes: [
        {
          name: "takes the oldest waiting job of a lane that is busy",
          edits: [["AND status != 'done' GROUP BY", "AND status = 'waiting' GROUP BY"]],
        },
      ],
    },
    {
      title: "The worker",
      write: { "src/core/work.ts": ["work"] },
      want: "Take jobs and start `handle` on each, with up to `most` under way at once.",
      details: [
        "Without `most` there is no limit. At the limit, take no job until one ends.",
        "If `handle` throws, call `failed` and carry on. Finishing a job is up to `handle`.",
        "`take` gives undefined once `signal` is aborted. Then wait for the jobs under way, and return.",
      ],
      hints: [
        "If you await `handle`, one slow turn holds up every chat. Keep its promise instead.",
        "Keep the promises in a Set, from which each removes itself when it ends. `Promise.race` waits for one of them, and `Promise.all` for them all.",
      ],
      mistakes: [
        { name: "handles one job at a time", edits: [["running.size === most", "running.size"]] },
        { name: "returns with jobs under way", edits: [["await Promise.all(running);", ""]] },
      ],
    },
    {
      title: "Who is admitted",
      write: {
        "src/server/roles.ts": ["roles.return"],
        "src/core/sender.ts": ["mayUse"],
        "src/server/index.ts": ["receive"],
      },
      want: "Give each person their role, and put a message in the inbox only if its sender has one.",
      details: [
        'The platform "cli" has `terminalRole`. The owners are `parseFile(join(workspace, "owner.md"), ownersIn)`, each in the form of `identityOf`. A "user" is in their platform\'s `allowed_user_ids` in `config.channels`, where "*" means everybody.',
        "Anyone else is a stranger, whose role is undefined. An edit to owner.md must count at once, with no restart.",
        '`mayUse` is true if the person\'s role comes no earlier in `ROLES` than the role that the tool or command needs. One that names no role needs "admin".',
        "`receive` ignores strangers and groups, and returns only once the job is stored, or throws if it cannot be. The job keeps the message's id, and its data is an `Incoming`. Its lane and its `conversation` are both `platform:chat`.",
        "The API refuses blank text, as from a photo, so put some words in its place.",
      ],
      hints: [
        "Id 22 on Telegram and id 22 on Discord are two people. And read owner.md each time, so that an edit counts at once.",
        "The channel acknowledges a message as soon as `receive` returns. So await `inbox.add`, and let its error through.",
        "The job is `{ id, lane, data: { from, message } }`, where `from` is `origin` plus `conversation`, and `message` comes from `userMessage`.",
      ],
      mistakes: [
        { name: "opens a new tool to plain users", edits: [['?? "admin"', '?? "user"']] },
        { name: "returns before the job is stored", edits: [["await inbox.add(", "inbox.add("]] },
      ],
    },
    {
      title: "Go on after a crash",
      write: { "src/server/answer.ts": ["replyTo"] },
      want: "Return the job's last reply, doing only the part of its turn that an earlier try did not.",
      details: [
        "`hasBegun(job, session)` says whether the session has the job's message. If not, send `messageOf(job)` with `sender: caller.sender` added.",
        "`app.send(session, message, caller)` runs a turn. With null for the message, it goes on from the session's last entry.",
      ],
      hints: [
        "There are three cases: the turn has not begun, it has ended, or it stopped on the way.",
        'It has ended if the session\'s last message is a reply whose `stopReason` is not "tool_use". Return that reply, and call no model.',
      ],
      mistakes: [
        {
          name: "takes a reply with calls for the end of the turn",
          edits: [[' && last.stopReason !== "tool_use"', ""]],
        },
      ],
    },
    {
      title: "One reply, never lost",
      write: { "src/server/index.ts": ["handleIncoming", "handleOutgoing"] },
      want: "Answer a job into the outbox, and send from the outbox, so that a crash at any point loses no reply.",
      details: [
        "`answer(app, job, role)` gives the text. Look the role up again, and if it is gone, finish the job with no answer.",
        "`split` the text to the `maxLength` of `channels[platform]`. Each part is an `Outgoing` job, in one lane for each chat.",
        "`handleOutgoing` gives the job's data to the `send` of its platform's channel. Each handler must `finish` its job.",
        "Either handler may run twice for one job, and a second `handleIncoming` must add no second reply. To fail, throw: the worker puts the job back.",
      ],
      hints: [
        "In both handlers, `finish` comes last. What happens if the server dies on the line before it?",
        "The outbox ignores an id that it knows. So make each part's id from the job's id and the part's index.",
      ],
      mistakes: [
        {
          name: "gives the reply a random id",
          edits: [["const id = `", "const id = crypto.randomUUID() + `"]],
        },
      ],
    },
  ],
};
