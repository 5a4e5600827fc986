// The chart. The server lays it out, and this marks a moment in it.

/** @import { Actions, Description, Moment, Question } from "./types.js" */
import { getPicture } from "./api.js";
import { Camera } from "./camera.js";
import { code, make, numberAt, onClick, part, show, toggle } from "./dom.js";
import { instant } from "./time.js";

const SVG = "http://www.w3.org/2000/svg";

export class Chart {
  /** @type {Description | null} */
  description = null;
  /** The one that `description` is of. */
  machine = -1;
  #actions;
  #camera = new Camera((target) => this.#click(target), () => (part("track").ariaPressed = "false"));
  /** @type {Map<number, Set<number>>} */
  #foldedByMachine = new Map();
  /** @type {Map<string, Element[]>} By `state 3`, `rule 5` or `rule 5 branch 1`. */
  #elements = new Map();
  /** @type {Map<string, Set<Element>>} By class. */
  #marked = new Map();
  /** Counts the requests, of which only the last may draw. */
  #requests = 0;
  #isTracking = toggle("track", () => this.#actions.refresh());
  /** The step whose states were last brought into view. */
  #tracked = NaN;

  /** @param {Actions} actions */
  constructor(actions) {
    this.#actions = actions;
    onClick("fit", () => this.#camera.fit());
    onClick("zoom-in", () => this.#camera.zoom(1.3));
    onClick("zoom-out", () => this.#camera.zoom(1 / 1.3));
    onClick("fold-all", () => this.#foldOneLevel());
    onClick("unfold-all", () => {
      this.#folded.clear();
      void this.load(this.machine, true);
    });
  }

  get #folded() {
    const folded = this.#foldedByMachine.get(this.machine) ?? new Set();
    this.#foldedByMachine.set(this.machine, folded);
    return folded;
  }

  /**
   * @param {number} machine
   * @param {boolean} fits
   */
  async load(machine, fits) {
    const request = ++this.#requests;
    const slow = setTimeout(() => this.#say("Laying the chart out…"), 300);
    const folded = [...(this.#foldedByMachine.get(machine) ?? [])].join(",");
    const picture = await getPicture({ machine, folded }).finally(() => clearTimeout(slow));
    if (!picture || request !== this.#requests) return;
    [this.description, this.machine] = [picture.description, machine];
    this.#say(picture.failure === null ? "" : `No picture: ${picture.failure}. “Fold” makes it smaller.`);
    if (picture.svg !== null) this.#adopt(new DOMParser().parseFromString(picture.svg, "image/svg+xml").documentElement);
    document.body.classList.remove("is-empty");
    if (fits) this.#tracked = NaN;
    if (fits) this.#camera.open();
    else this.#camera.refit();
    this.#actions.refresh();
  }

  /**
   * In place of the picture.
   * @param {string} words
   */
  #say(words) {
    part("chart-note").textContent = words;
    part("chart-note").hidden = words === "";
    part("canvas").replaceChildren();
    this.#elements.clear();
    this.#marked.clear();
  }

  /** @param {Element} svg */
  #adopt(svg) {
    part("canvas").append(svg);
    for (const element of svg.querySelectorAll("[data-state], [data-rule]")) {
      const words = ["state", "rule", "branch"].flatMap((key) => element.hasAttribute(`data-${key}`) ? [key, element.getAttribute(`data-${key}`)] : []);
      this.#elements.set(words.join(" "), [...(this.#elements.get(words.join(" ")) ?? []), element]);
    }
    for (const box of svg.querySelectorAll("[data-state] > rect.box")) {
      const state = numberAt(box, "state") ?? -1;
      if (box.parentElement?.classList.contains("group") || this.#folded.has(state)) svg.append(knob(box, state, this.#folded.has(state)));
    }
  }

  /** @param {EventTarget | null} target */
  #click(target) {
    const [fold, rule, state] = [numberAt(target, "fold"), numberAt(target, "rule"), numberAt(target, "state")];
    if (fold === null) {
      this.#actions.ask(rule === null ? (state === null ? null : { state }) : { rule });
      return;
    }
    if (!this.#folded.delete(fold)) this.#folded.add(fold);
    void this.load(this.machine, false).then(() => this.reveal({ state: fold }));
  }

  /** Folds each state that shows only boxes with nothing in them. */
  #foldOneLevel() {
    const states = this.description?.states ?? [];
    const open = new Set(states.flatMap(({ parent }) => (parent === null || this.#folded.has(parent) ? [] : [parent])));
    const outer = new Set([...open].map((state) => states[state]?.parent));
    for (const state of open) if (!outer.has(state)) this.#folded.add(state);
    void this.load(this.machine, true);
  }

  /** @param {Question} question */
  reveal(question) {
    const element = this.#elements.get(keyOf(question))?.at(-1);
    if (element) this.#camera.reveal(element);
  }

  /**
   * @param {Description} description
   * @param {Moment} moment
   * @param {Question | null} question
   */
  show(description, moment, question) {
    const ofStates = (/** @type {number[]} */ states) => states.map((state) => keyOf({ state }));
    const withBranch = (/** @type {number} */ rule, /** @type {number | null} */ branch) => `${keyOf({ rule })} branch ${String(branch)}`;
    this.#mark("active", ofStates(moment.active));
    this.#mark("paused", ofStates(moment.paused.filter((state) => !moment.active.includes(state))));
    this.#mark("passed", ofStates(moment.entered.filter((state) => !moment.active.includes(state) && !moment.paused.includes(state))));
    this.#mark("fired", moment.fired.flatMap(([rule, branch]) => [keyOf({ rule }), withBranch(rule, branch)]));
    this.#mark("asked", question ? [keyOf(question)] : []);
    this.#track(moment);

    const [rule] = moment.fired.at(-1) ?? [];
    const last = description.rules[rule ?? -1];
    part("just-fired").hidden = !last;
    if (!last || !moment.fired_at) return;
    show(part("just-fired"), [
      make("button.link", { "data-rule": rule ?? null }, code(last.text)),
      make("span.place", {}, ` ${last.file}:${String(last.line)} · ${instant(description.clock, moment.fired_at.time)}`),
    ]);
  }

  /** @param {Moment} moment */
  #track({ entered, active, fired_at: at }) {
    const [step, isDrawn] = [at?.step ?? -1, (/** @type {number} */ state) => this.#elements.get(keyOf({ state }))?.length === 1];
    const state = entered.findLast(isDrawn) ?? (Number.isNaN(this.#tracked) ? active.find(isDrawn) : undefined);
    if (this.#isTracking() && state !== undefined && this.#tracked !== step) this.reveal({ state });
    this.#tracked = this.#isTracking() ? step : NaN;
  }

  /**
   * Gives a class to these, and takes it from all others.
   * @param {string} name
   * @param {string[]} keys
   */
  #mark(name, keys) {
    const next = new Set(keys.flatMap((key) => this.#elements.get(key) ?? []));
    for (const element of this.#marked.get(name) ?? []) element.classList.toggle(name, next.has(element));
    for (const element of next) element.classList.toggle(name, true);
    this.#marked.set(name, next);
  }
}

/** @param {Question} question */
function keyOf(question) {
  return "rule" in question ? `rule ${String(question.rule)}` : `state ${String(question.state)}`;
}

/**
 * The minus or plus at the corner of a state.
 * @param {Element} box
 * @param {number} state
 * @param {boolean} isFolded
 */
function knob(box, state, isFolded) {
  const size = (/** @type {string} */ name) => Number(box.getAttribute(name));
  const shape = (/** @type {string} */ name, /** @type {Record<string, string>} */ attributes) => {
    const element = document.createElementNS(SVG, name);
    for (const [key, value] of Object.entries(attributes)) element.setAttribute(key, value);
    return element;
  };
  const transform = `translate(${String(size("x") + size("width") - 3)} ${String(size("y") + 3)})`;
  const [group, title] = [shape("g", { class: "knob", transform, "data-fold": String(state) }), shape("title", {})];
  title.textContent = isFolded ? "Unfold" : "Fold";
  group.append(title, shape("circle", { r: "8" }), shape("path", { d: isFolded ? "M-4 0h8M0-4v8" : "M-4 0h8" }));
  return group;
}
