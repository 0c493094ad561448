// A student's Python, in a worker. It is stopped by ending that worker.

/** The program is `support` and then `code`. It answers `positions` as for marking, or else only chooses its move. */
export interface Job {
  support: string;
  code: string;
  positions: string[];
  playing: boolean;
}

export interface Outcome {
  output: string;
  move: string | null;
  /** The traceback, if it failed. */
  crash: string | null;
}

/** The folder of Python's files, if the site was built with them. */
export const FOLDER = document.querySelector<HTMLMetaElement>("meta[name=python]")?.content;

let worker: Worker | undefined;

/** `started` is called once Python has loaded. */
export function run(job: Job, started: () => void, signal: AbortSignal): Promise<Outcome> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted();
    const own = (worker ??= new Worker(`${FOLDER}worker.js`, { type: "module" }));
    const fail = (cause: unknown): void => {
      signal.removeEventListener("abort", abort);
      own.terminate();
      worker = undefined;
      reject(cause);
    };
    const abort = (): void => fail(signal.reason);
    signal.addEventListener("abort", abort);
    own.onerror = () => fail(new Error("Python could not be loaded. Check the connection."));
    own.onmessage = ({ data }: MessageEvent<{ outcome?: Outcome; error?: string }>) => {
      if (data.error) return fail(new Error(`Python has failed: ${data.error}`));
      if (!data.outcome) return started();
      signal.removeEventListener("abort", abort);
      resolve(data.outcome);
    };
    own.postMessage(job);
  });
}
