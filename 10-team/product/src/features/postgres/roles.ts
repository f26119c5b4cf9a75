// The advisory locks that allow only one gateway, and show which processes are running.
import { type Lease, lockFor } from "./lease.ts";

/** "none" is for a process that only uses sessions, such as a chat. */
export type ProcessRole = "gateway" | "worker" | "both" | "migration" | "none";

const HOLDERS = `SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND granted
  AND database = (SELECT oid FROM pg_database WHERE datname = current_database())
  AND objsubid = 1 AND (classid::bigint << 32 | objid::bigint) = $1`;

export async function holdersOf(lease: Lease, name: "gateway" | "workers"): Promise<number[]> {
  return (await lease.query(HOLDERS, [lockFor(name)])).map(({ pid }) => pid);
}

/** Calls `ousted` if another gateway started while this one was disconnected. */
export function roleLocks(role: ProcessRole, ousted: (error: Error) => void) {
  let lastPid: number | undefined;

  async function beGateway(lease: Lease): Promise<void> {
    if (await lease.tryLock("gateway")) {
      lastPid = (await holdersOf(lease, "gateway"))[0];
      return;
    }
    const [holder] = await holdersOf(lease, "gateway");
    // Postgres may not have noticed yet that this process's previous lease has ended.
    if (lastPid && (holder ?? lastPid) === lastPid) {
      throw new Error("The database still holds this gateway's last connection. Wait a moment.");
    }
    const error = new Error(
      "A gateway, or `storage migrate`, is already running on this database. " +
        "Stop it first, or start this server with --role worker.",
    );
    ousted(error);
    throw error;
  }

  return async function claim(lease: Lease): Promise<void> {
    if (role === "none") return;
    if (role === "migration") {
      if ((await lease.tryLock("gateway")) && (await lease.tryLock("workers"))) return;
      throw new Error("A server is running on this database. Stop the gateway and every worker.");
    }
    if (role !== "worker") await beGateway(lease);
    if (role !== "gateway" && !(await lease.tryLock("workers", "_shared"))) {
      throw new Error("`storage migrate` is running on this database. Wait for it to end.");
    }
    await lease.query("LISTEN brine");
  };
}
