// What outlives a reload: the address, and the browser's storage.

import type { Line } from "./api";

export function link(view: string, line: Line, more: Record<string, string> = {}): string {
  const parts = { game: line.game, position: line.position ?? "", moves: line.moves.join(" "), ...more };
  return `#${view}?${new URLSearchParams(Object.entries(parts).filter(([, value]) => value))}`;
}

export function words(text: string | null): string[] {
  return (text ?? "").split(/[\s,]+/).filter(Boolean);
}

export function lineOf(query: URLSearchParams, game: string): Line {
  return { game: query.get("game") ?? game, position: query.get("position"), moves: words(query.get("moves")) };
}

// Each tab goes on with its own; a new tab starts from the last of any.
const stores = (): Storage[] => [sessionStorage, localStorage];

export function keep(name: string, value: unknown): void {
  try {
    for (const store of stores()) store.setItem(`plyworks-1-${name}`, JSON.stringify(value));
  } catch {
    // Storage is full or turned off; the page works without it.
  }
}

export function kept<T>(name: string): T | undefined {
  try {
    const text = stores()
      .map((store) => store.getItem(`plyworks-1-${name}`))
      .find(Boolean);
    return text ? (JSON.parse(text) as T) : undefined;
  } catch {
    return undefined;
  }
}

/** Makes `hash` the address without a step in the history, and the place that the view's tab returns to. */
export function settle(view: string, hash: string): void {
  try {
    history.replaceState(null, "", hash);
  } catch {
    // Some browsers refuse many changes in a short time; the next one catches up.
  }
  keep(view, hash);
}
