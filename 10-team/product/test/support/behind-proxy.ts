// Puts a test's server behind TLS, under a name that only the fake proxy can find.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import tls from "node:tls";
import { expect, onTestFinished, test } from "vitest";
import { serveOn } from "./channel-contract.ts";
import { fakeProxy } from "./fake-proxy.ts";
import { folder } from "./files.ts";
import { has } from "./programs.ts";

/** `test`, where a certificate can be made. */
export const testWithTls = test.skipIf(!has("openssl"));

export const named = (url, name) => url.replace("127.0.0.1", name);
let identity: { key: Buffer; cert: string } | undefined;

function certify() {
  const cwd = folder();
  const key = "-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout key";
  const subject = "-subj /CN=test -addext subjectAltName=DNS:*.far.test";
  execFileSync("openssl", `req -x509 ${key} ${subject} -out cert`.split(" "), {
    cwd,
    stdio: "pipe",
  });
  const cert = readFileSync(join(cwd, "cert"), "utf8");
  return { key: readFileSync(join(cwd, "key")), cert };
}

/** Puts TLS before a server on loopback, and returns its address under `<name>.far.test`. */
export async function far(address, name) {
  identity ??= certify();
  const trusted = tls.getCACertificates();
  tls.setDefaultCACertificates([identity.cert]);
  const { port, protocol, pathname } = new URL(address);
  const server = tls.createServer(identity, (outer) => {
    const inner = connect(Number(port), "127.0.0.1").on("error", () => outer.destroy());
    outer
      .on("error", () => inner.destroy())
      .pipe(inner)
      .pipe(outer);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.close();
    tls.setDefaultCACertificates(trusted);
  });
  const origin = `${protocol.replace(":", "s:")}//${name}.far.test:${server.address().port}`;
  return origin + pathname.replace(/\/$/, "");
}

/** Every connection of a channel must go through the proxy. */
export function proxyContract(makeFake) {
  testWithTls("HTTPS_PROXY is used for every connection", async () => {
    const [proxy, fake] = [await fakeProxy(), await makeFake()];
    fake.settings.api_root = await far(fake.settings.api_root, "chat");
    if (fake.gateway) fake.gateway.url = await far(fake.gateway.url, "gateway");
    const run = await serveOn(fake, { env: { HTTPS_PROXY: proxy.url } });
    fake.hear({ user: fake.users[0], text: "Hi" });
    await run.clock.eventually(() => fake.sent.map(({ text }) => text), 200).toContain("ok");
    const hosts = ["chat.far.test", ...(fake.gateway ? ["gateway.far.test"] : [])];
    expect([...new Set(proxy.hosts)]).toEqual(hosts);
  });
}
