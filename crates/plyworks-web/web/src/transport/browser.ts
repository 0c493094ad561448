// Requests to the workbench as WebAssembly, in workers.
//
// Without shared memory, which needs headers that a static host does not send, a running search hears nothing. So each
// search has a worker of its own, and is stopped by ending that worker, which also frees its tables. All other requests
// are quick, and take turns on one worker.

import { deliver, type Transport } from "./transport";

/** All that it takes to start a worker with no further request. */
interface Engine {
  module: WebAssembly.Module;
  script: string;
}

async function download(address: string): Promise<Response> {
  const response = await fetch(address).catch(() => undefined);
  if (!response?.ok) throw new Error(`The engine could not be loaded from ${address}. Check the connection.`);
  return response;
}

/** The files of weights that have come. They are fetched after the module, so that the first board need not wait. */
const weights: ArrayBuffer[] = [];
const fetching = new Map<string, Promise<ArrayBuffer>>();

async function downloadWeights(file: string): Promise<ArrayBuffer> {
  const bytes = await (await download(file)).arrayBuffer();
  weights.push(bytes);
  if ("serviceWorker" in navigator) void navigator.serviceWorker.ready.then(({ active }) => active?.postMessage(file));
  return bytes;
}

function fetchWeights(file: string): Promise<ArrayBuffer> {
  const bytes = fetching.get(file) ?? downloadWeights(file);
  fetching.set(file, bytes);
  bytes.catch(() => fetching.delete(file));
  return bytes;
}

async function load(address: string): Promise<Engine> {
  const [bytes, source] = await Promise.all([
    download(address).then((response) => response.arrayBuffer()),
    download("engine.js").then((response) => response.text()),
  ]);
  const module = await WebAssembly.compile(bytes).catch((error: Error) => {
    throw new Error(`This browser cannot run the engine, which needs WebAssembly with SIMD (${error.message}).`);
  });
  // If this fails, it is tried again when a request needs them.
  if (WebAssembly.Module.imports(module).some(({ name }) => name === "hosted_file")) void fetchWeights("weights.bin");
  // It is missing on a host without HTTPS, and refused in some private windows. The page then needs its host to open.
  if ("serviceWorker" in navigator) navigator.serviceWorker.register("offline.js").catch(() => undefined);
  return { module, script: URL.createObjectURL(new Blob([source], { type: "text/javascript" })) };
}

function start({ module, script }: Engine): Worker {
  const worker = new Worker(script);
  worker.postMessage(module);
  for (const bytes of weights) worker.postMessage(bytes);
  return worker;
}

function exchange<P, R>(
  worker: Worker,
  request: { name: string; body: object },
  progress: (report: P) => void,
  signal?: AbortSignal,
): Promise<R> {
  return new Promise((resolve, reject) => {
    signal?.addEventListener("abort", () => reject(signal.reason));
    worker.onmessage = ({ data }: MessageEvent<string | { missing: string }>) => {
      if (signal?.aborted) return;
      if (typeof data === "string") deliver(data, { progress, resolve, reject });
      else fetchWeights(data.missing).then((bytes) => worker.postMessage(bytes), reject);
    };
    worker.onerror = () => reject(new Error("The engine could not be started."));
    worker.postMessage({ name: request.name, body: JSON.stringify(request.body) });
  });
}

export function inBrowser(address: string): Transport {
  let loading: Promise<Engine> | undefined;
  // After a failure, "Try again" loads it again.
  const engine = (): Promise<Engine> =>
    (loading ??= load(address).catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
  const silent = (): void => undefined;
  let quick: Worker | undefined;
  let queue: Promise<unknown> = Promise.resolve();
  /** Started ahead, so that a search need not wait for its worker. */
  let spare: Worker | undefined;

  async function stream<P, R>(task: object, progress: (report: P) => void, signal?: AbortSignal): Promise<R> {
    const loaded = await engine();
    signal?.throwIfAborted();
    const worker = spare ?? start(loaded);
    spare = start(loaded);
    return exchange<P, R>(worker, { name: "search", body: task }, progress, signal).finally(() => worker.terminate());
  }

  async function ask<T>(name: string, body: object = {}, signal?: AbortSignal): Promise<T> {
    if (name === "search") return stream(body, silent, signal);
    // Ladders run programs and keep a database, so only a server has any.
    if (name === "ladders") return { ladders: [] } as T;
    const answered = queue.then(async () => {
      signal?.throwIfAborted();
      return exchange<never, T>((quick ??= start(await engine())), { name, body }, silent);
    });
    queue = answered.catch(silent);
    const answer = await answered;
    signal?.throwIfAborted();
    return answer;
  }

  return { ask, stream };
}
