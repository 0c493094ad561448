// The host of Pyodide. `./site` puts it beside Pyodide's own files.

import type { loadPyodide } from "pyodide";
import driver from "../code/driver.py";

declare const self: DedicatedWorkerGlobalScope;

async function load(): Promise<(job: string) => string> {
  const indexURL = new URL(".", self.location.href).href;
  const module = (await import(`${indexURL}pyodide.mjs`)) as { loadPyodide: typeof loadPyodide };
  const pyodide = await module.loadPyodide({ indexURL });
  return pyodide.runPython(`${driver}\nrun`) as (job: string) => string;
}

let loading: ReturnType<typeof load> | undefined;

self.onmessage = async ({ data }: MessageEvent<object>) => {
  try {
    const run = await (loading ??= load());
    self.postMessage({});
    self.postMessage({ outcome: JSON.parse(run(JSON.stringify(data))) });
  } catch (error) {
    self.postMessage({ error: String(error) });
  }
};
