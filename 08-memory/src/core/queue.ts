// Work that has been accepted and is not done yet, and the seam behind which it is kept.

export interface Job<Data> {
  /** No two jobs ever have the same id, in any queue, so it is safe to add one twice. */
  id: string;
  /** The jobs in a lane are done one at a time, oldest first. No lane waits for another. */
  lane: string;
  data: Data;
  /** It was taken before, by a process that did not live to finish it. */
  interrupted?: boolean;
}

export interface Queue<Data> {
  /** Once this has returned "stored", the job outlives a crash. `most` caps the lane's length. */
  add(job: Job<Data>, most?: number): Promise<"stored" | "known" | "full">;
  /** Waits for the head of any free lane. Once `signal` is aborted, it only looks. */
  take(signal: AbortSignal): Promise<Job<Data> | undefined>;
  /** Removes a job, which lets the next in its lane be taken. */
  finish(job: Job<Data>): Promise<void>;
  /** Removes a job, unless it has been taken. */
  drop(job: Job<Data>): Promise<void>;
  /** Stores a job's data again. With `due`, also puts the job back until that time. */
  save(job: Job<Data>, due?: number): Promise<void>;
  /** The jobs that have not been taken, oldest first, in one lane or in all. */
  waiting(lane?: string, most?: number): Promise<Job<Data>[]>;
}

/** Small facts that must outlive a restart, such as which session a chat is in. */
export interface State {
  get<Value>(key: string): Promise<Value | undefined>;
  /** Undefined removes the key. */
  set(key: string, value: unknown): Promise<void>;
}

export interface Store extends State {
  queue<Data>(name: string): Queue<Data>;
  close(): Promise<void>;
}
