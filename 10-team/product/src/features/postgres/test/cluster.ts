// A throw-away Postgres on loopback. It uses nothing of vitest, so the benchmarks can have one too.
import { execFileSync, spawn } from "node:child_process";
import { randomInt, randomUUID } from "node:crypto";
import { once } from "node:events";
import { chownSync, globSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import pg from "pg";
import { has } from "../../../../test/support/programs.ts";

export const PASSWORD = "Password-of-the-test-0123";
/** Debian keeps these programs off PATH. */
const PATH = [process.env.PATH, ...globSync("/usr/lib/postgresql/*/bin")].join(delimiter);

export const hasPostgres = () => has("initdb", { ...process.env, PATH });

/** Without `durable`, it does not wait for the disk, which only a power cut would show. */
export async function startCluster({ durable = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), "brine-postgres-"));
  // Postgres refuses to run as root.
  const idOf = (flag) => Number(execFileSync("id", [flag, "postgres"]));
  const user = process.getuid() === 0 ? { uid: idOf("-u"), gid: idOf("-g") } : undefined;
  if (user) chownSync(folder, user.uid, user.gid);
  const options = { ...user, cwd: folder, env: { PATH } };
  writeFileSync(join(folder, "password"), PASSWORD);
  const login = ["--username=brine", "--auth=password", "--pwfile=password"];
  execFileSync("initdb", ["data", "--no-sync", "--no-locale", "-E", "UTF8", ...login], options);

  const port = await freePort();
  const urlOf = (name) => `postgres://brine:${PASSWORD}@127.0.0.1:${port}/${name}`;
  let server;
  let ended;

  async function start() {
    const flags = ["-D", "data", "-h", "127.0.0.1", "-p", `${port}`, "-k", ""];
    server = spawn("postgres", [...flags, ...(durable ? [] : ["-F"])], options);
    ended = once(server, "close");
    const ready = Promise.withResolvers();
    let said = "";
    server.stderr.on("data", (text) => {
      said = (said + text).slice(-4000);
      if (said.includes("ready to accept connections")) ready.resolve();
    });
    await Promise.race([ready.promise, ended.then(() => Promise.reject(new Error(said)))]);
  }

  /** SIGINT is an orderly stop, and SIGQUIT is a crash. */
  async function stop(signal = "SIGINT") {
    server.kill(signal);
    await ended;
  }

  await start();
  return {
    start,
    stop,
    /** Makes an empty database, and returns its URL. */
    async database() {
      const name = `test_${randomUUID().slice(0, 8)}`;
      await sql(urlOf("postgres"), `CREATE DATABASE ${name}`);
      return urlOf(name);
    },
    async remove() {
      await stop("SIGQUIT");
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Runs SQL on a connection of its own, and returns the rows. */
export async function sql(url, text, values) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    return (await client.query(text, values)).rows;
  } finally {
    await client.end();
  }
}

/**
 * A port that the system chose could be given to another socket before Postgres binds it, or while a
 * test has it stopped. So this one lies below the range from which systems choose.
 */
async function freePort() {
  const port = randomInt(10_000, 32_000);
  const server = createServer().listen(port, "127.0.0.1");
  const isFree = await once(server, "listening").catch(() => false);
  await new Promise((resolve) => server.close(resolve));
  return isFree ? port : await freePort();
}
