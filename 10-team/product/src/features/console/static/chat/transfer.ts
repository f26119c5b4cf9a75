// A request that may take as long as it needs, but is given up once no bytes move.
// It uses XMLHttpRequest, since fetch reports no progress of an upload.
import { currentToken, refuseToken } from "../lib/account.ts";
import { ApiError, errorFrom, UNREACHABLE } from "../lib/index.ts";

interface Transfer {
  /** JSON. With it, the request is a POST. */
  body?: string;
  /** The transfer is given up after this long with no progress. */
  stallMs: number;
  signal?: AbortSignal;
  /** Is given the part of the body that has gone, from 0 to 1. */
  onProgress?(part: number): void;
}

/** After a 401 it waits for the owner to sign in, and goes on. */
export async function transfer<Result>(path: string, how: Transfer): Promise<Result> {
  const token = await currentToken();
  const { status, response } = await exchange(path, token, how);
  if (status === 401) {
    refuseToken(token);
    return await transfer(path, how);
  }
  if (status >= 400) throw errorFrom(status, response ?? {});
  // An answer that is not JSON comes from something in between, such as a hotel's sign-in page.
  if (!response) throw new ApiError(UNREACHABLE, 0);
  return response;
}

/** Its status is 0 if no whole answer came. */
async function exchange(path: string, token: string, how: Transfer): Promise<XMLHttpRequest> {
  const { body, stallMs, signal, onProgress } = how;
  const request = new XMLHttpRequest();
  if (signal?.aborted) return request;
  const abort = () => request.abort();
  let timer = setTimeout(abort, stallMs);
  function moved(): void {
    clearTimeout(timer);
    timer = setTimeout(abort, stallMs);
  }
  request.onprogress = moved;
  request.upload.onprogress = ({ loaded, total }) => {
    moved();
    onProgress?.(loaded / total);
  };
  request.open(body ? "POST" : "GET", path);
  request.responseType = "json";
  request.setRequestHeader("authorization", `Bearer ${token}`);
  if (body) request.setRequestHeader("content-type", "application/json");
  signal?.addEventListener("abort", abort);
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send(body);
  });
  clearTimeout(timer);
  signal?.removeEventListener("abort", abort);
  return request;
}

/** The server has answered, and the same request would be refused again. */
export function isRefusal(error: unknown): error is ApiError {
  return (
    error instanceof ApiError && error.status >= 400 && error.status < 500 && error.status !== 408
  );
}

/** Ends early, and without an error, when `signal` is aborted. */
export function pause(milliseconds: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    if (signal?.aborted) resolve();
    signal?.addEventListener("abort", () => resolve());
    setTimeout(resolve, milliseconds);
  });
}
