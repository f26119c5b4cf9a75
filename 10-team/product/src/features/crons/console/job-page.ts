// One job with its runs, and the pages on which a job is made or edited.
import {
  api,
  dotted,
  Empty,
  goTo,
  h,
  Page,
  toast,
  useLoad,
  useRef,
  useState,
  whenLoaded,
} from "brine/console";
import type { JobCard, JobCards, RunCard } from "../shapes.ts";
import { Broken, DeleteButton, Finished, Job, messageOf } from "./cards.ts";
import { JobForm } from "./form.ts";
import { Result } from "./result.ts";
import { cardPathOf, changeJob, type Fields, jobMaker } from "./save.ts";

const BACK = { href: "#/crons", label: "Crons" };
const RUNS_AT_ONCE = 10;

export function useJobs(polls: boolean) {
  return useLoad("jobs", () => api.get<JobCards>("cron-cards"), { polls });
}

export function NewJob() {
  const [make] = useState(jobMaker);
  async function save(fields: Fields, id?: string): Promise<void> {
    await make(fields, id);
    toast("The job is made.");
    goTo(BACK.href);
  }
  return h(Page, { title: "New job", back: BACK }, h(JobForm, { save }));
}

/** While it is edited nothing is loaded again, so the form stays even if its job goes. */
export function JobPage({ id, isEditing }: { id: string; isEditing: boolean }) {
  const loaded = useJobs(!isEditing);
  const { data, reload } = loaded;
  const job = data?.jobs.find((each) => each.id === id);
  const hasOwnFile = job && job.kind !== "heartbeat";

  async function save(fields: Fields): Promise<void> {
    await changeJob(id, fields);
    toast("Saved.");
    goTo(BACK.href);
  }

  function content({ broken, finished }: JobCards) {
    if (hasOwnFile && isEditing) return h(JobForm, { job, save });
    if (job) return [h(Job, { job, reload, isAlone: true }), h(Runs, { job })];
    const faulty = broken.find((each) => each.id === id);
    if (faulty) return h(Broken, { job: faulty, reload });
    const done = finished.find((each) => each.id === id);
    if (done) return [h("h2", null, "Finished"), h(Finished, { job: done, reload })];
    return h(Empty, { title: "There is no such job" }, "It may have been deleted.");
  }

  const forWhom = job?.recipient && `A reminder for ${job.recipient}`;
  const about =
    isEditing && dotted(forWhom, job?.enabled === false && "It is off, and saving leaves it off");
  const actions = hasOwnFile && h(DeleteButton, { id, name: job.name });
  return h(
    Page,
    { title: job?.name ?? id, about, back: BACK, actions },
    whenLoaded(loaded, content),
  );
}

function Runs({ job }: { job: JobCard }) {
  const most = useRef(RUNS_AT_ONCE);
  const load = () => api.get<RunCard[]>(`${cardPathOf(job.id)}/runs?limit=${most.current + 1}`);
  const loaded = useLoad(job.id, load, { polls: true });

  function showOlder(): Promise<void> {
    most.current += RUNS_AT_ONCE;
    return loaded.reload();
  }

  return whenLoaded(loaded, (runs) => {
    if (runs.length === 0) return h("p", { class: "muted" }, "It has not run yet.");
    const rows = runs.slice(0, most.current).map((run, index) => {
      const result = h(Result, { run, message: messageOf(job), startsOpen: index === 0 });
      return h("div", { key: run.id, class: "row" }, result);
    });
    return [
      h("h2", null, "Latest runs"),
      h("div", { class: "rows" }, rows),
      runs.length > most.current && h("button", { onClick: showOlder }, "Show older runs"),
    ];
  });
}
