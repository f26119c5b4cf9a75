// Moves files to and from WeCom. The SDK's own download has no limit on size, so it is not used.
import { unescape as percentDecoded } from "node:querystring";
import { decryptFile } from "@wecom/aibot-node-sdk";
import { downloadEncrypted } from "../../base/channels/encrypted-file.ts";
import { FinalError, type RemoteFile } from "../../core/channel.ts";
import { imageType } from "../../lib/image.ts";
import { MIB, tooLarge } from "../../lib/text.ts";
import type { WithClient } from "./connection.ts";
import { Refusal } from "./errors.ts";

const MAX_IMAGE_BYTES = 10_000_000;
const MAX_FILE_BYTES = 50 * MIB;

export async function fetchFile({ ref }: RemoteFile, maxBytes: number, signal: AbortSignal) {
  const { url, aeskey }: { url: string; aeskey?: string } = JSON.parse(ref);
  const decrypt = (bytes: Buffer) => (aeskey ? decryptFile(bytes, aeskey) : bytes);
  const { bytes, headers } = await downloadEncrypted(url, decrypt, maxBytes, signal);
  return { bytes, name: nameIn(headers.get("content-disposition") ?? "") };
}

function nameIn(disposition: string): string | undefined {
  // Node decodes headers as Latin-1, but WeCom writes UTF-8.
  const header = Buffer.from(disposition, "latin1").toString();
  const forms = [/filename\*=UTF-8''([^;\s]+)/i, /filename="([^"]+)"/i, /filename=([^";]+)/i];
  const name = forms.map((form) => form.exec(header)?.[1]).find(Boolean);
  return name && percentDecoded(name);
}

export async function sendFile(
  withClient: WithClient,
  chat: string,
  file: { name: string; bytes: Buffer },
) {
  const { name: filename, bytes } = file;
  if (bytes.length > MAX_FILE_BYTES) throw new FinalError(tooLarge(filename, MAX_FILE_BYTES));
  const isImage = /png|jpeg/.test(imageType(bytes) ?? "") && bytes.length <= MAX_IMAGE_BYTES;
  const type = isImage ? "image" : "file";
  const upload = withClient((client) => client.uploadMedia(bytes, { type, filename }));
  const { media_id } = await upload.catch((error) => {
    throw error instanceof Refusal ? new FinalError(error.message) : error;
  });
  await withClient((client) => client.sendMediaMessage(chat, type, media_id));
}
