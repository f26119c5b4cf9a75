// The teams: who is doing what, and each story's tasks by status.
import { badge, element, empty, fill, muted, page, problem } from "../lib/dom.js";

const POLL_MS = 3000;
const LANES = {
  pending: ["Pending"],
  in_progress: ["In progress", "good"],
  in_review: ["In review", "warm"],
  failed: ["Failed", "bad"],
  completed: ["Completed"],
};
const PLANS = { required: "It owes the lead a plan", proposed: "Its plan is waiting for the lead" };

export function board(api) {
  async function show() {
    const list = element("div", { class: "cards" });
    const offline = element("p", { class: "status", role: "status" });
    let shown;

    /** Only a change is drawn, so that what a person has selected stays selected. */
    async function refresh() {
      const teams = await api.get("teams");
      if (JSON.stringify(teams) !== shown) fill(list, teams.map(team));
      shown = JSON.stringify(teams);
      fill(offline);
    }

    async function poll() {
      if (!content.isConnected) return;
      if (!document.hidden) await refresh().catch((error) => fill(offline, error.message));
      setTimeout(poll, POLL_MS);
    }

    await refresh();
    const advice = "Ask in the chat: “start two teammates, and plan this as tasks on the board: …”";
    const content = page({ title: "Board" }, offline, list, empty("No team yet", advice));
    setTimeout(poll, POLL_MS);
    return content;
  }

  return { title: "Board", icon: "M4 4h16v16H4zM8.5 8v8M12 8v4M15.5 8v6", show };
}

function team({ error, agent_id, source, folder, members, stories }) {
  if (error) return problem(error);
  const rows = members.map((each) => member(each, stories));
  return element(
    "section",
    { class: "cards team" },
    element("header", element("h2", `${agent_id}’s team`), muted(`${source} · ${folder}`)),
    element("div", { class: "rows" }, rows),
    stories.length > 0 ? stories.map(story) : muted("Nothing is on its board yet."),
  );
}

function member({ name, state, note, plan, doing, branch }, stories) {
  const held = stories
    .flatMap(({ tasks }) => tasks)
    .filter(({ owner, status }) => owner === name && status.startsWith("in_"));
  const facts = [
    held.map(({ title }) => title),
    note && `has ${note}`,
    state === "active" && PLANS[plan],
    branch,
  ];
  const now = state === "active" ? (doing ?? "idle") : state;
  return element(
    "div",
    { class: "row member" },
    element("strong", name),
    badge(now, doing ? "good" : ""),
    muted(joined(facts)),
  );
}

function story({ id, title, description, tasks }) {
  const byStatus = Object.groupBy(tasks, ({ status }) => status);
  const done = byStatus.completed?.length ?? 0;
  const progress = tasks.length > 0 ? `${done} of ${tasks.length} done` : "No tasks";
  const lanes = Object.entries(LANES).map(([status, [label, tone]]) => {
    const here = byStatus[status];
    const attributes = { role: "group", "aria-label": label };
    return here && element("div", attributes, badge(label, tone), here.map(task));
  });
  const isDone = done > 0 && done === tasks.length;
  return element(
    "article",
    { class: "card", "aria-label": title },
    element(
      "header",
      element("div", element("h3", title), muted(joined([id, description]))),
      badge(progress, isDone ? "good" : ""),
    ),
    tasks.length > 0 && element("div", { class: "lanes" }, lanes),
  );
}

function task({ id, title, status, owner, note, waits_for }) {
  const waits = status === "pending" && waits_for.length > 0;
  return element(
    "div",
    { class: "task" },
    element("p", title),
    muted(joined([id, owner])),
    waits && element("p", { class: "status" }, `Waits for ${waits_for.join(", ")}`),
    note && element("p", { class: "muted verbatim" }, note),
  );
}

function joined(facts) {
  return facts.flat().filter(Boolean).join(" · ");
}
