// Finds the login to use: a new login with --scan, or else the saved login.

import { identityOf } from "../../../../src/core/sender.ts";
import type { App } from "../../base/app.ts";
import { FinalError, type Services } from "../../core/channel.ts";
import {
  type Credentials,
  credentialsFile,
  readCredentials,
  saveCredentials,
} from "./credentials.ts";
import type { WechatSettings } from "./index.ts";
import { scan } from "./scan.ts";

export async function logIn(
  settings: WechatSettings,
  services: Services,
  { workspace, options, people, terminal }: App,
  signal: AbortSignal,
): Promise<Credentials> {
  const file = credentialsFile(workspace);
  const old = readCredentials(file);
  if (!options.scan) {
    if (old) return old;
    throw new FinalError("There is no WeChat login yet. Run the server with --scan.");
  }

  const scanning = scan(settings, services, { old, ui: terminal.ui, signal });
  const { login, user } = await scanning.catch((error) => {
    if (!old || !(error instanceof FinalError) || signal.aborted) throw error;
    services.log(`${error.message} Until then, the earlier login is used.`);
    return { login: old, user: undefined };
  });
  if (login !== old) saveCredentials(file, login);
  options.scan = false;
  if (user) {
    const owner = identityOf({ platform: "wechat", user });
    await people.addOwner(owner);
    services.log(`${owner} scanned the code, and is now an owner.`);
  }
  return login;
}
