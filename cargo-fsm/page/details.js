// What an instance holds at one moment.

/** @import { Clock, Description, Moment, Reading, Scope } from "./types.js" */
/** @import { Child } from "./dom.js" */
import { code, make, part, show } from "./dom.js";
import { duration } from "./time.js";

/**
 * @param {Description} chart
 * @param {Moment} moment
 */
export function showDetails(chart, moment) {
  const name = (/** @type {Scope} */ state) => (chart.states[state ?? -1] ?? chart.machine).path;
  const owned = (/** @type {Scope} */ state, /** @type {string} */ text) => make("dt", {}, make("span", {}, `${name(state)} `), code(text));
  const innermost = (/** @type {number[]} */ states) => states.filter((state, nth) => chart.states[states[nth + 1] ?? -1]?.parent !== state);
  const chips = (/** @type {string} */ tag, /** @type {number[]} */ states) =>
    states.length > 0 && make(tag, {}, ...innermost(states).map((state) => make("button", { "data-state": state }, name(state))));
  const pairs = (/** @type {Child[]} */ children) => children.length > 0 && make("dl.pairs", {}, ...children);

  const data = moment.data.flatMap(([state, field, value]) => [
    owned(state, field),
    make("dd", {}, value === null ? make("span.note", {}, "not Debug") : code(value)),
  ]);
  const clocks = moment.clocks.flatMap(([state, text, reading, value]) => [
    owned(state, text),
    make("dd.clock", {}, clockWords(chart.clock, reading, value, moment.time)),
  ]);
  const kept = moment.kept.flatMap(([input, keeper, until]) => [
    make("dt", {}, code(input), make("span", {}, ` by ${keeper}`)),
    make("dd.clock", {}, until === null ? "while that is active" : `${duration(chart.clock, until - moment.time)} left`),
  ]);
  const history = moment.history.flatMap(([state, remembered]) => [
    make("dt", {}, code(name(state))),
    make("dd", {}, code(remembered.map(name).join(" & "))),
  ]);
  // The headings with `true` stay though they have nothing, so that the others do not jump about.
  /** @type {[string, Child, boolean?][]} */
  const sections = [
    ["Active", chips("div.chips", moment.active), true],
    ["Paused, from the bottom up", chips("div.chips.paused", moment.paused)],
    ["Data", pairs(data), true],
    ["Timers", pairs(clocks), true],
    ["Kept inputs", pairs(kept), true],
    ["History", pairs(history)],
  ];
  show(part("details"), [
    make("h3", {}, `${chart.machine.name} `, make("span.note", {}, moment.label)),
    make("div.place", {}, `${chart.machine.file}:${String(chart.machine.line)}`),
    ...sections.flatMap(([title, body, stays]) => (body || stays ? [make("h2", {}, title, !body && make("span.note", {}, "none")), body] : [])),
  ]);
}

/**
 * @param {Clock} clock
 * @param {Reading} reading
 * @param {number} value
 * @param {number} now
 */
function clockWords(clock, reading, value, now) {
  switch (reading) {
    case "until": return value > now ? `${duration(clock, value - now)} left` : "over";
    case "left": return `${duration(clock, value)} left, paused`;
    case "since": return duration(clock, now - value);
    case "for": return `${duration(clock, value)}, paused`;
    case "waiting": return "due, and held back";
    case "fired": return "has fired";
  }
}
