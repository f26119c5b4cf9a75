// Prevents server-side request forgery: a URL that the model chooses must have a public address.
import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import { isIP } from "node:net";
import { aborted } from "node:util";
import ipaddr from "ipaddr.js";
import { excerpt } from "../../lib/text.ts";

/** Returns the IP addresses at which a URL may be reached, or throws. */
export type Guard = (url: URL, signal: AbortSignal) => Promise<LookupAddress[]>;

export function addressGuard(
  allowHosts: string[],
  resolve = (name: string) => lookup(name, { all: true }),
): Guard {
  return async (url, signal) => {
    if (url.protocol !== "http:" && url.protocol !== "https:") {
      throw new Error(`Only http and https addresses can be read, not ${excerpt(url.href, 60)}`);
    }
    // URL has already rewritten 0x7f.1, 2130706433 and the like in the usual form.
    const host = url.hostname.replace(/^\[|\]$/g, "");
    const family = isIP(host);
    // A DNS lookup cannot be cancelled, so an abort only stops the wait.
    const addresses = family
      ? [{ address: host, family }]
      : await Promise.race([resolve(host), aborted(signal, url).then(() => [])]);
    signal.throwIfAborted();

    const listed = allowHosts.some((entry) => matches(entry, url));
    if (listed || addresses.every(({ address }) => isPublic(address))) return addresses;
    throw new Error(
      `Refused: ${url.host} is not a public address. The user can list it in webread.allow_hosts.`,
    );
  };
}

export function isPublic(address: string): boolean {
  const parsed = ipaddr.parse(address);
  // All public IPv6 is in 2000::/3. Outside it are forms that ipaddr.js has no name for.
  if (parsed.kind() === "ipv6" && !parsed.match(ipaddr.parseCIDR("2000::/3"))) return false;
  return parsed.range() === "unicast";
}

/** An entry with no port stands for every port. */
function matches(entry: string, url: URL): boolean {
  const listed = URL.parse(`${url.protocol}//${entry}`);
  return /:\d+$/.test(entry) ? listed?.host === url.host : listed?.hostname === url.hostname;
}
