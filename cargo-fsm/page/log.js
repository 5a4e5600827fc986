// The log around a moment.

/** @import { Actions, Clock, Log, Row } from "./types.js" */
import { byId, make, onClick, part, sentence, show } from "./dom.js";
import { instant } from "./time.js";

const PAGE = 30;

export class LogPanel {
  #filter = byId("filter", HTMLInputElement);
  #showsHeld = byId("show-held", HTMLInputElement);
  #rows = PAGE;
  /** What is shown, and the step that it was last scrolled to. */
  #shown = "";
  #scrolledTo = "";

  /** @param {Actions} actions */
  constructor(actions) {
    for (const control of [this.#filter, this.#showsHeld]) {
      control.addEventListener("input", () => {
        [this.#rows, this.#scrolledTo] = [PAGE, ""];
        actions.refresh();
      });
    }
    onClick("rows", ({ target }) => {
      if (!(target instanceof HTMLButtonElement)) return;
      this.#rows *= 3;
      actions.refresh();
    });
  }

  get query() {
    return { filter: this.#filter.value, hide_held: !this.#showsHeld.checked, rows: this.#rows };
  }

  /**
   * @param {Clock} clock
   * @param {Log} log
   * @param {number} step
   */
  show(clock, log, step) {
    const now = log.rows.findLast((row) => row.step <= step);
    const box = part("rows");
    const wanted = JSON.stringify([now?.step, log, box.clientHeight]);
    if (wanted === this.#shown) return;
    this.#shown = wanted;
    show(box, [
      log.has_earlier && make("button", {}, "Show earlier"),
      ...log.rows.map((it) => row(clock, it, it === now ? ".now" : it.step > step ? ".later" : "")),
      log.rows.length === 0 && make("p.note", {}, "Nothing matches the filter."),
    ]);
    const [current, target] = [box.querySelector(".now"), JSON.stringify([now?.step, now?.time, this.#filter.value, box.clientHeight])];
    if (current instanceof HTMLElement && target !== this.#scrolledTo) {
      const [top, bottom] = [current.offsetTop, current.offsetTop + current.offsetHeight];
      box.scrollTop = Math.min(top, bottom - (now === log.rows.at(-1) ? box.clientHeight : box.clientHeight * 0.7));
    }
    this.#scrolledTo = target;
  }
}

/**
 * @param {Clock} clock
 * @param {Row} row
 * @param {string} classes
 */
function row(clock, { step, time, lines }, classes) {
  const cells = lines.flatMap(({ tone, verb, text, rule, count }) => [
    make("span.verb", { "data-tone": tone }, verb),
    make("span.words", { "data-rule": rule }, ...sentence(text), count > 1 && make("span.count", {}, `× ${count.toLocaleString("en")}`)),
  ]);
  return make(`div.row${classes}`, { "data-step": step }, make("time", {}, instant(clock, time)), ...cells);
}
