// Checks a running server's console without a browser, wherever that server is installed.
import { expect } from "vitest";

const POLICY =
  "default-src 'self'; img-src 'self' blob: data:; frame-ancestors 'none'; base-uri 'none'; form-action 'self'";
const IMPORT = /(?:^|[;}])\s*(?:import|export)\b[^"'`;()]*?\bfrom ?"([^"]+)"/gm;

/** All that the page at `url` names is served, and every import is one that it preloads. */
export async function expectServed(url) {
  const page = await fetch(url);
  expect(page.headers.get("content-security-policy")).toBe(POLICY);
  const named = [...(await page.text()).matchAll(/(?:href|src)="([^"]+)"/g)];
  const addresses = new Set(named.map(([, path]) => new URL(path, url).href));
  const imported = new Set();
  for (const address of addresses) {
    const response = await fetch(address);
    expect(response.status, address).toBe(200);
    const text = await response.text();
    expect(text, address).not.toMatch(/^throw new SyntaxError/);
    for (const [, path] of text.matchAll(IMPORT)) imported.add(new URL(path, address).href);
  }
  expect([...imported].some((address) => address.endsWith("/preact.js"))).toBe(true);
  expect([...imported.difference(addresses)]).toEqual([]);
}
