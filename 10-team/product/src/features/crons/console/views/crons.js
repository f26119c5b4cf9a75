// The scheduled jobs: a list, and one job with its runs.
import { jobForm } from "../crons/form.js";
import { badge, buttons, element, empty, fill, muted, page, problem, toast } from "../lib/dom.js";
import { action, finish } from "../lib/forms.js";
import { when } from "../lib/words.js";

const POLL_MS = 3000;
const MOST_RUNS = 10;
const RESULTS = {
  ok: ["OK", "good"],
  silent: ["Quiet"],
  failed: ["Failed", "bad"],
  late: ["Late", "bad"],
  refused: ["Not approved", "bad"],
  waiting: ["Waiting"],
  stopped: ["Stopped"],
  skipped: ["Skipped"],
};
const BACK = { href: "#/crons", label: "Crons" };

const pathOf = (id) => `crons/${encodeURIComponent(id)}`;

export function crons(api) {
  /** Reads the job again first, so as not to undo what has changed in it meanwhile. */
  async function change(id, fields) {
    const { name } = await api.get(pathOf(id));
    return await api.put(pathOf(id), { name, ...fields });
  }

  /** Returns the card, and what brings it up to date. */
  function card(first) {
    let job = first;
    const facts = element("div", { class: "facts" });
    const toggle = action("", async () => update(await change(job.id, { enabled: !job.enabled })));
    async function run() {
      await api.post(`${pathOf(job.id)}/run`);
      toast(`${job.name} is starting.`);
    }
    function update(latest) {
      job = latest;
      fill(toggle, job.enabled ? "Turn off" : "Turn on");
      fill(facts, factsOf(job));
    }
    update(job);
    const edit = element("a", { class: "button", href: `#/${pathOf(job.id)}` }, "Edit");
    const controls = buttons(edit, !job.error && [action("Run now", run), toggle]);
    const node = element(
      "article",
      { class: "card", "aria-label": job.name ?? job.id },
      facts,
      controls,
    );
    return {
      node,
      update: (latest) => JSON.stringify(latest) === JSON.stringify(job) || update(latest),
    };
  }

  async function list() {
    const cards = new Map((await api.get("crons")).map((job) => [job.id, card(job)]));
    const nodes = [...cards.values()].map(({ node }) => node);
    const content = page(
      {
        title: "Crons",
        actions: element("a", { class: "button main", href: "#/crons?new" }, "New job"),
      },
      element("div", { class: "cards" }, nodes),
      empty("No jobs yet", "Make one here, or ask in the chat: “every weekday at nine, …”"),
    );
    const timer = setInterval(async () => {
      if (!content.isConnected) return clearInterval(timer);
      if (document.hidden) return;
      for (const job of await api.get("crons").catch(() => [])) cards.get(job.id)?.update(job);
    }, POLL_MS);
    return content;
  }

  async function create() {
    async function save({ id, ...fields }) {
      await api.post(pathOf(id), fields);
      finish("/crons", "The job is made.");
    }
    return page({ title: "New job", back: BACK }, jobForm({}, await api.get("agents"), save));
  }

  async function edit(id) {
    const paths = [pathOf(id), `${pathOf(id)}/runs`, "agents"];
    const [job, runs, agents] = await Promise.all(paths.map((path) => api.get(path)));
    async function save(fields) {
      await change(id, fields);
      finish("/crons", "Saved.");
    }
    async function remove() {
      if (!confirm(`Move the job ${id} to the trash?`)) return;
      await api.request("DELETE", pathOf(id));
      finish("/crons", "Moved to the trash.");
    }
    const rows = runs
      .slice(0, MOST_RUNS)
      .map((run) => element("div", { class: "row" }, result(run)));
    return page(
      {
        title: job.name ?? id,
        about: job.words,
        back: BACK,
        actions: action("Delete", remove, { class: "danger" }),
      },
      job.error ? problem(`${job.error} Mend the file on the server.`) : jobForm(job, agents, save),
      rows.length > 0 && [element("h2", "Latest runs"), element("div", { class: "rows" }, rows)],
    );
  }

  return {
    title: "Crons",
    icon: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18m0 4.5V12l3 2",
    show: (id, query) => (id ? edit(id) : query.has("new") ? create() : list()),
  };
}

function factsOf(job) {
  const { id, name, error, enabled, description, message, words, next_run, last_run } = job;
  const state = error ? badge("Broken", "bad") : !enabled && badge("Off");
  const header = element("header", element("h2", name ?? id), state);
  if (error) return [header, muted(error)];
  const fact = (term, value) => [element("dt", term), element("dd", value)];
  return [
    header,
    description !== "" && muted(description),
    element(
      "dl",
      Boolean(message) && fact("Says", element("p", { class: "result verbatim" }, message)),
      fact("When", words),
      enabled && fact("Next", next_run),
      fact("Last", last_run ? result(last_run) : "It has not run yet"),
    ),
  ];
}

function result({ time, status, text }) {
  return [
    element("p", when(time), " ", badge(...(RESULTS[status] ?? [status]))),
    status !== "silent" && text !== "" && element("p", { class: "muted result verbatim" }, text),
  ];
}
