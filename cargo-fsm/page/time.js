// Game time in words. It is in nanoseconds or in ticks.

/** @import { At, Clock } from "./types.js" */
import { make } from "./dom.js";

/**
 * A point in time: `12.345s`, `3:07.250`, `tick 80`.
 * @param {Clock} clock
 * @param {number} time
 * @param {number} digits after the point
 */
export function instant(clock, time, digits = 3) {
  if (clock === "ticks") return `tick ${String(Math.round(time))}`;
  const seconds = Number((time / 1e9).toFixed(digits));
  if (seconds < 60) return `${seconds.toFixed(digits)}s`;
  return `${String(Math.floor(seconds / 60))}:${(seconds % 60).toFixed(digits).padStart(digits > 0 ? digits + 3 : 2, "0")}`;
}

/**
 * A length of time: `150ms`, `1.25s`, `3 ticks`.
 * @param {Clock} clock
 * @param {number} time
 */
export function duration(clock, time) {
  const length = Math.max(time, 0);
  if (clock === "ticks") return length === 1 ? "1 tick" : `${String(length)} ticks`;
  return length < 1e9 ? `${String(Math.ceil(length / 1e6))}ms` : `${(length / 1e9).toFixed(2)}s`;
}

/**
 * A button that leads to a moment.
 * @param {Clock} clock
 * @param {At} at
 */
export function linkTo(clock, at) {
  return make("button.link", { "data-step": at.step, title: "Go to this moment" }, make("time", {}, instant(clock, at.time)));
}
