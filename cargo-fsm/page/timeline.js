// The timeline's buttons, and scrubbing and zooming it.

/** @import { Actions, Description, Lanes, Moment } from "./types.js" */
import { byId, onClick, part, toggle } from "./dom.js";
import { GUTTER, TAIL, paint } from "./lanes.js";
import { instant } from "./time.js";

/** How much of a running game is shown at first. */
const LIVE_SPAN = { duration: 20e9, ticks: 1200, steps: 80 };
const LEAST_SPAN = { duration: 1e6, ticks: 5, steps: 5 };

export class Timeline {
  #actions;
  #canvas = byId("lanes", HTMLCanvasElement);
  #overview = byId("overview", HTMLInputElement);
  #wantsSteps = toggle("axis", () => this.reset());
  /** @type {Lanes | null} As last painted. */
  #lanes = null;
  /** @type {keyof typeof LIVE_SPAN} */
  #unit = "duration";
  /** @type {number | null | undefined} `null` shows everything. It is `undefined` until the unit is known. */
  #span;
  #start = 0;

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
    onClick("first", () => actions.goTo({ step: 0 }));
    onClick("back", () => actions.step(-1));
    onClick("pause", () => actions.togglePause());
    onClick("forward", () => actions.step(1));
    onClick("last", () => actions.goTo(null));
    onClick("whole", () => {
      this.#span = null;
      actions.refresh();
    });
    this.#overview.addEventListener("input", () => this.#goTo(this.#overview.valueAsNumber * (this.#lanes?.end ?? 0)));
    this.#canvas.addEventListener("pointerdown", (event) => {
      this.#canvas.setPointerCapture(event.pointerId);
      this.#goTo(this.#placeAt(event));
    });
    this.#canvas.addEventListener("pointermove", (event) => {
      if (this.#canvas.hasPointerCapture(event.pointerId)) this.#goTo(this.#placeAt(event));
    });
    this.#canvas.addEventListener("wheel", (event) => {
      // Over the names, it scrolls the lanes.
      if (event.offsetX < GUTTER) return;
      event.preventDefault();
      if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) this.scrub(event.deltaX / 1000);
      else this.zoom(Math.exp(event.deltaY * 0.002));
    }, { passive: false });
    new ResizeObserver(() => actions.refresh()).observe(part("lanes-box"));
  }

  get query() {
    const width = Math.max(1, this.#canvas.clientWidth - GUTTER - TAIL);
    return { axis: this.#wantsSteps() ? "steps" : "time", span: this.#span, start: this.#start, width };
  }

  reset() {
    this.#span = undefined;
    this.#actions.refresh();
  }

  /**
   * The moment stays where it is on the screen.
   * @param {number} factor
   */
  zoom(factor) {
    if (!this.#lanes) return;
    const { cursor, end } = this.#lanes;
    const [start, span] = typeof this.#span === "number" ? [this.#start, this.#span] : [0, end];
    const next = Math.max(LEAST_SPAN[this.#unit], span * factor);
    [this.#span, this.#start] = factor > 1 && next >= end ? [null, 0] : [next, cursor - ((cursor - start) * next) / Math.max(span, 1)];
    this.#actions.refresh();
  }

  /** @param {number} share of the window */
  scrub(share) {
    if (!this.#lanes) return;
    this.#lanes.cursor = Math.min(this.#lanes.end, Math.max(0, this.#lanes.cursor + Math.sign(share) * Math.max(1, Math.abs(share) * this.#lanes.span)));
    this.#goTo(this.#lanes.cursor);
  }

  /** @param {PointerEvent} event */
  #placeAt({ offsetX }) {
    const share = (offsetX - GUTTER) / (this.#canvas.clientWidth - GUTTER - TAIL);
    return this.#lanes ? this.#lanes.start + Math.min(1, Math.max(0, share)) * this.#lanes.span : 0;
  }

  /** @param {number} place on the axis */
  #goTo(place) {
    this.#actions.goTo(this.#unit === "steps" ? { step: Math.floor(place) } : { time: Math.round(place) });
  }

  /**
   * @param {Description} chart
   * @param {Moment} moment
   * @param {Lanes} lanes
   * @param {{ isFollowing: boolean, isRunning: boolean }} mode
   */
  show(chart, moment, lanes, { isFollowing, isRunning }) {
    const unit = lanes.axis === "steps" ? "steps" : chart.clock;
    if (this.#span === undefined || unit !== this.#unit) {
      [this.#span, this.#unit] = [isRunning ? LIVE_SPAN[unit] : null, unit];
      this.#actions.refresh();
    } else if (lanes.span === Math.max(1, this.#span ?? lanes.span)) {
      this.#start = isFollowing ? Math.max(0, lanes.end - lanes.span) : lanes.start;
    }
    this.#lanes = lanes;
    paint(this.#canvas, part("lanes-box").clientHeight, chart, lanes);
    if (!this.#overview.matches(":active")) this.#overview.valueAsNumber = isFollowing ? 1 : lanes.cursor / Math.max(lanes.end, 1);
    const now = unit === "steps" && moment.end.time === 0 ? `step ${String(moment.step)}` : instant(chart.clock, moment.time);
    const end = moment.end.time === 0 ? String(moment.end.step) : instant(chart.clock, moment.end.time);
    part("clock").textContent = isFollowing ? now : `${now} / ${end}`;
    part("mode").textContent = isFollowing ? (isRunning ? "Live" : "Latest") : "Paused";
    part("mode").className = `pill ${isFollowing ? (isRunning ? "good" : "") : "warning"}`;
    part("pause").title = isFollowing ? "Pause (Space)" : "Follow the latest moment (Space)";
    part("pause").ariaLabel = isFollowing ? "Pause" : "Follow the latest moment";
    byId("pause-icon", SVGUseElement).setAttribute("href", isFollowing ? "#i-pause" : "#i-play");
    byId("axis", HTMLButtonElement).disabled = moment.end.time === 0;
  }
}
