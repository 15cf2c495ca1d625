// The editor of grids and strips, with those of Go and Xiangqi.

import { element, svgElement } from "../dom.js";
import {
  boardBox,
  controlRow,
  extraFields,
  hint,
  palette,
  pieceMark,
  sizeFields,
} from "./controls.js";
import { arrowKeys, isShortcut } from "./focus.js";

/** @import { Host, Part } from "./types.js" */

/** The tool that changes a cell to the next piece. Any other tool's id is a piece's letter. */
const CYCLE = "cycle";
/** A square of this side has the most cells that a board may have. */
const LONGEST_SIDE = 64;
const LONGEST_STRIP = 256;
/** With more pieces than this it is quicker to choose one than to cycle. */
const MOST_CYCLED = 6;
/** The files and the ranks of Xiangqi. */
const FILES = "abcdefghi";
const RANKS = 10;

/**
 * @param {Part} part
 * @param {Host} host
 * @returns {HTMLElement[]}
 */
export function gridEditor(part, host) {
  const { kit, board } = part;
  const box = boardBox();
  const draw = () => box.replaceChildren(cellGrid(part, host));
  draw();

  const resize = (rows, columns) => {
    // A board grows at its last row, which is at the top if rows count from the bottom.
    const inOrder = (all) => (kit.surface === "chequered" ? all.toReversed() : all);
    board.rows = inOrder(resized(inOrder(board.rows), rows, columns, kit.pieces[0].letter));
    draw();
    host.changed();
  };
  const fields = [...gridSizeFields(part, host, resize), ...extraFields(part, host)];

  const tools = kit.pieces.map((piece) => ({
    id: piece.letter,
    name: piece.name,
    mark: element("span", { className: "swatch" }, pieceMark(piece)),
  }));
  if (kit.pieces.length > MOST_CYCLED) {
    part.tool ??= kit.pieces[1].letter;
  } else {
    tools.unshift({ id: CYCLE, name: "next piece" });
  }
  const choice = palette(part, host, tools);
  choice.classList.add(kit.surface);

  const letters = kit.pieces.map(({ letter }) => letter).join(" ");
  const help = hint("Press a cell to change it.", `the arrows, Enter, or one of ${letters}`);
  return [controlRow(...fields), choice, box, help];
}

/**
 * @param {Part} part
 * @param {Host} host
 * @param {(rows: number, columns: number) => void} resize
 * @returns {HTMLElement[]}
 */
function gridSizeFields({ kit, board }, host, resize) {
  const columns = board.rows[0]?.length ?? 0;
  if (kit.surface === "xiangqi") return [];
  if (kit.strip) {
    return sizeFields(host, { Length: columns }, LONGEST_STRIP, (length) => resize(1, length));
  }
  return sizeFields(host, { Rows: board.rows.length, Columns: columns }, LONGEST_SIDE, resize);
}

/**
 * @param {string[][]} old
 * @param {number} rows
 * @param {number} columns
 * @param {string} blank The letter of each new cell.
 * @returns {string[][]}
 */
function resized(old, rows, columns, blank) {
  return Array.from({ length: rows }, (_, row) =>
    Array.from({ length: columns }, (_, column) => old[row]?.[column] ?? blank),
  );
}

/** A button that shows one cell of the board. */
class Cell {
  button = element("button", { type: "button", className: "cell" });

  /**
   * @param {Part} part
   * @param {Host} host
   * @param {number} row
   * @param {number} column
   */
  constructor(part, host, row, column) {
    Object.assign(this, { part, host, row, column });
    this.put(this.letter);
  }

  get letter() {
    return this.part.board.rows[this.row][this.column];
  }

  /** Its place, as the server's messages name it. */
  get place() {
    const { kit, board } = this.part;
    const fromBottom = board.rows.length - this.row;
    if (kit.surface === "xiangqi") return `${FILES[this.column]}${fromBottom}`;
    const row = kit.surface === "chequered" ? fromBottom : this.row + 1;
    return `Row ${row}, column ${this.column + 1}`;
  }

