// The editor of heaps, and of pairs of numbers.

import { element } from "../dom.js";
import { capitalised, controlRow, extraFields, numberField } from "./controls.js";

/** @import { Host, Part } from "./types.js" */

/**
 * @param {Part} part
 * @param {Host} host
 * @returns {HTMLElement[]}
 */
export function numbersEditor(part, host) {
  const { kit, board } = part;
  const list = element("div", { className: "heaps" });
  const add = element("button", { type: "button", ariaLabel: host.name(`Add a ${kit.part}`) });
  add.append(`Add a ${kit.part}`);

  const draw = () => {
    const cards = board.parts.map((_, place) => heapCard(part, host, place, () => remove(place)));
    list.replaceChildren(...cards);
  };
  const remove = (place) => {
    board.parts.splice(place, 1);
    draw();
    (list.children[place]?.querySelector("button") ?? add).focus();
    host.changed();
  };
  add.onclick = () => {
    board.parts.push(kit.numbers.map(() => "1"));
    draw();
    host.changed();
  };
  draw();
  return [list, controlRow(add), controlRow(...extraFields(part, host, 0))];
}

/**
 * The fields of one heap or pair.
 * @param {Part} part
 * @param {Host} host
 * @param {number} place
 * @param {() => void} onRemove
 * @returns {HTMLElement}
 */
function heapCard({ kit, board }, host, place, onRemove) {
  const title = `${kit.part} ${place + 1}`;
  const numbers = board.parts[place];
  const fields = kit.numbers.map((label, index) =>
    numberField({
      label: kit.numbers.length > 1 ? label : "",
      name: host.name(`${capitalised(title)}, ${label}`),
      value: numbers[index],
      least: 0,
      onChange: (value) => {
        numbers[index] = value;
        host.changed();
      },
    }),
  );
  const remove = element("button", { type: "button", ariaLabel: host.name(`Remove ${title}`) });
  remove.append("Remove");
  remove.onclick = onRemove;
  const heading = element("div", { className: "heap-title" }, capitalised(title), remove);
  return element("div", { className: "heap" }, heading, ...fields);
}
