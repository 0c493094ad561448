// Requests to `plyworks serve`.

import { deliver, type Transport } from "./transport";

const LOST = "The connection to Plyworks is lost. Is “plyworks serve” still running? Your game is kept.";

/** A GET, or with a body a POST. */
async function ask<T>(name: string, body?: object, signal?: AbortSignal): Promise<T> {
  let response: Response, answer: unknown;
  try {
    response = await fetch(`api/${name}`, body ? { method: "POST", body: JSON.stringify(body), signal } : { signal });
    answer = await response.json();
  } catch {
    throw signal?.aborted ? signal.reason : new Error(LOST);
  }
  signal?.throwIfAborted();
  if (!response.ok) throw new Error((answer as { error: string }).error);
  return answer as T;
}

/** Aborting closes the search's socket, which stops it. */
function stream<P, R>(task: object, progress: (report: P) => void, signal: AbortSignal): Promise<R> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const socket = new WebSocket(new URL("api/search", location.href).href.replace(/^http/, "ws"));
    signal.addEventListener("abort", () => {
      // Closing a socket that is still opening is logged as an error.
      if (socket.readyState === WebSocket.OPEN) socket.close();
      reject(signal.reason);
    });
    socket.onopen = () => (signal.aborted ? socket.close() : socket.send(JSON.stringify(task)));
    socket.onclose = () => reject(new Error(LOST));
    socket.onmessage = ({ data }: MessageEvent<string>) =>
      signal.aborted || deliver(data, { progress, resolve, reject });
  });
}

export const server: Transport = { ask, stream };