  /** @param {string} letter */
  put(letter) {
    const piece = this.part.kit.pieces.find((piece) => piece.letter === letter);
    this.part.board.rows[this.row][this.column] = letter;
    this.button.ariaLabel = this.host.name(`${this.place}: ${piece.name}`);
    this.button.replaceChildren(pieceMark(piece));
  }

  /** Uses the tool. A piece that is put on its like takes that away. */
  press() {
    const { tool, kit } = this.part;
    const letters = kit.pieces.map(({ letter }) => letter);
    if (tool === CYCLE) {
      this.put(letters[(letters.indexOf(this.letter) + 1) % letters.length]);
    } else {
      this.put(this.letter === tool ? letters[0] : tool);
    }
    this.host.changed();
  }

  /** @param {KeyboardEvent} event */
  type(event) {
    const letters = this.part.kit.pieces.map(({ letter }) => letter);
    const letter = ["Delete", "Backspace"].includes(event.key) ? letters[0] : event.key;
    if (!letters.includes(letter) || isShortcut(event)) return;
    event.preventDefault();
    this.put(letter);
    this.host.changed();
  }
}

/**
 * @param {Part} part
 * @param {Host} host
 * @returns {HTMLElement}
 */
function cellGrid(part, host) {
  const rows = part.board.rows.map((letters, row) =>
    letters.map((_, column) => new Cell(part, host, row, column)),
  );
  const grid = element("div", {
    className: `board cells ${part.kit.surface}`,
    role: "grid",
    ariaLabel: host.name("Board"),
  });
  if (part.kit.surface === "xiangqi") grid.append(xiangqiLines());
  for (const cells of rows) {
    const wrapped = cells.map(({ button }) => element("span", { role: "gridcell" }, button));
    grid.append(element("div", { role: "row" }, ...wrapped));
  }
  arrowKeys(
    grid,
    rows.map((cells) => cells.map(({ button }) => button)),
  );
  listen(rows.flat(), part, host);
  return grid;
}

/**
 * Lets cells be pressed and typed in, and painted by a stroke of the mouse. A finger's stroke
 * scrolls instead.
 * @param {Cell[]} cells
 * @param {Part} part
 * @param {Host} host
 */
function listen(cells, part, host) {
  let start = null;
  let hasPainted = false;
  const finish = () => {
    start = null;
    if (hasPainted) host.changed();
  };
  for (const cell of cells) {
    cell.button.onkeydown = (event) => cell.type(event);
    cell.button.onpointerdown = (event) => {
      hasPainted = false;
      if (event.pointerType !== "mouse" || event.button !== 0 || part.tool === CYCLE) return;
      start = cell;
      addEventListener("pointerup", finish, { once: true });
    };
    cell.button.onpointerenter = () => {
      if (!start) return;
      hasPainted = true;
      start.put(part.tool);
      cell.put(part.tool);
    };
    cell.button.onclick = (event) => {
      const endsStroke = hasPainted && event.detail > 0;
      if (!endsStroke) cell.press();
    };
  }
}

/**
 * The lines of a board of Xiangqi, with its river and its palaces. A cell is one unit wide.
 * @returns {SVGElement}
 */
function xiangqiLines() {
  const ranks = Array.from({ length: RANKS }, (_, row) => `M0 ${row}H8`);
  const files = [...FILES].map((_, file) => `M${file} 0V4M${file} 5V9`);
  const banks = "M0 4V5M8 4V5";
  const palaces = "M3 0L5 2M5 0L3 2M3 7L5 9M5 7L3 9";
  const path = svgElement("path", { d: [...ranks, ...files, banks, palaces].join("") });
  const name = (x, y, text) => svgElement("text", { x, y }, text);
  return svgElement(
    "svg",
    { viewBox: "-0.5 -0.5 9 10", "aria-hidden": "true" },
    path,
    ...ranks.map((_, row) => name(-0.7, row + 0.1, String(RANKS - row))),
    ...[...FILES].map((letter, file) => name(file, 9.8, letter)),
  );
}
