export interface Transport {
  /** Sends the request called `name`, and gives its answer. */
  ask<T>(name: string, body?: object, signal?: AbortSignal): Promise<T>;
  /** Runs a search that reports as it goes. Aborting stops it. */
  stream<P, R>(task: object, progress: (report: P) => void, signal: AbortSignal): Promise<R>;
}

/** What the workbench says to a request: any number of reports, and then a result or an error. */
interface Message<P, R> {
  progress?: P;
  result?: R;
  error?: string;
}

interface Listener<P, R> {
  progress(report: P): void;
  resolve(result: R): void;
  reject(error: Error): void;
}

/** Passes the JSON `text` of a message on. */
export function deliver<P, R>(text: string, listener: Listener<P, R>): void {
  const message = JSON.parse(text) as Message<P, R>;
  if (message.error !== undefined) listener.reject(new Error(message.error));
  else if (message.progress === undefined) listener.resolve(message.result as R);
  else listener.progress(message.progress);
}
