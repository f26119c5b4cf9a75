// Uses a stored OAuth login: sends its token, refreshes it, and revokes it. It never asks a person.
import {
  type AuthorizationServerMetadata,
  assertSecureTokenEndpoint,
  computeScopeUnion,
  extractWWWAuthenticateParams,
  type FetchLike,
  OAuthError,
  type OAuthTokens,
  refreshAuthorization,
  selectClientAuthMethod,
} from "@modelcontextprotocol/client";
import { rootCause } from "../../lib/errors.ts";
import { NotRunError } from "./errors.ts";
import { type Grant, type Logins, loginCommand } from "./logins.ts";
import type { Entry } from "./settings.ts";

/** A refresh holds a lock, so this must be shorter than another process's wait for that lock. */
const TIMEOUT_MS = 15_000;
/** After any other OAuth error, the refresh token will never work again. */
const TEMPORARY = ["server_error", "temporarily_unavailable", "too_many_requests", "slow_down"];

/** What the HTTP transport needs of a login. */
export interface Credentials {
  token(): string | undefined;
  /** Called with a 401 and the refused token. Returns once there is a new token, or throws. */
  renew(response: Response, refused?: string): Promise<void>;
}

/** For the authorization server, which must not get the MCP server's configured headers. */
export const oauthFetch: FetchLike = (url, init) =>
  fetch(url, { ...init, signal: AbortSignal.timeout(TIMEOUT_MS) });

export function storedCredentials(entry: Entry, logins: Logins): Credentials {
  return {
    token: () => logins.peek(entry)?.grant?.access_token,
    async renew(response, refused) {
      // Under the lock, because a refresh token may work only once.
      const login = await logins.update(entry, async (old) => {
        if (old?.grant && old.grant.access_token !== refused) return old;
        const grant = old?.grant && (await refreshed(entry, old.grant));
        if (grant) return { ...old, url: entry.url, grant };
        const asked = extractWWWAuthenticateParams(response);
        const scope = computeScopeUnion(old?.challenge?.scope, asked.scope);
        const challenge = { scope, resource_metadata: asked.resourceMetadataUrl?.href };
        return { url: entry.url, needed: true, challenge };
      });
      if (login?.grant) return;
      throw new NotRunError(`it answered HTTP 401, and needs a login: run ${loginCommand(entry)}`);
    },
  };
}

/** Returns undefined if the login has expired. Throws on a temporary failure, so the login is kept. */
async function refreshed(entry: Entry, grant: Grant): Promise<Grant | undefined> {
  if (!grant.refresh_token) return undefined;
  try {
    const tokens = await refreshAuthorization(grant.issuer, {
      metadata: grant.metadata as AuthorizationServerMetadata | undefined,
      clientInformation: clientOf(entry, grant),
      refreshToken: grant.refresh_token,
      resource: grant.resource,
      fetchFn: oauthFetch,
    });
    return { ...grant, ...storedTokens(tokens, grant.scope) };
  } catch (error) {
    if (error instanceof OAuthError && !TEMPORARY.includes(error.code)) return undefined;
    const reason = error instanceof OAuthError ? error.code : rootCause(error);
    throw new NotRunError(`its login could not be refreshed just now (${reason})`);
  }
}

/** A token response with no `scope` grants the scope that was requested. */
export function storedTokens(tokens: OAuthTokens, asked?: string) {
  const { access_token, refresh_token, expires_in, scope = asked } = tokens;
  const expiry = new Date(Date.now() + (expires_in || Number.NaN) * 1000).toJSON();
  const expires_at = /^\d/.test(expiry ?? "") ? expiry : undefined;
  return { access_token, refresh_token, expires_at, scope };
}

/** A client secret from the config is never stored with the login, so it is added here. */
function clientOf({ oauth }: Pick<Entry, "oauth">, { client }: Grant): Grant["client"] {
  const isConfigured = oauth?.client_id === client.client_id;
  return isConfigured ? { ...client, client_secret: oauth.client_secret } : client;
}

/** Records that the server wants a new login, and perhaps a wider scope. Returns what to tell the user. */
export async function askForLogin(entry: Entry, logins: Logins, wanted?: string): Promise<string> {
  await logins.update(entry, async (old) => {
    const scope = wanted && computeScopeUnion(old?.grant?.scope, old?.challenge?.scope, wanted);
    const challenge = { ...old?.challenge, ...(scope && { scope }) };
    return { ...old, url: entry.url, needed: true, challenge };
  });
  const what = wanted ? `a login with the scope ${wanted}` : "a new login";
  return `it needs ${what}: run ${loginCommand(entry)}`;
}

/** RFC 7009, which the MCP library lacks. Returns false if the tokens may still be valid. */
export async function revoke(entry: Pick<Entry, "oauth">, grant: Grant): Promise<boolean> {
  const { revocation_endpoint, token_endpoint_auth_methods_supported: methods } =
    (grant.metadata as Record<string, unknown> | undefined) ?? {};
  if (!revocation_endpoint) return false;
  const client = clientOf(entry, grant);
  const { client_id, client_secret = "" } = client;
  const method = selectClientAuthMethod(client, Array.isArray(methods) ? methods : []);
  const body = new URLSearchParams({ token: grant.refresh_token ?? grant.access_token });
  const headers = new Headers();
  if (method === "client_secret_basic") {
    headers.set("authorization", `Basic ${btoa(`${client_id}:${client_secret}`)}`);
  } else body.set("client_id", client_id);
  if (method === "client_secret_post") body.set("client_secret", client_secret);
  const address = assertSecureTokenEndpoint(String(revocation_endpoint));
  return (await oauthFetch(address, { method: "POST", headers, body, redirect: "error" })).ok;
}
