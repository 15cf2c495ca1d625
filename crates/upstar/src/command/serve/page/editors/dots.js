// The editor of dots and lines. The board's text alternates dots, lines and boxes, so one with m by
// n boxes has 2m + 1 rows of 2n + 1 letters.

import { element } from "../dom.js";
import { boardBox, controlRow, hint, sizeFields } from "./controls.js";
import { arrowKeys } from "./focus.js";

/** @import { Host, Part } from "./types.js" */

const DOT = "+";
const BOX = "o";
const FREE = ".";
const DRAWN = "#";
/** A square with this many boxes on a side has the most letters that a board may have. */
const MOST_BOXES = 31;

/**
 * @param {Part} part
 * @param {Host} host
 * @returns {HTMLElement[]}
 */
export function dotsEditor({ board }, host) {
  const box = boardBox();
  const draw = () => box.replaceChildren(lineGrid(board.rows, host));
  draw();
  const sizes = {
    "Rows of boxes": (board.rows.length - 1) / 2,
    "Columns of boxes": (board.rows[0].length - 1) / 2,
  };
  const fields = sizeFields(host, sizes, MOST_BOXES, (rows, columns) => {
    board.rows = resized(board.rows, rows, columns);
    draw();
    host.changed();
  });
  const help = hint("Press a line to draw it or to rub it out.", "the arrows and Enter.");
  return [controlRow(...fields), box, help];
}

/**
 * The board with this many rows and columns of boxes. New lines are free.
 * @param {string[][]} old
 * @param {number} rows
 * @param {number} columns
 * @returns {string[][]}
 */
function resized(old, rows, columns) {
  const blank = (row, column) => [DOT, FREE, BOX][(row % 2) + (column % 2)];
  return Array.from({ length: 2 * rows + 1 }, (_, row) =>
    Array.from(
      { length: 2 * columns + 1 },
      (_, column) => old[row]?.[column] ?? blank(row, column),
    ),
  );
}

/**
 * @param {string[][]} rows
 * @param {Host} host
 * @returns {HTMLElement}
 */
function lineGrid(rows, host) {
  const grid = element("div", {
    className: "board dots",
    role: "grid",
    ariaLabel: host.name("Board"),
  });
  rows.forEach((letters, row) => {
    const marks = letters.map((letter, column) => {
      if (letter === DOT) return element("span", { className: "dot" });
      if (letter === BOX) return element("span");
      return element("span", { role: "gridcell" }, lineButton(rows, row, column, host));
    });
    grid.append(element("div", { role: "row" }, ...marks));
  });
  const buttons = [...grid.children].map((row) => [...row.querySelectorAll("button")]);
  arrowKeys(
    grid,
    buttons.filter((row) => row.length > 0),
  );
  return grid;
}

/**
 * @param {string[][]} rows
 * @param {number} row
 * @param {number} column
 * @param {Host} host
 * @returns {HTMLElement}
 */
function lineButton(rows, row, column, host) {
  const way = row % 2 === 0 ? "across" : "down";
  const dot = `row ${Math.floor(row / 2) + 1}, column ${Math.floor(column / 2) + 1}`;
  const button = element("button", {
    type: "button",
    className: way,
    ariaLabel: host.name(`Line ${way} from the dot in ${dot}`),
    ariaPressed: String(rows[row][column] === DRAWN),
  });
  button.onclick = () => {
    rows[row][column] = rows[row][column] === DRAWN ? FREE : DRAWN;
    button.ariaPressed = String(rows[row][column] === DRAWN);
    host.changed();
  };
  return button;
}
