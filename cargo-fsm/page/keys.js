// The keys, and the help that lists them.

/** @import { Actions } from "./types.js" */
/** @import { Picker } from "./picker.js" */
/** @import { Timeline } from "./timeline.js" */
import { make, part } from "./dom.js";

/**
 * @param {Actions} actions
 * @param {Timeline} timeline
 * @param {Picker} picker
 */
export function setUpKeys(actions, timeline, picker) {
  const press = (/** @type {string} */ id) => () => part(id).click();
  /** @type {[shown: string, words: string, acts: Record<string, () => void>][]} */
  const keys = [
    ["Space", "Pause, or follow the game again", { " ": () => actions.togglePause() }],
    ["← →", "One step back or on", { ArrowLeft: () => actions.step(-1), ArrowRight: () => actions.step(1) }],
    ["Shift ← →", "To the last or next change of state", { "Shift ArrowLeft": () => actions.stepChanges(-1), "Shift ArrowRight": () => actions.stepChanges(1) }],
    [", .", "Scrub back or on", { ",": () => timeline.scrub(-0.01), ".": () => timeline.scrub(0.01) }],
    ["Home End", "To the first or the latest moment", { Home: press("first"), End: press("last") }],
    ["[ ]", "Zoom the timeline out or in", { "[": () => timeline.zoom(1.6), "]": () => timeline.zoom(1 / 1.6) }],
    ["↑ ↓", "Another instance", { ArrowUp: () => picker.move(-1), ArrowDown: () => picker.move(1) }],
    ["- + F", "Zoom the chart, or fit it", { "-": press("zoom-out"), "+": press("zoom-in"), "=": press("zoom-in"), f: press("fit") }],
    ["A", "Keep what has just been entered in view", { a: press("track") }],
    ["/", "Filter the log", { "/": () => part("filter").focus() }],
    ["Esc", "Close the answer", { Escape: () => actions.ask(null) }],
    ["T", "Light or dark", { t: press("theme") }],
    ["?", "These keys", { "?": press("help-button") }],
  ];
  part("help-keys").append(...keys.flatMap(([shown, words]) => [
    make("dt", {}, ...shown.split(" ").flatMap((key) => [make("kbd", {}, key), " "])),
    make("dd", {}, words),
  ]));
  const acts = new Map(keys.flatMap(([, , each]) => Object.entries(each)));
  addEventListener("keydown", (event) => {
    const { target, key, shiftKey } = event;
    if (target instanceof HTMLInputElement && (target.type === "search" || (target.type === "checkbox" && key === " "))) {
      if (key === "Escape" || key === "Enter") target.blur();
      return;
    }
    const act = (shiftKey ? acts.get(`Shift ${key}`) : undefined) ?? acts.get(key.length === 1 ? key.toLowerCase() : key);
    if (!act || event.metaKey || event.ctrlKey !== event.altKey) return;
    if (key !== "Escape") event.preventDefault();
    act();
  });
}
