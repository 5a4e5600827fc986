// Paints the timeline: a ruler, a lane of events, and a lane of states for each region.

/** @import { Description, Lanes, Scope } from "./types.js" */
import { instant } from "./time.js";

/** The room for the lanes' names, and after the last moment. */
export const GUTTER = 112;
export const TAIL = 14;
const RULER = 22;
const EVENTS = 20;
const LETTER = 6.7;
const [LEAST_LANE, MOST_LANE] = [22, 36];

/**
 * The machine, unless it is nothing but regions, and each region.
 * @param {Description} chart
 * @returns {Scope[]}
 */
function ownersOf({ states }) {
  const regions = states.flatMap((state, index) => (state.kind === "region" ? [index] : []));
  return states[0]?.kind === "region" ? regions : [null, ...regions];
}

/**
 * The last of some states that belongs in a lane. They are in written order, so that is the innermost.
 * @param {Description} chart
 * @param {Scope} owner
 * @param {number[]} states
 */
function innermost(chart, owner, states) {
  /** @type {(state: Scope) => Scope} */
  const regionOf = (state) => {
    const it = chart.states[state ?? -1];
    return !it || it.kind === "region" ? state : regionOf(it.parent);
  };
  return states.findLast((state) => chart.states[state]?.kind !== "region" && regionOf(state) === owner);
}

/** @param {number} least the distance of two ticks must be 1, 2 or 5 times a power of ten, and at least this */
function tickStep(least) {
  const power = 10 ** Math.floor(Math.log10(least));
  return Math.max(1, power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10));
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {number} room the height that it may fill
 * @param {Description} chart
 * @param {Lanes} lanes
 */
export function paint(canvas, room, chart, lanes) {
  const [owners, width, pen] = [ownersOf(chart), canvas.clientWidth, canvas.getContext("2d")];
  if (!pen) return;
  const lane = Math.floor(Math.max(LEAST_LANE, Math.min(MOST_LANE, (room - RULER - EVENTS - 6) / owners.length)));
  const height = Math.max(room, RULER + EVENTS + lane * owners.length + 4);
  [canvas.width, canvas.height, canvas.style.height] = [width * devicePixelRatio, height * devicePixelRatio, `${String(height)}px`];
  pen.scale(devicePixelRatio, devicePixelRatio);
  const [style, isDark] = [getComputedStyle(canvas), document.documentElement.dataset["theme"] === "dark"];
  // A canvas does not know `light-dark()`.
  const colour = (/** @type {string} */ name) => style.getPropertyValue(`--${name}`).match(/#\w+/g)?.[isDark ? 1 : 0] ?? "#888";
  const x = (/** @type {number} */ at) => GUTTER + (Math.min(Math.max(at - lanes.start, 0), lanes.span) / lanes.span) * (width - GUTTER - TAIL);
  /** @type {(ink: string, left: number, top: number, wide: number, high: number) => void} */
  const fill = (ink, left, top, wide, high) => {
    pen.fillStyle = ink;
    pen.fillRect(left, top, wide, high);
  };
  /** @type {(ink: string, text: string, left: number, middle: number, wide: number) => void} */
  const write = (ink, text, left, middle, wide) => {
    const fits = Math.floor(wide / LETTER);
    pen.fillStyle = ink;
    if (fits > 2 || fits >= text.length) pen.fillText(text.length > fits ? `${text.slice(0, fits - 1)}…` : text, left, middle);
  };
  [pen.font, pen.textBaseline] = [`11px ${style.getPropertyValue("--mono")}`, "middle"];
  const [faint, border] = [colour("faint"), colour("border")];

  const step = tickStep((lanes.span * 90) / Math.max(width - GUTTER, 90));
  for (let nth = 0, at = Math.ceil(lanes.start / step) * step; at <= lanes.start + lanes.span && nth < 200; nth++, at += step) {
    const digits = Math.min(9, Math.max(0, 9 - Math.floor(Math.log10(step))));
    fill(border, Math.round(x(at)), 4, 1, height);
    write(faint, lanes.axis === "steps" ? `step ${String(at)}` : instant(chart.clock, at, digits), x(at) + 4, RULER / 2, width - x(at) - 4);
  }
  write(faint, "events", 10, RULER + EVENTS / 2, GUTTER - 16);
  const inks = new Map([...new Set(lanes.marks.map(([, tone]) => tone))].map((tone) => [tone, colour(tone === "plain" ? "faint" : tone)]));
  for (const [at, tone] of lanes.marks) fill(inks.get(tone) ?? faint, x(at) - 1, RULER + (tone === "held" ? 9 : 3), 2, tone === "held" ? 6 : 12);

  for (const [row, owner] of owners.entries()) {
    const top = RULER + EVENTS + row * lane;
    write(colour("text"), (chart.states[owner ?? -1] ?? chart.machine).path, 10, top + lane / 2, GUTTER - 16);
    const shown = lanes.states.map(([active, paused]) => {
      const state = innermost(chart, owner, active);
      return { state: state ?? innermost(chart, owner, paused), isPaused: state === undefined };
    });
    const cells = lanes.cells.map(([from, states]) => ({ from, ...shown[states] }));
    const runs = cells.filter((it, nth) => it.state !== cells[nth - 1]?.state || it.isPaused !== cells[nth - 1]?.isPaused);
    for (const [nth, { from, state, isPaused }] of runs.entries()) {
      if (state === undefined) continue;
      const [left, hue] = [x(from), String((state * 137.5 + 200) % 360)];
      const wide = x(runs[nth + 1]?.from ?? lanes.end) - left;
      pen.globalAlpha = isPaused ? 0.4 : 1;
      fill(`oklch(${String((isDark ? 0.45 : 0.86) + ((state % 3) - 1) * 0.06)} 0.09 ${hue})`, left, top + 2, Math.max(1, wide > 4 ? wide - 1 : wide), lane - 4);
      const path = `${chart.states[state]?.path ?? ""}${isPaused ? " (paused)" : ""}`;
      write(isDark ? "#f1f5f9" : "#0f172a", path.length * LETTER > wide - 7 ? path.replace(/.*::/, "") : path, left + 4, top + lane / 2, wide - 7);
      pen.globalAlpha = 1;
    }
  }
  const cursor = x(lanes.cursor + (lanes.axis === "steps" ? 0.5 : 0));
  fill(colour("accent"), cursor - 1, 0, 2, height);
  pen.fill(new Path2D(`M${String(cursor - 6)} 0h12l-6 8z`));
}
