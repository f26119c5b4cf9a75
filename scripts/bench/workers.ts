// How the turns a second grow with the workers, on real processes and a real Postgres.
import { type ChildProcess, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setTimeout } from "node:timers/promises";
import { type Bench, medians } from "./measure.ts";
import { LAUNCHER, load } from "./product.ts";

const CAP = 4;
const CONVERSATIONS = 16;
const TURNS_EACH = 4;
const MODEL_MS = 1000;
const TOKEN = randomUUID();

export async function workers({ scratch }: Bench): Promise<void> {
  const { hasPostgres, startCluster } = await load("src/features/postgres/test/cluster.ts");
  if (!hasPostgres()) return console.log("Workers: not measured, as Postgres is not installed.");

  await using running = new AsyncDisposableStack();
  const cluster = await startCluster({ durable: true });
  running.defer(cluster.remove);
  const model = { milliseconds: MODEL_MS };
  const ANTHROPIC_BASE_URL = await fakeModel(model, running);

  /** Returns the gateway's address. */
  async function deploy(count: number): Promise<string> {
    const workspace = join(scratch, `workers-${count}`);
    const storage = { url: await cluster.database(), turns_per_worker: CAP };
    mkdirSync(workspace);
    const config = JSON.stringify({ storage, api: { port: 0 }, memory: { learn: false } });
    writeFileSync(join(workspace, "config.user.yaml"), config);
    const env = { ANTHROPIC_BASE_URL, ANTHROPIC_API_KEY: "none", BRINE_API_TOKEN: TOKEN };

    function start(role: string, ready: RegExp): Promise<string> {
      const args = [LAUNCHER, "server", "--role", role, "-w", workspace];
      const child = spawn(process.execPath, args, { env });
      const ended = once(child, "close");
      running.defer(async () => void (child.kill("SIGKILL") && (await ended)));
      return printed(child, ready);
    }
    const address = await start("gateway", /(?<=listening on )\S+/);
    for (let index = 0; index < count; index++) await start("worker", /Serving/);
    return address;
  }

  const addresses = [await deploy(1), await deploy(2)];
  const turns = CONVERSATIONS * TURNS_EACH;
  for (const milliseconds of [MODEL_MS, 0]) {
    model.milliseconds = milliseconds;
    const times = await medians(
      addresses.map((address) => () => converse(address)),
      3,
    );
    const [one = 0, two = 0] = times.map((time) => turns / (time / 1000));
    console.log(`${turns} turns, ${CAP} at once per worker, a model that takes ${milliseconds} ms`);
    console.log(`  1 worker   ${one.toFixed(2)} turns a second`);
    console.log(
      `  2 workers  ${two.toFixed(2)} turns a second, ${(two / one).toFixed(2)} times that`,
    );
  }
}

/** Milliseconds until every conversation has had all its replies. */
async function converse(address: string): Promise<number> {
  async function talk(source: string): Promise<void> {
    for (let turn = 0; turn < TURNS_EACH; turn++) {
      const response = await fetch(`${address}/chat`, {
        method: "POST",
        headers: { authorization: `Bearer ${TOKEN}`, "content-type": "application/json" },
        body: JSON.stringify({ source, content: "Hello" }),
      });
      const body = await response.text();
      if (JSON.parse(body).content !== "Pickled.") throw new Error(`A turn failed: ${body}`);
    }
  }
  const before = performance.now();
  await Promise.all(Array.from({ length: CONVERSATIONS }, () => talk(randomUUID())));
  return performance.now() - before;
}

function printed(child: ChildProcess, wanted: RegExp): Promise<string> {
  const { promise, resolve, reject } = Promise.withResolvers<string>();
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream?.on("data", (more) => {
      output += more;
      const found = wanted.exec(output);
      if (found) resolve(found[0]);
    });
  }
  child.on("close", () => reject(new Error(`A server ended:\n${output}`)));
  return promise;
}

async function fakeModel(model: { milliseconds: number }, running: AsyncDisposableStack) {
  const usage = { input_tokens: 1, output_tokens: 1 };
  const events = [
    { type: "message_start", message: { role: "assistant", model: "fake", content: [], usage } },
    { type: "content_block_start", index: 0, content_block: { type: "text", text: "" } },
    { type: "content_block_delta", index: 0, delta: { type: "text_delta", text: "Pickled." } },
    { type: "content_block_stop", index: 0 },
    { type: "message_delta", delta: { stop_reason: "end_turn" }, usage },
    { type: "message_stop" },
  ];
  const frames = events.map((event) => `event: ${event.type}\ndata: ${JSON.stringify(event)}\n\n`);
  const server = createServer(async (request, response) => {
    await text(request);
    await setTimeout(model.milliseconds);
    response.writeHead(200, { "content-type": "text/event-stream" }).end(frames.join(""));
  });
  await once(running.use(server).listen(0, "127.0.0.1"), "listening");
  return `http://127.0.0.1:${Object(server.address()).port}`;
}
