// Lets one task at a time work on a request, so that /stop and an answer cannot both act on it.

type Work = (stopping: AbortController) => Promise<void>;

export function requestTasks() {
  const tasks = new Map<string, { stopping: AbortController; ended: Promise<void> }>();

  /** Call this only if `has(id)` is false. */
  function start(id: string, work: Work): Promise<void> {
    const stopping = new AbortController();
    const done = work(stopping).finally(() => tasks.delete(id));
    tasks.set(id, { stopping, ended: done.catch(() => {}) });
    return done;
  }

  /** Aborts the request's task, if it has one, and starts `work` once that has ended. */
  async function interrupt(id: string, work: Work): Promise<void> {
    for (let task = tasks.get(id); task; task = tasks.get(id)) {
      task.stopping.abort();
      await task.ended;
    }
    await start(id, work);
  }

  async function allEnded(): Promise<void> {
    // As one task ends, `interrupt` may start another.
    while (tasks.size > 0) await Promise.all(tasks.values().map(({ ended }) => ended));
  }

  return { has: (id: string) => tasks.has(id), start, interrupt, allEnded };
}
