// The host of the module that crates/plyworks-wasm builds. Its first message is that module, and the rest are requests.
// Files of weights may come at any time. If a request needs one sooner, the worker posts its name as `missing`, and waits.

declare const self: DedicatedWorkerGlobalScope;

interface Exports {
  memory: WebAssembly.Memory;
  handle(nameLength: number, bodyLength: number): void;
}

/** JavaScript Promise Integration, which only newer browsers have. */
interface Suspension {
  Suspending?: new (work: () => Promise<number>) => WebAssembly.ImportValue;
  promising?: (work: Exports["handle"]) => (...lengths: Parameters<Exports["handle"]>) => Promise<void>;
}

const { Suspending, promising } = WebAssembly as Suspension;
const YIELD_MS = 20;

/**
 * The clock, which a search reads thousands of times a second. Chromium lets a busy worker run on for two seconds after
 * it is ended, so where the module can be suspended, it now and then waits here for the event loop to take a turn.
 */
function clock(): WebAssembly.ImportValue {
  if (!Suspending) return () => performance.now();
  const { port1, port2 } = new MessageChannel();
  let yielded = performance.now();
  return new Suspending(async () => {
    if (performance.now() - yielded > YIELD_MS) {
      await new Promise((resume) => ((port1.onmessage = resume), port2.postMessage(null)));
      yielded = performance.now();
    }
    return performance.now();
  });
}

/** The weights that have come, by the name that the module asks for. */
const files = new Map<string, Uint8Array>();
let onFiles = (): void => undefined;

/** Its message is the name of weights that have not come. */
class Missing extends Error {}

/** The site's file that holds these weights. A game's own network is large, and has one to itself. */
const packOf = (name: string): string => (name.endsWith(".network") ? name.replace(/.*\//, "") : "weights.bin");

function unpack(bytes: Uint8Array): void {
  for (let start = 0, end; (end = bytes.indexOf(10, start)) > 0;) {
    const [name = "", length] = new TextDecoder().decode(bytes.subarray(start, end)).split(" ");
    start = end + 1 + Number(length);
    files.set(name, bytes.subarray(end + 1, start));
  }
}

/** Starts the module, and gives the function that has it answer a request. */
async function instantiate(module: WebAssembly.Module): Promise<(name: string, body: string) => Promise<void>> {
  const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];
  let request = new Uint8Array();
  const bytes = (start: number, length: number): Uint8Array => new Uint8Array(memory.buffer, start >>> 0, length);
  const plyworks = {
    now: clock(),
    random: Math.random,
    receive: (start: number) => bytes(start, request.length).set(request),
    send: (start: number, length: number) => self.postMessage(decoder.decode(bytes(start, length))),
    hosted_file: (name: number, nameLength: number, start: number, room: number) => {
      const wanted = decoder.decode(bytes(name, nameLength));
      const file = files.get(wanted);
      if (!file) throw new Missing(wanted);
      bytes(start, room).set(file.subarray(0, room));
      return file.length;
    },
  };
  const { memory, handle } = (await WebAssembly.instantiate(module, { plyworks })).exports as unknown as Exports;
  const call = promising?.(handle) ?? handle;
  return async (name, body) => {
    request = encoder.encode(name + body);
    const nameLength = encoder.encode(name).length;
    await call(nameLength, request.length - nameLength);
  };
}

self.onmessage = ({ data: module }: MessageEvent<WebAssembly.Module>) => {
  let instance = instantiate(module);
  const fail = (cause: string): void => self.postMessage(JSON.stringify({ error: `the engine has failed: ${cause}` }));
  async function run(request: { name: string; body: string }): Promise<void> {
    try {
      const answer = await instance;
      await answer(request.name, request.body);
    } catch (error) {
      // A module that has trapped may be in any state.
      instance = instantiate(module);
      const { message } = error as Error;
      if (!(error instanceof Missing)) return fail(message);
      if (files.has(message)) return run(request);
      onFiles = () => (files.has(message) ? void run(request) : fail(`${packOf(message)} is from another build`));
      self.postMessage({ missing: packOf(message) });
    }
  }
  self.onmessage = ({ data }: MessageEvent<{ name: string; body: string } | ArrayBuffer>) => {
    // A new request means that the page has given up any that was waiting.
    const waiting = onFiles;
    onFiles = () => undefined;
    if (!(data instanceof ArrayBuffer)) return run(data);
    unpack(new Uint8Array(data));
    waiting();
  };
};

export {};
