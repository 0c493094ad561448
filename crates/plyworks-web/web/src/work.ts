// Work that can be superseded, and the banner for when it fails.

import { button, fill, h } from "./dom";

const banner = document.getElementById("trouble") as HTMLElement;

export function clearTrouble(): void {
  banner.hidden = true;
}

/** Runs one piece of work at a time: starting another, or leaving the view, aborts the last. */
export class Work {
  private current = new AbortController();

  constructor(private readonly view: AbortSignal) {
    view.addEventListener("abort", () => this.stop());
  }

  stop(): void {
    this.current.abort();
  }

  start(work: (signal: AbortSignal) => Promise<unknown>): void {
    this.stop();
    if (this.view.aborted) return;
    const { signal } = (this.current = new AbortController());
    work(signal).catch((error: Error) => {
      if (signal.aborted) return;
      const retry = button("Try again", () => {
        clearTrouble();
        this.start(work);
      });
      fill(banner, h("span", {}, error.message), retry, button("Dismiss", clearTrouble)).hidden = false;
    });
  }
}

export function pause(ms: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => setTimeout(() => (signal.aborted ? reject(signal.reason) : resolve()), ms));
}
