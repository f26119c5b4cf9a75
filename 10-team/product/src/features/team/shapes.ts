// What GET /teams answers. The console imports these types, so this file imports nothing.

export interface TeamView {
  id: string;
  agent_id: string;
  source: string;
  folder: string;
  members: MemberView[];
  stories: StoryView[];
}

/** A team whose file cannot be read. */
export interface BrokenTeam {
  id: string;
  error: string;
}

export interface MemberView {
  name: string;
  state: "active" | "stopping" | "stopped";
  /** Why it stopped. Completes the sentence "ann has …". */
  note: string | null;
  plan: "required" | "proposed" | null;
  /** Null if it is idle. */
  doing: string | null;
  /** It cannot go on by itself. `doing` says why. */
  waiting: boolean;
  branch: string | null;
}

export interface StoryView {
  id: string;
  title: string;
  description?: string;
  tasks: TaskView[];
}

export interface TaskView {
  id: string;
  title: string;
  description?: string;
  status: "pending" | "in_progress" | "in_review" | "completed" | "failed";
  owner?: string;
  note?: string;
  waits_for: string[];
}
