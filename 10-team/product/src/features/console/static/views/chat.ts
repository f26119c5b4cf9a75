// The chat. It follows the server's record while another view is open, and is the same on every device.
import { Activity } from "../chat/activity.ts";
import { AgentMenu, takeChoice } from "../chat/agent.ts";
import { attach, box } from "../chat/box.ts";
import { Composer, focusBox } from "../chat/composer.ts";
import { follow } from "../chat/connection.ts";
import { Conversation } from "../chat/conversation.ts";
import { deliver } from "../chat/delivery.ts";
import { outbox, send } from "../chat/outbox.ts";
import { pressedId } from "../chat/press.ts";
import { isAtEnd, trackReading } from "../chat/reading.ts";
import {
  Action,
  Buttons,
  Count,
  count,
  h,
  unread,
  unsent,
  useState,
  type View,
} from "../lib/index.ts";

void follow();
deliver();
trackReading();
unsent.add(() => {
  const { text, files } = box.get();
  const total = outbox.get().length + (text.trim() || files.length > 0 ? 1 : 0);
  return total > 0
    ? `${count(total, "message")} in the chat ${total > 1 ? "have" : "has"} not been sent.`
    : undefined;
});

function newSession(): void {
  const id = pressedId();
  send("/clear", { id, agent: takeChoice(id) });
  isAtEnd.set(true);
  focusBox();
}

function Chat() {
  const [isTarget, setTarget] = useState(false);
  const hasFiles = ({ dataTransfer }: DragEvent) => dataTransfer?.types.includes("Files");
  const dropping = {
    onDragOver(event: DragEvent) {
      if (!hasFiles(event)) return;
      event.preventDefault();
      setTarget(true);
    },
    onDragLeave: () => setTarget(false),
    onDrop(event: DragEvent) {
      if (!hasFiles(event)) return;
      event.preventDefault();
      setTarget(false);
      attach([...(event.dataTransfer?.files ?? [])]);
      focusBox();
    },
  };
  const controls = h(
    Buttons,
    null,
    h(AgentMenu, null),
    h(Action, { run: newSession }, "New session"),
  );
  return h(
    "div",
    { class: "chat", ...dropping },
    h("header", null, h("h1", null, "Chat"), controls),
    h(Conversation, null),
    h(Activity, null),
    h(Composer, null),
    isTarget && h("p", { class: "drop-target" }, "Drop to attach"),
  );
}

export default {
  title: "Chat",
  icon: "M6 5h12a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3h-6l-5 4v-4H6a3 3 0 0 1-3-3V8a3 3 0 0 1 3-3z",
  order: 0,
  Page: Chat,
  Badge: () => h(Count, { value: unread.use(), label: "unread" }),
} satisfies View;
