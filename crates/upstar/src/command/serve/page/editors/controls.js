// The controls that several editors have: pieces, a palette of tools, and fields for numbers.

import { element } from "../dom.js";

/** @import { Host, Part, Piece } from "./types.js" */

/** Each palette's radio buttons need a name of their own. */
let paletteCount = 0;

/**
 * A piece as the pictures draw it.
 * @param {Piece} piece
 * @returns {HTMLElement}
 */
export function pieceMark({ mark, name, look, owner }) {
  const text = { lettered: mark, token: mark, ground: name }[look] ?? "";
  const className = `piece ${look} ${owner ?? "unowned"}`;
  return element("span", { className, ariaHidden: "true" }, text);
}

/**
 * A choice of one tool, which is kept as `part.tool`. The first is chosen unless another was.
 * @param {Part} part
 * @param {Host} host
 * @param {{id: string, name: string, mark?: Element}[]} tools
 * @param {() => void} [onChoose]
 * @returns {HTMLElement}
 */
export function palette(part, host, tools, onChoose) {
  if (!tools.some(({ id }) => id === part.tool)) part.tool = tools[0].id;
  const group = `palette-${paletteCount++}`;
  const choices = tools.map(({ id, name, mark }) => {
    const radio = element("input", {
      type: "radio",
      name: group,
      checked: id === part.tool,
      ariaLabel: host.name(name),
    });
    radio.onchange = () => {
      part.tool = id;
      onChoose?.();
    };
    return element("label", {}, radio, mark ?? "", name);
  });
  const properties = { className: "palette", role: "radiogroup", ariaLabel: host.name("Tool") };
  return element("div", properties, ...choices);
}

/**
 * A field for an integer of any size, between buttons that step it. The keyboard steps it with the
 * arrows, so those buttons are no tab stops. What is not an integer is put back as it was.
 * @param {object} field
 * @param {string} field.label What is written beside it.
 * @param {string} field.name Its accessible name.
 * @param {string | number} field.value
 * @param {number} [field.least]
 * @param {number} [field.most]
 * @param {(value: string) => void} field.onChange
 * @returns {HTMLElement}
 */
export function numberField({ label, name, value, least = -Infinity, most = Infinity, onChange }) {
  let current = BigInt(value);
  const input = element("input", { type: "number", value, ariaLabel: name });
  const set = (wanted) => {
    const allowed = BigInt(wanted < least ? least : wanted > most ? most : wanted);
    input.value = allowed;
    if (allowed === current) return;
    current = allowed;
    onChange(String(allowed));
  };
  input.onchange = () => set(/^-?\d+$/.test(input.value) ? BigInt(input.value) : current);
  const stepper = (sign, word, step) => {
    const properties = { type: "button", tabIndex: -1, ariaLabel: `${word} ${name}` };
    return element("button", { ...properties, onclick: () => set(current + step) }, sign);
  };
  const steps = [stepper("−", "Decrease", -1n), input, stepper("+", "Increase", 1n)];
  return element("div", { className: "number" }, label, element("span", {}, ...steps));
}

/**
 * The fields for the numbers that follow a board or its heaps, such as a lead in prisoners.
 * @param {Part} part
 * @param {Host} host
 * @param {number} [least]
 * @returns {HTMLElement[]}
 */
export function extraFields({ kit, board }, host, least) {
  return kit.extras.map((label, place) =>
    numberField({
      label,
      name: host.name(label),
      value: board.extras[place],
      least,
      onChange: (value) => {
        board.extras[place] = value;
        host.changed();
      },
    }),
  );
}

/**
 * The fields for a board's rows and columns. A board that was typed may be larger than `most`.
 * @param {Host} host
 * @param {Record<string, number>} sizes Each size, by the label of its field.
 * @param {number} most
 * @param {(...sizes: number[]) => void} onResize
 * @returns {HTMLElement[]}
 */
export function sizeFields(host, sizes, most, onResize) {
  const wanted = Object.values(sizes).map((size) => Math.max(size, 1));
  return Object.entries(sizes).map(([label, value], place) =>
    numberField({
      label,
      name: host.name(label),
      value,
      least: 1,
      most: Math.max(most, value),
      onChange: (size) => {
        wanted[place] = Number(size);
        onResize(...wanted);
      },
    }),
  );
}

/**
 * @param {...(Node | string)} controls
 * @returns {HTMLElement}
 */
export function controlRow(...controls) {
  return element("div", { className: "editor-row" }, ...controls);
}

/**
 * A box in which a wide board scrolls. The board has the tab stop, so the box has none.
 * @returns {HTMLElement}
 */
export function boardBox() {
  return element("div", { className: "board-box", tabIndex: -1 });
}

/**
 * How to use a board. A device that has only a touch screen does not show the keys.
 * @param {string} text
 * @param {string} keys
 * @returns {HTMLElement}
 */
export function hint(text, keys) {
  const onKeys = element("span", { className: "keys" }, ` Keys: ${keys}`);
  return element("p", { className: "editor-hint" }, text, onKeys);
}

/**
 * @param {string} text
 * @returns {string}
 */
export function capitalised(text) {
  return text.charAt(0).toUpperCase() + text.slice(1);
}
