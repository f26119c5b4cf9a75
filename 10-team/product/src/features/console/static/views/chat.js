// The chat. It stays connected while another view is shown, and is the same on every device.
import { composer } from "../chat/composer.js";
import { connection } from "../chat/connection.js";
import { transcript } from "../chat/transcript.js";
import { buttons, element, empty, fill } from "../lib/dom.js";
import { action } from "../lib/forms.js";

const SOURCE = "console";
const POLL_MS = 2000;
const NEAR_END_PX = 80;

export function chat(api, views) {
  let session;
  let isFollowing = true;
  let hasUnsentChoice = false;

  const { log, ...conversation } = transcript(views, send);
  const agent = element("select", {
    "aria-label": "Agent",
    title: "Another agent starts a new session",
    onchange() {
      hasUnsentChoice = true;
    },
  });
  const status = element("p", { class: "status", role: "status" }, "Connecting…");
  const stop = action("Stop", () => send("/stop turn"), { hidden: true });
  const box = composer(say, stop);

  function send(content) {
    socket.send({ content, agent_id: agent.value || undefined });
    hasUnsentChoice = false;
    isFollowing = true;
    box.shown();
  }

  function say(content) {
    send(content);
    conversation.sent(content);
    setBusy(true);
  }

  /** News from the server may come late, and must not undo what the user has just chosen. */
  function showAgent(id) {
    if (!hasUnsentChoice || !agent.value) agent.value = id;
  }

  function setBusy(isBusy) {
    stop.hidden = !isBusy;
    log.classList.toggle("busy", isBusy);
  }

  /** The server knows which session this is: a command, or another device, may have changed it. */
  async function catchUp(mustLoad) {
    const { session_id, agent_id, busy } = await api.get(`chat?source=${SOURCE}`);
    const isSame = session_id === session;
    if (mustLoad || !isSame) {
      const { messages } = session_id ? await api.get(`sessions/${session_id}`) : {};
      conversation.load(messages ?? [], isSame || !session);
    }
    if (!isSame || !agent.value) showAgent(agent_id);
    session = session_id;
    setBusy(busy);
  }

  async function before() {
    const agents = (await api.get("agents")).filter(({ error }) => !error);
    const chosen = agent.value;
    fill(
      agent,
      agents.map(({ id, name }) => element("option", { value: id }, name)),
    );
    agent.value = chosen;
    await catchUp(true);
  }

  async function onEvent(event) {
    const { type, session_id, message_id } = event;
    if (type === "InboundEvent" && message_id && session_id !== session) {
      conversation.load([], !session);
      session = session_id;
      showAgent(event.agent_id);
    }
    if (type === "InboundEvent") setBusy(true);
    // If this fails the connection is going too, and the reply must be shown all the same.
    if (type === "OutboundEvent") await catchUp().catch(() => {});
    conversation.hear(event, session_id === session);
  }

  function onState(isConnected, cause = "") {
    fill(status, !isConnected && `Reconnecting… ${cause}`);
  }

  const socket = connection(api, SOURCE, { before, onEvent, onState });
  // A turn that ends with nothing to say sends no event.
  setInterval(() => stop.hidden || socket.inTurn(() => catchUp().catch(() => {})), POLL_MS);

  const welcome = empty("What shall we do?", "Ask anything. /help lists the commands.");
  const scroller = element("div", { class: "scroller", tabindex: 0, onscroll }, log, welcome);
  let lastTop = 0;
  function onscroll() {
    const { scrollHeight, scrollTop, clientHeight } = scroller;
    if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) isFollowing = true;
    else if (scrollTop < lastTop) isFollowing = false;
    lastTop = scrollTop;
  }
  const follow = () => isFollowing && scroller.scrollTo(0, scroller.scrollHeight);
  new MutationObserver(follow).observe(log, { childList: true, subtree: true });
  new ResizeObserver(follow).observe(scroller);

  const fresh = action("New session", () => send("/clear"));
  const header = element("header", element("h1", "Chat"), buttons(agent, fresh));
  const node = element("div", { class: "chat" }, header, scroller, status, box.node);

  return {
    title: "Chat",
    icon: "M6 5h12a3 3 0 0 1 3 3v6a3 3 0 0 1-3 3h-6l-5 4v-4H6a3 3 0 0 1-3-3V8a3 3 0 0 1 3-3z",
    pinned: true,
    show: () => node,
    shown() {
      isFollowing = true;
      box.shown();
    },
  };
}
