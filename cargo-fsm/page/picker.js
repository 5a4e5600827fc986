// The lists of machines and of instances.

/** @import { Actions, Status } from "./types.js" */
import { byId, make, numberAt, onClick, part, show } from "./dom.js";

/** With fewer instances than this, there is nothing to search for. */
const MANY = 9;

export class Picker {
  #search = byId("search", HTMLInputElement);

  /** @param {Actions} actions */
  constructor(actions) {
    this.#search.addEventListener("input", () => actions.refresh());
    onClick("machines", ({ target }) => {
      const machine = numberAt(target, "machine");
      if (machine === null) return;
      this.#search.value = "";
      actions.pickMachine(machine);
    });
    onClick("instances", ({ target }) => {
      const instance = numberAt(target, "instance");
      if (instance !== null) actions.pickInstance(instance);
    });
  }

  get search() {
    return this.#search.value;
  }

  /**
   * @param {Status} status
   * @param {number} machine
   * @param {number | null} instance
   */
  show({ machines, instances, unlisted }, machine, instance) {
    const isShared = (/** @type {string} */ name) => machines.filter((other) => other.name === name).length > 1;
    show(part("machines"), machines.map((it, id) =>
      make("button", { "data-machine": id, "aria-current": id === machine, title: it.place },
        make("b", {}, it.name), make("span", {}, String(it.instances)), isShared(it.name) && make("small", {}, it.place))));
    const hasSeveralPrograms = new Set(instances.map((it) => it.program)).size > 1;
    show(part("instances"), instances.map((it) =>
      make("button", { "data-instance": it.id, "aria-current": it.id === instance, title: `${it.label} in ${it.program}: ${it.doing}` },
        make("b", {}, it.label),
        make("span", {}, [hasSeveralPrograms && it.program, it.is_left_behind && "no calls"].filter(Boolean).join(", ")),
        make("small", {}, it.doing))));
    const { capped_at: cap = null, instances: count = 0 } = machines[machine] ?? {};
    this.#search.hidden = count < MANY;
    part("instances-note").textContent = [
      instances.length === 0 && count > 0 && this.search !== "" ? "None matches." : "",
      unlisted > 0 ? `Search for the other ${String(unlisted)}.` : "",
      cap === null ? "" : `The game had more: ${String(cap)} are recorded at a time.`,
    ].join(" ");
  }

  /**
   * Picks the instance after or before the one that is picked.
   * @param {number} by
   */
  move(by) {
    const buttons = [...part("instances").querySelectorAll("button")];
    const next = buttons[buttons.findIndex((button) => button.ariaCurrent === "true") + by];
    next?.click();
    next?.scrollIntoView({ block: "nearest" });
  }
}
