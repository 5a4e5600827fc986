// Pans and zooms the chart.

import { part } from "./dom.js";

const [LEAST, MOST] = [0.03, 4];
/** A pointer that moves less than this has clicked. */
const DRAG = 4;
const MARGIN = 12;
/** The buttons lie over the top of the chart, and the last rule over its bottom. */
const COVERED = 44;
/** Below this, the rules cannot be read. */
const READABLE = 0.72;

export class Camera {
  #stage = part("stage");
  #canvas = part("canvas");
  #x = 0;
  #y = 0;
  #scale = 1;
  /** Until the user moves it, it goes on fitting the chart to the window. */
  #isFitted = true;

  /**
   * @param {(target: EventTarget | null) => void} onClick
   * @param {() => void} onDrag
   */
  constructor(onClick, onDrag) {
    this.#stage.addEventListener("wheel", (event) => {
      event.preventDefault();
      const { left, top } = this.#stage.getBoundingClientRect();
      this.zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.0018)), event.clientX - left, event.clientY - top);
    }, { passive: false });
    this.#stage.addEventListener("pointerdown", (down) => {
      if (down.button === 2) return;
      const [x, y, held] = [this.#x, this.#y, new AbortController()];
      let isDrag = false;
      addEventListener("pointermove", ({ clientX, clientY }) => {
        const [right, below] = [clientX - down.clientX, clientY - down.clientY];
        isDrag ||= Math.hypot(right, below) > DRAG;
        if (!isDrag) return;
        this.#set(x + right, y + below, this.#scale);
        onDrag();
      }, { signal: held.signal });
      addEventListener("pointercancel", () => held.abort(), { signal: held.signal });
      addEventListener("pointerup", () => {
        held.abort();
        if (!isDrag) onClick(down.target);
      }, { signal: held.signal });
    });
    new ResizeObserver(() => this.refit()).observe(this.#stage);
  }

  fit() {
    const [{ clientWidth, clientHeight }, { offsetWidth, offsetHeight }] = [this.#stage, this.#canvas];
    const scale = Math.max(LEAST, Math.min(1.4, (clientWidth - 2 * MARGIN) / offsetWidth, (clientHeight - 2 * MARGIN) / offsetHeight));
    this.#set((clientWidth - scale * offsetWidth) / 2, (clientHeight - scale * offsetHeight) / 2, scale);
    this.#isFitted = true;
  }

  /** Fits the chart if it can then be read, and else shows the top of it. */
  open() {
    this.fit();
    if (this.#scale >= READABLE) return;
    this.#set(Math.max(MARGIN, (this.#stage.clientWidth - READABLE * this.#canvas.offsetWidth) / 2), 0, READABLE);
  }

  refit() {
    if (this.#isFitted) this.fit();
  }

  /**
   * The point of the stage that is given stays where it is.
   * @param {number} factor
   */
  zoom(factor, x = this.#stage.clientWidth / 2, y = this.#stage.clientHeight / 2) {
    const scale = Math.min(MOST, Math.max(LEAST, this.#scale * factor));
    this.#set(x - ((x - this.#x) * scale) / this.#scale, y - ((y - this.#y) * scale) / this.#scale, scale);
  }

  /**
   * Brings something towards the middle, unless it can be seen. The chart's edge does not come further in than it must.
   * @param {Element} element
   */
  reveal(element) {
    const [it, all] = [element.getBoundingClientRect(), this.#stage.getBoundingClientRect()];
    if (this.#isFitted) return;
    const right = it.left >= all.left && it.right <= all.right ? 0 : (all.left + all.right - it.left - it.right) / 2;
    const down = it.top >= all.top + COVERED && it.bottom <= all.bottom - COVERED ? 0 : (all.top + all.bottom - it.top - it.bottom) / 2;
    const { width, height } = this.#canvas.getBoundingClientRect();
    /** @type {(wanted: number, spare: number, edge: number) => number} */
    const held = (wanted, spare, edge) => (spare > 2 * edge ? spare / 2 : Math.min(edge, Math.max(spare - edge, wanted)));
    const x = right === 0 ? this.#x : held(this.#x + right, all.width - width, MARGIN);
    this.#set(x, down === 0 ? this.#y : held(this.#y + down, all.height - height, COVERED), this.#scale);
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} scale
   */
  #set(x, y, scale) {
    [this.#x, this.#y, this.#scale, this.#isFitted] = [x, y, scale, false];
    this.#canvas.style.transform = `translate(${String(x)}px, ${String(y)}px) scale(${String(scale)})`;
  }
}
