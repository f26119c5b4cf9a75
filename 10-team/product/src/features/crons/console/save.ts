// Writes a job through the documented routes.
import { ApiError, api, refusal } from "brine/console";

export type Fields = Record<string, string | boolean | null | undefined>;

export const pathOf = (id: string) => `crons/${encodeURIComponent(id)}`;
export const cardPathOf = (id: string) => `cron-cards/${encodeURIComponent(id)}`;

/** The route needs a name. It is read again, so as not to undo a change that was made meanwhile. */
export async function changeJob(id: string, fields: Fields): Promise<void> {
  const { name = id } = await api.get<{ name?: string }>(pathOf(id));
  await api.put(pathOf(id), { name, ...fields });
}

/** Returns what makes one job. If an answer is lost, saving again does not make a second. */
export function jobMaker() {
  let unanswered: string | undefined;

  /** False if the id is taken. */
  async function create(id: string, fields: Fields): Promise<boolean> {
    try {
      await api.post(pathOf(id), fields);
    } catch (error) {
      const status = error instanceof ApiError ? error.status : 0;
      if (status === 0 || status >= 500) unanswered = id;
      if (status !== 409) throw error;
      if (id !== unanswered) return false;
      await api.put(pathOf(id), fields);
    }
    return true;
  }

  return async function make(fields: Fields, ownId?: string): Promise<void> {
    if (unanswered) return void (await create(unanswered, fields));
    if (ownId) {
      if (await create(ownId, fields)) return;
      throw refusal("id", "Another job has this id.");
    }
    const words = String(fields.name)
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? ["job"];
    const stem = [...words.join("-")].slice(0, 40).join("");
    let number = 1;
    while (!(await create(number > 1 ? `${stem}-${number}` : stem, fields))) number++;
  };
}
