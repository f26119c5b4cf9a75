// `brine mcp login` and `logout`. The MCP library does discovery, registration and PKCE.

import { randomUUID } from "node:crypto";
import {
  assertSecureTokenEndpoint,
  auth,
  computeScopeUnion,
  extractWWWAuthenticateParams,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  type OAuthTokens,
  StreamableHTTPClientTransport,
} from "@modelcontextprotocol/client";
import { rootCause } from "../../lib/errors.ts";
import { NAME } from "../../lib/name.ts";
import { excerpt } from "../../lib/text.ts";
import type { Terminal } from "../../terminal/terminal.ts";
import { awaitRedirect } from "./callback.ts";
import { connect } from "./connection.ts";
import { NotRunError } from "./errors.ts";
import type { Grant, Login, Logins } from "./logins.ts";
import type { Entry } from "./settings.ts";
import { type Credentials, oauthFetch, revoke, storedTokens } from "./tokens.ts";
import type { Host } from "./transports.ts";

type Client = NonNullable<Awaited<ReturnType<OAuthClientProvider["clientInformation"]>>>;

export async function logIn(entry: Entry, host: Host, terminal: Terminal): Promise<void> {
  const { name, url, oauth } = entry;
  if (entry.mistake) throw new Error(`${name} cannot be used: ${entry.mistake}.`);
  if (!entry.usesOauth) {
    const why = url ? "it has an Authorization header" : "it is a program, and takes keys in env";
    throw new Error(`${name} has no login: ${why}.`);
  }
  if (!isSecure(url)) throw new Error(`A login needs an https address, and ${name} has none.`);
  const old = host.logins.read(entry);
  try {
    const asked = await challengeOf(entry, host);
    const scope = computeScopeUnion(oauth?.scope ?? asked?.scope, old?.challenge?.scope);
    const metadata = asked?.resourceMetadataUrl?.href ?? old?.challenge?.resource_metadata;
    const isOpen = !asked && !old;
    const grant = await authorize(entry, { scope, metadata, isOpen, old }, terminal, host);
    await host.logins.update(entry, async () => ({ url, grant }));
  } catch (error) {
    throw new Error(`The login to ${name} failed: ${excerpt(rootCause(error), 400)}`);
  }
}

/** The server's WWW-Authenticate challenge. Undefined if it lists its tools without a token. */
async function challengeOf(entry: Entry, host: Host) {
  let asked: ReturnType<typeof extractWWWAuthenticateParams> | undefined;
  const none: Credentials = {
    token: () => undefined,
    async renew(response) {
      asked = extractWWWAuthenticateParams(response);
      throw new NotRunError("it needs a login");
    },
  };
  try {
    const connection = await connect(entry, host, { credentials: none });
    await connection.listTools().finally(connection.close);
  } catch (error) {
    if (!asked) throw error;
  }
  return asked;
}

interface Wanted {
  scope?: string;
  /** The address of the server's protected resource metadata. */
  metadata?: string;
  /** The server has never asked for a login. */
  isOpen: boolean;
  old?: Login;
}

/** What the MCP library saves during a login. Nothing is written to disk until the login succeeds. */
interface Flow {
  client?: Client;
  discovery?: OAuthDiscoveryState;
  verifier?: string;
  page?: URL;
  tokens?: OAuthTokens;
}

async function authorize(
  entry: Entry,
  wanted: Wanted,
  terminal: Terminal,
  { limits }: Host,
): Promise<Grant> {
  const { url, oauth = {} } = entry;
  const state = randomUUID();
  await using redirect = await awaitRedirect(
    oauth.callback_port ?? 0,
    state,
    terminal,
    limits.message_bytes,
  );
  const { client_id, client_secret } = oauth;
  // A configured secret goes only to the authorization server that it was first used with.
  const earlier = wanted.old?.grant;
  const issuer = earlier?.client.client_id === client_id ? earlier?.issuer : undefined;
  const flow: Flow = { client: client_id ? { client_id, client_secret, issuer } : undefined };
  const save = (part: Flow) => void Object.assign(flow, part);

  const provider: OAuthClientProvider = {
    redirectUrl: redirect.url,
    clientMetadataUrl: oauth.client_metadata_url,
    clientMetadata: {
      client_name: NAME,
      redirect_uris: [redirect.url],
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
      token_endpoint_auth_method: "none",
    },
    sdkLogger: { warn() {}, debug() {} },
    state: () => state,
    clientInformation: () => flow.client,
    ...(!client_id && { saveClientInformation: (client: Client) => save({ client }) }),
    discoveryState: () => flow.discovery,
    saveDiscoveryState: (discovery) => save({ discovery }),
    tokens: () => undefined,
    saveTokens: (tokens) => save({ tokens }),
    codeVerifier: () => flow.verifier ?? "",
    saveCodeVerifier: (verifier) => save({ verifier }),
    redirectToAuthorization: (page) => save({ page }),
  };

  const resourceMetadataUrl = URL.parse(wanted.metadata ?? "") ?? undefined;
  const options = { serverUrl: url, scope: wanted.scope, resourceMetadataUrl, fetchFn: oauthFetch };
  await auth(provider, options).catch((error) => {
    throw new Error(adviceOn(flow, wanted) ?? rootCause(error));
  });
  const { page } = flow;
  if (!page || !isSecure(page)) throw new Error("its login page has no https address.");

  const answer = await redirect.visit(page);
  const finisher = { authProvider: provider, fetch: oauthFetch };
  await new StreamableHTTPClientTransport(new URL(url), finisher).finishAuth(answer);
  const { tokens, client, discovery } = flow;
  if (!tokens || !client || !discovery) throw new Error("it gave no token.");
  const { authorizationServerUrl, authorizationServerMetadata: metadata } = discovery;
  return {
    ...storedTokens(tokens, page.searchParams.get("scope") ?? undefined),
    resource: page.searchParams.get("resource") ?? undefined,
    client: {
      client_id: client.client_id,
      client_secret: client_id ? undefined : client.client_secret,
      token_endpoint_auth_method: Object(client).token_endpoint_auth_method ?? undefined,
    },
    issuer: metadata?.issuer ?? authorizationServerUrl,
    metadata: metadata && {
      ...metadata,
      revocation_endpoint: Object(metadata).revocation_endpoint,
    },
  };
}

/** Explains the usual reasons why a login cannot start. */
function adviceOn({ discovery, client }: Flow, { isOpen }: Wanted): string | undefined {
  if (!discovery || client) return undefined;
  const metadata = discovery.authorizationServerMetadata;
  if (!metadata && isOpen) return "it works without one, and offers none.";
  if (!metadata) return "it offers no OAuth. If it takes a key, put that in its headers.";
  if (metadata.registration_endpoint) return undefined;
  return "it does not register clients. Register one with its owner, and set oauth.client_id.";
}

/** Whether the URL uses https, or points to this machine. */
function isSecure(address: string | URL): boolean {
  try {
    return /^https?:$/.test(assertSecureTokenEndpoint(address).protocol);
  } catch {
    return false;
  }
}

/** Returns what to tell the user. */
export async function logOut(
  entry: Pick<Entry, "name" | "oauth">,
  logins: Logins,
): Promise<string> {
  const { name } = entry;
  const { url, grant } = logins.all().get(name) ?? {};
  if (url) await logins.update({ name, url }, async () => undefined);
  if (!grant) return `There was no login to ${name}.`;
  const isRevoked = await revoke(entry, grant).catch(() => false);
  return isRevoked
    ? `Logged out of ${name}, and its tokens are revoked.`
    : `Logged out of ${name}. Its tokens are deleted here, but the service has not revoked them.`;
}
