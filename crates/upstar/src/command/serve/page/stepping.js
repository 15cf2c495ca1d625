// Choosing one of several things in order, with a slider or from the rows of a table.

import { go } from "./address.js";
import { element } from "./dom.js";

/** Browsers refuse very frequent changes of the address, so it follows a slider after a pause. */
const PAUSE_MILLISECONDS = 120;

export class Slider {
  #timer;

  /**
   * @param {object} options
   * @param {string} options.name Its id, and its name in the address.
   * @param {string} options.label
   * @param {number} options.min
   * @param {number} options.max
   * @param {(number: number) => void} options.choose It is called when the choice changes.
   */
  constructor({ name, label, min, max, choose }) {
    this.name = name;
    this.choose = choose;
    this.chosen = null;
    this.input = element("input", { id: name, type: "range", min, max });
    this.input.oninput = () => this.move(this.input.valueAsNumber);
    const button = (text, way, by) => {
      const onclick = () => this.move(Math.min(Math.max(this.chosen + by, min), max));
      return element("button", { ariaLabel: `${way} ${label.toLowerCase()}`, onclick }, text);
    };
    this.element = element(
      "div",
      { className: "slider" },
      element("label", { htmlFor: name }, label),
      button("‹", "Previous", -1),
      this.input,
      button("›", "Next", 1),
    );
  }

  /** @param {number} number The choice that the address holds. */
  set(number) {
    this.input.value = number;
    if (number !== this.chosen) {
      this.chosen = number;
      this.choose(number);
    }
  }

  /** @param {number} number The user's choice. */
  move(number) {
    this.set(number);
    this.pause();
    const record = () => go({ [this.name]: String(number) }, { replace: true });
    this.#timer = setTimeout(record, PAUSE_MILLISECONDS);
  }

  pause() {
    clearTimeout(this.#timer);
  }
}

export class Table {
  /**
   * @param {string[]} headings
   * @param {(string | Node)[][]} rows
   * @param {number} textColumn The column whose long text may break anywhere.
   * @param {(place: number) => void} [choose] It is called with the place of a row that is clicked.
   */
  constructor(headings, rows, textColumn, choose) {
    const cell = (content, column) =>
      element("td", { className: column === textColumn ? "text" : "" }, content);
    this.rows = rows.map((cells, place) =>
      element("tr", { onclick: () => choose?.(place) }, ...cells.map(cell)),
    );
    const head = headings.map((text) => element("th", { scope: "col" }, text));
    const table = element(
      "table",
      { className: choose ? "choosable" : "" },
      element("thead", {}, element("tr", {}, ...head)),
      element("tbody", {}, ...this.rows),
    );
    this.element = element("div", { className: "rows" }, table);
  }

  /**
   * Marks a row, and scrolls to it within the table alone.
   * @param {number} place No row has -1.
   */
  highlight(place) {
    this.rows.forEach((row, own) => (row.ariaCurrent = String(own === place)));
    const top = this.rows[place]?.offsetTop ?? 0;
    this.element.scrollTop = top - this.element.clientHeight / 2;
  }
}
