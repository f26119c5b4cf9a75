// Draws each kind of item in the record, and a message that is not in it yet.

import type { ComponentChildren } from "preact";
import type {
  Choice,
  Item,
  JobItem,
  NoticeItem,
  PersonItem,
  ReplyItem,
} from "../../../../http/record.ts";
import { Action, Badge, Buttons, h, Icon, Markdown, revealed, when } from "../lib/index.ts";
import { NAME } from "../lib/name.ts";
import { Approval } from "./approval.ts";
import { attach, putBack } from "./box.ts";
import { focusBox } from "./composer.ts";
import { isDown, link } from "./connection.ts";
import { progress } from "./delivery.ts";
import { FileHere, FileOnServer, fetchFile } from "./files.ts";
import { Call, FromAgent, FromPerson } from "./messages.ts";
import { NoticeText } from "./notice-text.ts";
import { returnToBox, type Unsent } from "./outbox.ts";
import { press } from "./press.ts";
import { isAtEnd } from "./reading.ts";
import { status } from "./record.ts";

type Of<Kind> = { item: Item & Kind };

const INFO = "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18m0 8v5m0-8v.01";
const WARNING = "M12 4 2.5 20h19zM12 10v4m0 3v.01";
const ENDINGS = { stopped: "Stopped here.", broken: "This reply broke off." };

export function Row({ item }: { item: Item }) {
  return h("div", { class: `item of-${item.kind}`, "data-id": item.id }, contentOf(item));
}

function contentOf(item: Item): ComponentChildren {
  switch (item.kind) {
    case "message":
      return h(Sent, { item });
    case "reply":
      return h(Reply, { item });
    case "call":
      return h(Call, item);
    case "approval":
      return h(Approval, { item });
    case "file":
      return h(FileOnServer, { file: item.file });
    case "job":
      return h(Job, { item });
    case "notice":
      return h(Notice, { item });
    case "session":
      return h("p", { class: "divider" }, item.text);
    case "removed":
      return null;
  }
}

const Speaker = ({ name }: { name: string }) => h("span", { class: "unseen" }, `${name}: `);
const Mark = ({ children }: { children?: ComponentChildren }) =>
  h("div", { class: "mark" }, children);

function Sent({ item: { text, files, state, reason } }: Of<PersonItem>) {
  async function toBox(): Promise<void> {
    const copies = await Promise.all(
      files.map(async (file) => new File([await fetchFile(file)], file.name)),
    );
    putBack({ text, files: [] });
    attach(copies);
    focusBox();
  }
  const dropped = [
    h("span", null, reason ?? "The agent did not get this."),
    h(Action, { run: toBox }, "Back to the box"),
  ];
  return h(
    "div",
    { class: `mine ${state}` },
    h(Speaker, { name: "You" }),
    files.map((file) => h(FileOnServer, { key: file.id, file })),
    text && h(FromPerson, { text }),
    state === "waiting" && h(Mark, null, "Waiting its turn"),
    state === "dropped" && h(Mark, null, dropped),
  );
}

export function UnsentRow({ message }: { message: Unsent }) {
  const { id, text, files } = message;
  link.use();
  const now = progress.use();
  const { part, error } = now?.id === id ? now : {};
  function takeBack(): void {
    returnToBox(message);
    focusBox();
  }
  const mark = h(
    Mark,
    null,
    h("span", null, sendingInWords(message, part !== undefined, error)),
    part !== undefined && h("progress", { value: part, "aria-label": "Upload" }),
    h(Action, { run: takeBack }, "Take back"),
  );
  return h(
    "div",
    { class: "item mine unsent" },
    h(Speaker, { name: "You" }),
    files.length > 0 &&
      h(
        "ul",
        { class: "attached" },
        files.map((file) => h(FileHere, { key: file.id, file })),
      ),
    text && h(FromPerson, { text }),
    mark,
  );
}

function sendingInWords({ until }: Unsent, isUploading: boolean, error?: string): string {
  if (error) return `Trying again. ${error}`;
  if (isUploading || !isDown()) return "Sending…";
  return until ? "Will not be sent late" : "Will be sent when the connection is back";
}

/** Such a button may go once it is pressed, and its answer comes at the end of the conversation. */
function buttonsFor(choices: Choice[], reply?: string) {
  function run({ label, line }: Choice): Promise<boolean> {
    isAtEnd.set(true);
    focusBox();
    return press(label, line, reply);
  }
  return choices.map((choice) => h(Action, { run: () => run(choice) }, choice.label));
}

function Reply({ item: { id, text, state, changedFiles } }: Of<ReplyItem>) {
  return [
    h(Speaker, { name: "Agent" }),
    text && h(FromAgent, { text }),
    state !== "whole" && h(Mark, null, h(Icon, { path: WARNING }), ENDINGS[state]),
    changedFiles && h(UndoAndDiff, { reply: id, choices: changedFiles }),
  ];
}

/** During a turn they would wait, and then act on that turn. The server checks this too. */
function UndoAndDiff({ reply, choices }: { reply: string; choices: Choice[] }) {
  if (status.use()?.turn) return null;
  return h(Mark, null, h("span", null, "Files were changed."), buttonsFor(choices, reply));
}

function Job({ item: { job, name, text, failed, session, time } }: Of<JobItem>) {
  const href = `#/sessions/${encodeURIComponent(session ?? "")}`;
  // A reminder that was given no name is named after its first words.
  const title = !session && name && text.startsWith(name) ? "Reminder" : name || job;
  return h(
    "article",
    { class: "card job" },
    h(
      "header",
      null,
      h("h2", null, revealed(title)),
      failed && h(Badge, { tone: "bad" }, "Failed"),
    ),
    h("div", { class: "prose" }, h(Markdown, { text })),
    h(
      Mark,
      null,
      h("time", { dateTime: time }, when(time)),
      session && h("a", { href }, "Open its session"),
    ),
  );
}

function Notice({ item: { text, failed, buttons = [] } }: Of<NoticeItem>) {
  const choices = buttonsFor(buttons);
  return h(
    "div",
    { class: failed ? "notice failed" : "notice" },
    h("strong", null, h(Icon, { path: failed ? WARNING : INFO }), failed ? "Error" : NAME),
    h(NoticeText, { text }),
    choices.length > 0 && h(Buttons, null, choices),
  );
}
