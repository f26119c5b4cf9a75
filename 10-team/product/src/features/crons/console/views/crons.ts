// The scheduled jobs, and the one-offs that have finished.
import { type Address, Empty, h, Page, type View, whenLoaded, zone, zoneName } from "brine/console";
import type { JobCards } from "../../shapes.ts";
import { Broken, Finished, Job } from "../cards.ts";
import { JobPage, NewJob, useJobs } from "../job-page.ts";

const HOW_TO_START = "Make one here, or ask in the chat: “every weekday at nine, …”";

function Crons({ part, query }: Address) {
  if (part) return h(JobPage, { id: part, isEditing: query.has("edit") });
  return query.has("new") ? h(NewJob, null) : h(List, null);
}

function List() {
  const loaded = useJobs(true);
  const { reload } = loaded;

  function cards({ jobs, broken, finished }: JobCards) {
    const current = [
      ...jobs.map((job) => h(Job, { key: job.id, job, reload })),
      ...broken.map((job) => h(Broken, { key: job.id, job, reload })),
    ];
    const done = finished.map((job) => h(Finished, { key: job.run.id, job, reload }));
    return [
      current.length > 0
        ? h("div", { class: "cards" }, current)
        : h(Empty, { title: "Nothing is scheduled" }, HOW_TO_START),
      done.length > 0 && [h("h2", null, "Finished"), h("div", { class: "cards" }, done)],
    ];
  }

  const actions = h("a", { class: "button main", href: "#/crons?new" }, "New job");
  const about = `Your time zone is ${zoneName(zone())}`;
  return h(Page, { title: "Crons", about, actions }, whenLoaded(loaded, cards));
}

export default {
  title: "Crons",
  icon: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18m0 4.5V12l3 2",
  Page: Crons,
} satisfies View;
