// Animates a move on the picture of the position before it.

import type { Motion } from "./api";
import { s } from "./dom";

const STEP_MS = 190;
const FLIGHT_MS = 330;
/** However many stones are sown, they all set out within this time. */
const SOWING_MS = 1100;

export function part(svg: Element, kind: "spot" | "piece", name: string): SVGGElement | null {
  return svg.querySelector(`[data-${kind}="${CSS.escape(name)}"]`);
}

export function centre(svg: Element, spot: string): [number, number] {
  const matrix = part(svg, "spot", spot)?.transform.baseVal[0]?.matrix;
  return [matrix?.e ?? 0, matrix?.f ?? 0];
}

function at([x, y]: [number, number], scale = 1): Keyframe {
  return { transform: `translate(${x}px, ${y}px) scale(${scale})` };
}

/** From place to place, rising between those that are not neighbours. */
function route(places: [number, number][]): Keyframe[] {
  return places.flatMap(([x, y], index) => {
    const [lastX, lastY] = places[index - 1] ?? [x, y];
    const lift = Math.hypot(x - lastX, y - lastY) > 90 ? 1.35 : 1;
    return index ? [at([(x + lastX) / 2, (y + lastY) / 2], lift), at([x, y])] : [at([x, y])];
  });
}

export async function animate(svg: SVGSVGElement, motions: Motion[]): Promise<void> {
  if (document.hidden || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const running: Animation[] = [];
  let delay = 0;
  const play = (element: Element, frames: Keyframe[], duration: number, after = 0): void => {
    running.push(element.animate(frames, { duration, delay: delay + after, fill: "forwards", easing: "ease-in-out" }));
  };
  for (const [index, { kind, spots, count = 1 }] of motions.entries()) {
    const piece = part(svg, "piece", spots[0] ?? "");
    const places = spots.map((spot) => centre(svg, spot));
    if (kind === "stones") {
      // A capture waits for the sowing to land.
      if (index > 0 && motions[index - 1]?.spots[0] !== spots[0]) delay += FLIGHT_MS;
      if (piece && index === 0) play(piece, [{ opacity: 1 }, { opacity: 0 }], STEP_MS);
      for (let stone = 0; stone < Math.min(count, 12); stone++) {
        const turn = 2.4 * (index + stone);
        const pebble = svg.appendChild(
          s("circle", { r: 6, cx: 13 * Math.cos(turn), cy: 13 * Math.sin(turn), class: "pebble" }),
        );
        play(
          pebble,
          route(places).map((frame) => ({ ...frame, opacity: 1 })),
          FLIGHT_MS,
          25 * stone,
        );
      }
      delay += Math.min(130, SOWING_MS / motions.length);
    } else if (piece && kind === "travel") {
      const duration = Math.min(STEP_MS * (spots.length - 1), 1200);
      play(svg.appendChild(piece), route(places), duration);
      delay += duration;
    } else if (piece?.firstElementChild) {
      play(
        piece.firstElementChild,
        [0, 1, 2].map((half) => ({ transform: `rotate(${360 * half}deg) scale(${half === 1 ? 1.4 : 1})` })),
        550,
      );
    }
  }
  await Promise.allSettled(running.map((animation) => animation.finished));
}
