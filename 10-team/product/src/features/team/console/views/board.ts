// The teams: who is doing what, and each story's tasks by status.
import {
  api,
  Badge,
  dotted,
  Empty,
  h,
  Muted,
  Page,
  Problem,
  sourceInWords,
  type Tone,
  useLoad,
  type View,
  whenLoaded,
} from "brine/console";
import type { BrokenTeam, MemberView, StoryView, TaskView, TeamView } from "../../shapes.ts";

const LANES: { status: TaskView["status"]; label: string; tone?: Tone }[] = [
  { status: "pending", label: "Pending" },
  { status: "in_progress", label: "In progress", tone: "good" },
  { status: "in_review", label: "In review", tone: "warm" },
  { status: "failed", label: "Failed", tone: "bad" },
  { status: "completed", label: "Completed" },
];
const PLANS = { required: "It owes the lead a plan", proposed: "Its plan is waiting for the lead" };
const ADVICE = "Ask in the chat: “start two teammates, and plan this as tasks on the board: …”";
/** A longer description is folded. */
const SHORT = 140;

function Board() {
  const loaded = useLoad("teams", () => api.get<(TeamView | BrokenTeam)[]>("teams"), {
    polls: true,
  });
  const content = whenLoaded(loaded, (teams) => {
    if (teams.length === 0) return h(Empty, { title: "No team yet" }, ADVICE);
    return teams.map((team) =>
      "error" in team ? h(Problem, { key: team.id }, team.error) : h(Team, { key: team.id, team }),
    );
  });
  return h(Page, { title: "Board" }, content);
}

function Team({ team }: { team: TeamView }) {
  const { agent_id, source, folder, members, stories } = team;
  const tasks = stories.flatMap((story) => story.tasks);
  const rows = members.map((member) => h(Member, { key: member.name, member, tasks }));
  const cards = stories.map((story) => h(Story, { key: story.id, story }));
  return h(
    "section",
    { class: "cards team" },
    h(
      "header",
      null,
      h("h2", null, `${agent_id}’s team`),
      h(Muted, null, dotted(sourceInWords(source), folder)),
    ),
    h("div", { class: "rows" }, rows),
    cards.length > 0 ? cards : h(Muted, null, "Nothing is on its board yet."),
  );
}

function Member({ member, tasks }: { member: MemberView; tasks: TaskView[] }) {
  const { name, state, note, plan, branch } = member;
  const held = tasks.filter(({ owner, status }) => owner === name && status.startsWith("in_"));
  const facts = dotted(
    ...held.map(({ title }) => title),
    note && `has ${note}`,
    state === "active" && plan && PLANS[plan],
    branch,
  );
  const { text, tone } = stateOf(member);
  const heading = h("div", { class: "buttons" }, h("strong", null, name), h(Badge, { tone }, text));
  return h("div", { class: "row member" }, heading, facts && h(Muted, null, facts));
}

function stateOf({ state, plan, doing, waiting }: MemberView): { text: string; tone?: Tone } {
  if (state === "stopped") return { text: state };
  if (doing && waiting) return { text: doing, tone: "warm" };
  if (state === "stopping") return { text: state };
  if (doing) return { text: doing, tone: "good" };
  return plan === "proposed" ? { text: "waiting for the lead", tone: "warm" } : { text: "idle" };
}

function Story({ story: { id, title, description, tasks } }: { story: StoryView }) {
  const done = tasks.filter(({ status }) => status === "completed").length;
  const progress = tasks.length > 0 ? `${done} of ${tasks.length} done` : "No tasks";
  const tone = done > 0 && done === tasks.length ? "good" : undefined;
  const lanes = LANES.map(({ status, label, tone }) => {
    const here = tasks.filter((task) => task.status === status);
    const cards = here.map((task) => h(Task, { key: task.id, task }));
    const lane = { key: status, role: "group", "aria-label": label } as const;
    return cards.length > 0 && h("div", lane, h(Badge, { tone }, label), cards);
  });
  const heading = h("div", null, h("h3", null, title), h(Muted, null, id));
  return h(
    "article",
    { class: "card", "aria-label": title },
    h("header", null, heading, h(Badge, { tone }, progress)),
    description && h(Description, { text: description }),
    tasks.length > 0 && h("div", { class: "lanes" }, lanes),
  );
}

function Task({ task }: { task: TaskView }) {
  const { id, title, description, status, owner, note, waits_for } = task;
  const waits = status === "pending" && waits_for.length > 0;
  return h(
    "div",
    { class: "task" },
    h("strong", null, title),
    h(Muted, null, dotted(id, owner)),
    description && h(Description, { text: description }),
    waits && h("p", { class: "status" }, `Waits for ${waits_for.join(", ")}`),
    note && h("p", { class: "muted verbatim" }, `Note: ${note}`),
  );
}

function Description({ text }: { text: string }) {
  const whole = h("p", { class: "verbatim description" }, text);
  if (text.length <= SHORT) return whole;
  return h("details", { class: "description" }, h("summary", null, "Description"), whole);
}

export default {
  title: "Board",
  icon: "M4 4h16v16H4zM8.5 8v8M12 8v4M15.5 8v6",
  Page: Board,
} satisfies View;
