// Work that can be superseded, and the banner for when it fails.

import { button, fill, h } from "./dom";

const banner = document.getElementById("trouble") as HTMLElement;

/** Each work that has failed, with what starts it again. */
const failed = new Map<Work, () => void>();

export function clearTrouble(): void {
  failed.clear();
  banner.hidden = true;
}

function resume(wanted: (work: Work) => boolean): void {
  const again = [...failed].filter(([work]) => wanted(work));
  clearTrouble();
  for (const [, start] of again) start();
}

/** Runs one piece of work at a time: starting another, or leaving the view, aborts the last. */
export class Work {
  private current = new AbortController();

  /** The view cannot be used without `vital` work, so that is tried again even if its failure is dismissed. */
  constructor(
    private readonly view: AbortSignal,
    private readonly vital = false,
  ) {
    view.addEventListener("abort", () => this.stop());
  }

  stop(): void {
    this.current.abort();
    if (failed.delete(this) && !failed.size) clearTrouble();
  }

  start(work: (signal: AbortSignal) => Promise<unknown>): void {
    this.stop();
    if (this.view.aborted) return;
    const { signal } = (this.current = new AbortController());
    work(signal).catch((error: Error) => {
      if (signal.aborted) return;
      failed.set(this, () => this.start(work));
      const retry = button("Try again", () => resume(() => true));
      const dismiss = button("Dismiss", () => resume((work) => work.vital));
      fill(banner, h("span", {}, error.message), retry, dismiss).hidden = false;
    });
  }
}

export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => setTimeout(() => (signal.aborted ? reject(signal.reason) : resolve()), ms));
}
