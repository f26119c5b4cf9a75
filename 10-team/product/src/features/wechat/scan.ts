// Shows a QR code, and follows the login until the phone has confirmed it.

import { renderUnicodeCompact } from "uqr";
import * as z from "zod";
import type { Ui } from "../../../../src/core/tool.ts";
import { FinalError, type Services } from "../../core/channel.ts";
import { ilink } from "./api.ts";
import type { Credentials } from "./credentials.ts";
import type { WechatSettings } from "./index.ts";

const MAX_CODES = 3;
const DEADLINE_MS = 480_000;

const qrCode = z.object({ qrcode: z.string(), qrcode_img_content: z.string() });
const progress = z.object({
  status: z.string().default("wait"),
  redirect_host: z.string().optional(),
  bot_token: z.string().optional(),
  ilink_bot_id: z.string().optional(),
  ilink_user_id: z.string().optional(),
  baseurl: z.string().optional(),
});
type Progress = z.infer<typeof progress>;

export async function scan(
  settings: WechatSettings,
  services: Services,
  { old, ui, signal }: { old?: Credentials; ui?: Ui; signal: AbortSignal },
) {
  const root = settings.api_root ?? "https://ilinkai.weixin.qq.com";
  const apiAt = (address: string) => ilink(address, settings.channel_version);
  const deadline = services.now().getTime() + DEADLINE_MS;

  async function showCode(): Promise<string> {
    const body = { local_token_list: old ? [old.token] : [] };
    const code = await apiAt(root).call("get_bot_qrcode?bot_type=3", qrCode, { body, signal });
    const link = code.qrcode_img_content;
    const picture = renderUnicodeCompact(link, { border: 2 });
    services.show(`Scan this with WeChat. Whoever does becomes an owner.\n${picture}\n${link}`);
    return code.qrcode;
  }

  async function askForDigits(again: boolean): Promise<string> {
    const question = `${again ? "That was wrong. " : ""}Type the digits that WeChat shows:`;
    const digits = (await ui?.input(question, signal))?.trim();
    if (digits === undefined) throw failure("needs the digits from the phone, typed at a terminal");
    return digits;
  }

  /** Polls the login's status. Returns undefined if this QR code has expired or been blocked. */
  async function follow(qrcode: string): Promise<Progress | undefined> {
    let [address, digits] = [root, ""];
    while (services.now().getTime() < deadline) {
      const query = new URLSearchParams({ qrcode, ...(digits && { verify_code: digits }) });
      const update = await apiAt(address)
        .call(`get_qrcode_status?${query}`, progress, { timeoutMs: 35_000, signal })
        .catch((): Progress => ({ status: "wait" }));
      const { status, redirect_host: host } = update;

      if (status === "confirmed" || status === "binded_redirect") return update;
      if (status === "expired" || status === "verify_code_blocked") return undefined;
      if (status.includes("need_verifycode")) digits = await askForDigits(digits !== "");
      if (status === "scaned") digits = "";
      if (status === "scaned_but_redirect" && host) address = `${new URL(root).protocol}//${host}`;
      await services.sleep(1000, signal);
    }
    throw failure("was not confirmed in time");
  }

  for (let codes = 0; codes < MAX_CODES; codes++) {
    const end = await follow(await showCode());
    if (!end) continue;
    if (end.status === "binded_redirect") {
      if (old) return { login: old };
      throw failure("is held by another installation, and must be unlinked on the phone");
    }
    const { bot_token: token, ilink_bot_id: bot, baseurl = "" } = end;
    if (!token || !bot) throw failure("was confirmed, but came without a bot");
    const login = { token, bot, root: URL.canParse(baseurl) ? baseurl : root };
    return { login, user: end.ilink_user_id };
  }
  throw failure(`has used up its ${MAX_CODES} QR codes`);
}

function failure(what: string): FinalError {
  return new FinalError(`The WeChat login ${what}. Run the server with --scan again.`);
}
