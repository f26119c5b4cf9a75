// Real processes: what is loaded, how they end, and a gateway with a worker.
// Needs: api, postgres, telegram

import { expect, onTestFinished, test } from "vitest";
import { eventually } from "../../../../test/support/brine.ts";
import { put } from "../../../../test/support/files.ts";
import { spawnBrine } from "../../../../test/support/process.ts";
import { hasPostgres, startCluster } from "../../postgres/test/cluster.ts";
import { machines } from "../../postgres/test/machines.ts";
import { fakeCollector } from "./collector.ts";

test("the libraries load only with a collector, and -p ends though that never answers", async () => {
  async function run(env) {
    const args = ["--practice", "-p", "Hello"];
    const brine = spawnBrine({ args, env: { ...env, NODE_DEBUG: "esm" } });
    brine.child.stdin.end();
    expect(await brine.exit).toBe(0);
    return brine.stderr;
  }
  const loadsTracer = (stderr) => /@opentelemetry|\/tracer\.[jt]s/.test(stderr);
  expect(loadsTracer(await run({}))).toBe(false);

  const { env } = await fakeCollector("hang", "hang");
  // If the process waited for this, the test would time out.
  const stderr = await run({ ...env, OTEL_EXPORTER_OTLP_TIMEOUT: "3600000" });
  expect(loadsTracer(stderr)).toBe(true);
  expect(stderr.match(/^Warning: Traces may not be reaching/gm)).toHaveLength(1);
});

test.skipIf(!hasPostgres())(
  "a worker's turn joins the gateway's trace, and its counts reach the gateway (needs initdb)",
  { timeout: 90_000 },
  async () => {
    const [cluster, collector] = [await startCluster(), await fakeCollector()];
    onTestFinished(() => cluster.remove());
    const { workspace, start, ask } = await machines(await cluster.database());
    const lines = Object.entries(collector.env).map((pair) => pair.join("="));
    put(workspace, { ".env": lines.join("\n") });
    const [gateway] = await Promise.all([start("gateway"), start("worker")]);
    await ask("Hello");
    await eventually(collector.paths).toContain("send inbox > invoke_agent pickle > chat");
    const processes = collector.spans.map(({ resource }) => resource["service.instance.id"]);
    expect(new Set(processes).size).toBe(2);
    await eventually(async () => (await gateway.http("GET /metrics")).text).toContain(
      'brine_turn_duration_seconds_bucket{kind="person",le="+Inf"} 1\n',
    );
  },
);
