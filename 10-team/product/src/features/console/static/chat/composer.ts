// The box in which a message is written, with its files.
import {
  Action,
  h,
  Icon,
  messageOf,
  newId,
  Problem,
  revealed,
  useEffect,
  useRef,
} from "../lib/index.ts";
import { takeChoice } from "./agent.ts";
import { attach, attaching, box, changeBox, detach, emptyBox, returnedId } from "./box.ts";
import { FileHere } from "./files.ts";
import { pastLimit } from "./limits.ts";
import type { LocalFile } from "./local-files.ts";
import { outbox, send } from "./outbox.ts";
import { press } from "./press.ts";
import { isAtEnd } from "./reading.ts";

const CLIP =
  "M20 12l-8 8a5 5 0 0 1-7-7l8.5-8.5a3.3 3.3 0 0 1 4.7 4.7L10 17.4a1.6 1.6 0 0 1-2.3-2.3L15 8";
const CAMERA = "M3 8h4l2-3h6l2 3h4v11H3zM12 10a3 3 0 1 0 0 6 3 3 0 0 0 0-6";
const CROSS = "M7 7l10 10M17 7 7 17";
const STOP = /^\/stop(\s|$)/i;
/** The box stops growing long before it holds this many characters. */
const MOST_MEASURED = 4000;

/** On a phone, a longer text gets the whole width, and the buttons go below it. */
const SHORT_TEXT = 18;

const hasKeyboard = () => !matchMedia("(pointer: coarse)").matches;

/** On a phone, focus would bring up the keyboard over the conversation. */
export function focusBox(): void {
  if (hasKeyboard()) document.querySelector<HTMLElement>(".composer textarea")?.focus();
}

async function submit(): Promise<void> {
  if (attaching && !(await attaching)) return;
  const { files } = box.get();
  const text = box.get().text.trim();
  if (!text && files.length === 0) return;
  const refusal = pastLimit(text, files);
  if (refusal) return changeBox({ problem: `Not sent. ${refusal}` });

  isAtEnd.set(true);
  focusBox();
  if (STOP.test(text) && files.length === 0 && outbox.get().length > 0) return await stopNow(text);
  const id = returnedId() ?? newId();
  send(text, { id, files, agent: takeChoice(id) });
  emptyBox();
}

/** A stop does not wait behind an upload. */
async function stopNow(line: string): Promise<void> {
  try {
    if ((await press(line, line)) && box.get().text.trim() === line) changeBox({ text: "" });
  } catch (error) {
    changeBox({ problem: messageOf(error) });
  }
}

function onInput({ currentTarget }: Event): void {
  const text: string = Object(currentTarget).value;
  changeBox(text ? { text } : { text, problem: undefined });
}

function onKeyDown(event: KeyboardEvent): void {
  // On a phone, Enter is the only way to start a new line.
  if (event.key !== "Enter" || event.shiftKey || event.isComposing || !hasKeyboard()) return;
  event.preventDefault();
  void submit();
}

function onPaste(event: ClipboardEvent): void {
  const { files = [], types = [] } = event.clipboardData ?? {};
  // Cells from a spreadsheet come with a picture of themselves, and the text is what is meant.
  const isRichText = types.includes("text/plain") && types.includes("text/html");
  if (files.length === 0 || isRichText) return;
  event.preventDefault();
  attach([...files]);
}

function onSubmit(event: Event): void {
  event.preventDefault();
  void submit();
}

export function Composer() {
  const { text, files, problem } = box.use();
  useEffect(focusBox, []);
  const input = h("textarea", {
    name: "message",
    rows: 1,
    placeholder: "Message, or /help",
    "aria-label": "Message",
    value: text,
    onInput,
    onKeyDown,
    onPaste,
  });
  const dismiss = {
    run: () => changeBox({ problem: undefined }),
    class: "quiet icon",
    label: "Dismiss",
  };
  const row = h(
    "div",
    { class: text.length > SHORT_TEXT || text.includes("\n") ? "composer long" : "composer" },
    h(Picker, { label: "Attach files", icon: CLIP }),
    !hasKeyboard() && h(Picker, { label: "Take a photo", icon: CAMERA, isCamera: true }),
    // The stylesheet lays a hidden copy of the text under the box, which makes it grow.
    h("div", { class: "grows", "data-text": text.slice(0, MOST_MEASURED) }, input),
    h("button", { class: "main" }, "Send"),
  );
  return h(
    "form",
    { onSubmit },
    problem &&
      h(
        "div",
        { class: "box-problem" },
        h(Problem, null, problem),
        h(Action, dismiss, h(Icon, { path: CROSS })),
      ),
    files.length > 0 &&
      h("ul", { class: "attached", "aria-label": "Attached files" }, files.map(attachment)),
    row,
  );
}

function attachment(file: LocalFile) {
  function remove(): void {
    detach(file);
    focusBox();
  }
  const button = { run: remove, class: "quiet icon", label: `Remove ${revealed(file.name)}` };
  return h(FileHere, { key: file.id, file }, h(Action, button, h(Icon, { path: CROSS })));
}

function Picker({ label, icon, isCamera }: { label: string; icon: string; isCamera?: boolean }) {
  const input = useRef<HTMLInputElement>(null);
  function onChange(): void {
    if (!input.current) return;
    attach([...(input.current.files ?? [])]);
    // So that choosing the same file again is a change.
    input.current.value = "";
    focusBox();
  }
  const kind = isCamera
    ? ({ accept: "image/*", capture: "environment" } as const)
    : { multiple: true };
  const button = {
    type: "button",
    class: "quiet icon",
    title: label,
    "aria-label": label,
  } as const;
  return [
    h("button", { ...button, onClick: () => input.current?.click() }, h(Icon, { path: icon })),
    h("input", { ref: input, type: "file", hidden: true, onChange, ...kind }),
  ];
}
