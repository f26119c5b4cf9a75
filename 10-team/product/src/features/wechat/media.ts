// Moves files to and from WeChat's CDN, where each is encrypted with a key of its own.
import { createCipheriv, createDecipheriv, hash, randomBytes } from "node:crypto";
import * as z from "zod";
import { downloadEncrypted } from "../../base/channels/encrypted-file.ts";
import { FinalError, type RemoteFile } from "../../core/channel.ts";
import { errorCode } from "../../lib/errors.ts";
import { imageType } from "../../lib/image.ts";
import type { Api } from "./api.ts";

const CIPHER = "aes-128-ecb";
const BLOCK = 16;
const UPLOAD_MS = 120_000;

const text = z.string().optional();
export const media = z
  .object({ encrypt_query_param: text, aes_key: text, full_url: text })
  .optional();
const uploadPlace = z.object({ upload_full_url: text, upload_param: z.string().default("") });

export function cdn(address = "https://novac2c.cdn.weixin.qq.com/c2c") {
  const at = (path: string, query: Record<string, string>) =>
    `${address.replace(/\/+$/, "")}/${path}?${new URLSearchParams(query)}`;

  async function download({ ref }: RemoteFile, maxBytes: number, signal: AbortSignal) {
    const { full_url, encrypt_query_param = "", aes_key } = media.parse(JSON.parse(ref)) ?? {};
    const url = full_url || at("download", { encrypted_query_param: encrypt_query_param });
    return await downloadEncrypted(url, (bytes) => decrypt(bytes, aes_key), maxBytes, signal);
  }

  /** Returns the item that puts the file in a message. */
  async function upload(api: Api, user: string, { name, bytes }: { name: string; bytes: Buffer }) {
    const isImage = /png|jpeg|gif/.test(imageType(bytes) ?? "");
    const [key, filekey] = [randomBytes(BLOCK), randomBytes(16).toString("hex")];
    const cipher = createCipheriv(CIPHER, key, null);
    const encrypted = Buffer.concat([cipher.update(bytes), cipher.final()]);
    const body = {
      filekey,
      media_type: isImage ? 1 : 3,
      to_user_id: user,
      rawsize: bytes.length,
      rawfilemd5: hash("md5", bytes),
      filesize: encrypted.length,
      no_need_thumb: true,
      aeskey: key.toString("hex"),
    };
    const { upload_full_url, upload_param } = await api.call("getuploadurl", uploadPlace, { body });
    const url = upload_full_url || at("upload", { encrypted_query_param: upload_param, filekey });
    const receipt = await put(url, encrypted);

    const media = { encrypt_query_param: receipt, aes_key: btoa(body.aeskey), encrypt_type: 1 };
    if (isImage) return { type: 2, image_item: { media, mid_size: encrypted.length } };
    return { type: 4, file_item: { media, file_name: name, len: String(bytes.length) } };
  }

  return { download, upload };
}

async function put(url: string, body: Buffer<ArrayBuffer>): Promise<string> {
  const headers = { "Content-Type": "application/octet-stream" };
  const signal = AbortSignal.timeout(UPLOAD_MS);
  const response = await fetch(url, { method: "POST", headers, body, signal }).catch((error) => {
    // Only the code is shown: the error's message has the URL, which gives access to the file.
    throw new Error(`The upload to WeChat failed (${errorCode(error.cause) ?? error.name}).`);
  });
  await response.body?.cancel();
  const { ok, status } = response;
  const receipt = response.headers.get("x-encrypted-param");
  if (ok && receipt) return receipt;
  const reason = response.headers.get("x-error-message") ?? `HTTP ${status}`;
  const message = `WeChat did not take the file (${reason}).`;
  const isFinal = status >= 400 && status < 500 && status !== 429;
  throw isFinal ? new FinalError(message) : new Error(message);
}

/** The key is the base64 of either its bytes or their hex digits. With no key, the file is plain. */
function decrypt(encrypted: Buffer, encodedKey?: string): Buffer {
  if (!encodedKey) return encrypted;
  const decoded = Buffer.from(encodedKey, "base64");
  const key = decoded.length === BLOCK ? decoded : Buffer.from(decoded.toString(), "hex");
  const decipher = createDecipheriv(CIPHER, key, null);
  return Buffer.concat([decipher.update(encrypted), decipher.final()]);
}
