// The conversation on the page: a session's history, and then events as they come.
import { buttons, download, element, fill, icon, problem } from "../lib/dom.js";
import { action } from "../lib/forms.js";
import { markdown } from "../lib/markdown.js";
import { fromAgent, fromPerson, stored, toolCall, toolResult } from "../lib/messages.js";

const REDRAW_MS = 60;

/**
 * `press` sends the line of a button. A view may show a message in its own way, with `chatCard(event)`,
 * and may hide a reply that only repeats such a card, with `repeatsCard(text)`.
 */
export function transcript(views, press) {
  const log = element("div", { class: "messages", role: "log", "aria-label": "Conversation" });
  const calls = new Map();
  /** The replies that are being written, by the id of the message that each answers. */
  const drafts = new Map();
  /** `isStored` is false for what no session holds, such as a file or a command's answer. */
  let items = [];
  let replies = new Set();
  /** What the agent has said before its calls. Its reply may start with some of that again. */
  let remarks = [];
  /** The id of the message whose turn is running. A command may be answered in the middle of it. */
  let running;

  function add(node, time, more) {
    items.push({ node, time: time ?? items.at(-1)?.time ?? 0, ...more });
    log.append(node);
    return node;
  }

  function drop(item) {
    items = items.filter((each) => each !== item);
    item?.node.remove();
  }

  /** In the same session, what is not stored stays in its place. */
  function load(messages, isSameSession) {
    calls.clear();
    drafts.clear();
    const textOf = ({ content }) => content.trim();
    replies = new Set(messages.filter(({ role }) => role === "assistant").map(textOf));
    remarks = messages.filter(({ tool_calls }) => tool_calls).map(textOf);
    const texts = new Set(messages.map(textOf));
    const kept = items.filter(
      ({ isStored, text }) => isSameSession && !isStored && !texts.has(text),
    );
    const history = messages.flatMap((message) => {
      const time = Date.parse(message.timestamp) / 1000;
      return stored(calls, message).map((node) => ({ node, time, isStored: true }));
    });
    items = [...history, ...kept].sort((first, second) => first.time - second.time);
    fill(
      log,
      items.map(({ node }) => node),
    );
  }

  /** It is faint until its turn starts. A command has no turn. */
  function sent(text) {
    const node = add(fromPerson(text), undefined, { text, isWaiting: true });
    node.classList.toggle("waiting", !text.startsWith("/"));
  }

  function write({ message_id, content, timestamp }) {
    if (!drafts.has(message_id)) {
      const node = add(fromAgent(""), timestamp, { isStored: true });
      node.ariaBusy = "true";
      drafts.set(message_id, { node, text: "" });
    }
    const draft = drafts.get(message_id);
    draft.text += content;
    draft.timer ??= setTimeout(() => draw(draft), REDRAW_MS);
  }

  function draw(draft) {
    clearTimeout(draft.timer);
    draft.timer = undefined;
    fill(draft.node, markdown(draft.text));
  }

  function endDraft(id, text) {
    const draft = drafts.get(id);
    if (!drafts.delete(id)) return false;
    draft.text = text ?? draft.text;
    draft.node.ariaBusy = null;
    draw(draft);
    return true;
  }

  function withoutRemarks(content) {
    let rest = `${content}\n\n`;
    for (const remark of remarks) {
      if (remark && rest.startsWith(`${remark}\n\n`)) rest = rest.slice(remark.length + 2);
    }
    return rest.slice(0, -2);
  }

  /** A turn's reply, less what is on the page already. */
  function answer(event) {
    const content = withoutRemarks(event.content);
    if (content) reply({ ...event, content }, true);
    else endDraft(event.message_id);
    if (running && running !== event.message_id) return;
    remarks = [];
    running = undefined;
  }

  function reply({ message_id, session_id, content, timestamp, error, buttons: offered }, isOurs) {
    if (views.some((view) => view.repeatsCard?.(content))) {
      drop(items.find(({ node }) => node === drafts.get(message_id)?.node));
      return drafts.delete(message_id);
    }
    if (isOurs && endDraft(message_id, error ? undefined : content) && !error) return;
    // It was kept while nobody was connected, and the history has shown it already.
    if (isOurs && replies.delete(content.trim())) return;
    if (error && !offered?.length) return add(problem(content), timestamp);
    const node = add(fromAgent(content), timestamp, { text: isOurs && content.trim() });
    if (!session_id && !message_id) node.classList.add("card");
    if (!offered?.length) return;
    const row = buttons(offered.map(button));
    function button({ label, line }) {
      const choose = () => {
        press(line);
        fill(row, element("span", { class: "muted" }, `You chose: ${label}`));
      };
      return action(label, choose);
    }
    node.append(row);
  }

  function outbound(event, isOurs) {
    const card = views.map((view) => view.chatCard?.(event)).find(Boolean);
    if (card) add(card, event.timestamp);
    else if (isOurs) answer(event);
    else reply(event, false);
  }

  function file({ name, data_base64 }) {
    const bytes = () => Uint8Array.from(atob(data_base64), (letter) => letter.charCodeAt(0));
    const label = [icon("M12 4v11m-5-4 5 5 5-5M5 20h14"), name];
    return buttons(action(label, () => download(name, bytes()), { title: "Download" }));
  }

  /** `isOurs` is whether it comes from the session that is shown. */
  function hear(event, isOurs) {
    const { type, content, timestamp, message_id, tool_call_id } = event;
    if (type === "InboundEvent") {
      running = message_id;
      endDraft(message_id);
      drop(items.find(({ isWaiting, text }) => isWaiting && text === content));
      if (content) add(fromPerson(content), timestamp, { isStored: true });
    } else if (type === "DeltaEvent" && isOurs) write(event);
    else if (type === "ToolCallEvent" && isOurs) {
      remarks.push(drafts.get(message_id)?.text.trim());
      endDraft(message_id);
      add(toolCall(calls, tool_call_id, event.tool, content), timestamp, { isStored: true });
    } else if (type === "ToolResultEvent") toolResult(calls, tool_call_id, content);
    else if (type === "OutboundEvent") outbound(event, isOurs);
    else if (type === "FileEvent") add(file(event.file), timestamp);
    else if (type === "error") add(problem(event.message));
  }

  return { log, load, sent, hear };
}
