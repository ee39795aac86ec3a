// The state of the match at any step.

/** @import { Place, Plain, Replay } from "./types.d.ts" */

export class Timeline {
  /** @param {Replay} replay */
  constructor(replay) {
    this.replay = replay;
    this.step = -1;
    /** @type {Plain[][]} The current values, by variable and then by index. */
    this.values = replay.variables.map(() => []);
    /** @type {Set<number>[][]} The current sets of cells, by variable and then by index. */
    this.sets = replay.variables.map(() => []);
    /** @type {Plain[][]} For each step that has been reached, the value that each change replaced. */
    this.replaced = [];
    this.goTo(0);
  }

  get last() {
    return this.replay.steps.length - 1;
  }

  get now() {
    return this.replay.steps[this.step];
  }

  /** @param {number} target */
  goTo(target) {
    while (this.step < Math.min(target, this.last)) {
      this.step += 1;
      this.replaced[this.step] = this.now.changes.map(([variable, index, value]) =>
        this.#write(variable, index, value),
      );
    }
    while (this.step > Math.max(target, 0)) {
      for (const [number, [variable, index, value]] of this.now.changes.entries()) {
        this.#write(variable, index, Array.isArray(value) ? value : this.replaced[this.step][number]);
      }
      this.step -= 1;
    }
  }

  /** @param {Place} place */
  value({ variable, index }) {
    return this.values[variable][index] ?? null;
  }

  /** @param {Place} place */
  cells({ variable, index }) {
    this.sets[variable][index] ??= new Set();
    return this.sets[variable][index];
  }

  /**
   * The cells on which a layer has a member, or a number other than zero.
   * @param {number} layer
   */
  filled(layer) {
    return Array.from(this.values[layer].keys()).filter((cell) => this.values[layer][cell]);
  }

  /**
   * A single cell. In the step in which a player goes out, it is the last one that the player was on.
   * @param {Place} place
   */
  cellOf(place) {
    const cell = this.value(place) ?? this.remains(place).at(-1);
    return typeof cell === "number" ? cell : null;
  }

  /**
   * The cells that the rules took from a player who went out in this step.
   * @param {Place} place
   */
  remains({ variable, index }) {
    return (this.now.remains ?? []).flatMap((one) => (one[0] === variable && one[1] === index ? one[2] : []));
  }

  /** The seats that go out in this step. */
  get losers() {
    return this.now.out.filter((seat) => !this.replay.steps[this.step - 1]?.out.includes(seat));
  }

  /**
   * The value that a variable had before this step.
   * @param {Place} place
   */
  previous({ variable, index }) {
    const number = this.now.changes.findIndex((change) => change[0] === variable && change[1] === index);
    return number < 0 || this.step === 0 ? this.values[variable][index] : this.replaced[this.step][number];
  }

  /**
   * The values that a variable has had, the latest first.
   * @param {Place} place
   */
  *history({ variable, index }) {
    for (let step = this.step; step >= 0; step -= 1) {
      const change = this.replay.steps[step].changes.find((one) => one[0] === variable && one[1] === index);
      if (change) yield change[2];
    }
  }

  /**
   * Applies a change, and gives the value that it replaces. A change to a set toggles cells, so it is its own undo.
   * @param {number} variable
   * @param {number} index
   * @param {Plain | number[]} value
   */
  #write(variable, index, value) {
    if (Array.isArray(value)) {
      const cells = this.cells({ variable, index });
      for (const cell of value) {
        if (!cells.delete(cell)) cells.add(cell);
      }
      return null;
    }
    const replaced = this.values[variable][index] ?? null;
    this.values[variable][index] = value;
    return replaced;
  }
}
