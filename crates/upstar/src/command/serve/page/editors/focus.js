// Where the keyboard's focus goes. A board is one tab stop, and a redraw does not lose the focus.

const CONTROLS = "button, input, select";

/**
 * Runs `redraw`. If that removes the focused control, the focus goes to the new one of the same
 * key, or else to a board or to the first control.
 * @param {HTMLElement} box
 * @param {() => void} redraw
 */
export function keepingFocus(box, redraw) {
  const focused = document.activeElement;
  const hadFocus = box.contains(focused);
  redraw();
  if (!hadFocus || box.contains(focused)) return;
  const controls = [...box.querySelectorAll(CONTROLS)];
  const same = controls.find((control) => keyOf(control) === keyOf(focused));
  (same ?? box.querySelector(".board [tabindex='0']") ?? controls[0])?.focus();
}

/**
 * A name such as "Row 1, column 2: empty, in part 2" is the same control's whatever stands there.
 * @param {HTMLElement} control
 * @returns {string}
 */
function keyOf(control) {
  return (control.ariaLabel ?? control.textContent).replace(/: [^,]*/, "");
}

/**
 * Makes one of the buttons in `board` its only tab stop: at first `stop`, and then the one that
 * had the focus last.
 * @param {HTMLElement} board
 * @param {HTMLElement | undefined} stop
 */
export function oneTabStop(board, stop) {
  for (const button of board.querySelectorAll("button")) {
    button.tabIndex = button === stop ? 0 : -1;
    button.onfocus = () => {
      board.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
      button.tabIndex = 0;
    };
  }
}

/**
 * Whether a key comes with one that makes it the browser's, as Alt makes the left arrow Back.
 * @param {KeyboardEvent} event
 * @returns {boolean}
 */
export function isShortcut(event) {
  return event.altKey || event.ctrlKey || event.metaKey;
}

/**
 * Lets the arrow keys, Home and End move among rows of buttons, which may differ in length.
 * @param {HTMLElement} board
 * @param {HTMLElement[][]} rows
 */
export function arrowKeys(board, rows) {
  oneTabStop(board, rows.flat()[0]);
  board.addEventListener("keydown", (event) => {
    const row = rows.findIndex((buttons) => buttons.includes(event.target));
    if (row < 0 || isShortcut(event)) return;
    const column = rows[row].indexOf(event.target);
    const wanted = {
      ArrowUp: [row - 1, column],
      ArrowDown: [row + 1, column],
      ArrowLeft: [row, column - 1],
      ArrowRight: [row, column + 1],
      Home: [row, 0],
      End: [row, Infinity],
    }[event.key];
    if (!wanted) return;
    event.preventDefault();
    nearest(nearest(rows, wanted[0]), wanted[1]).focus();
  });
}

/**
 * The item at `place`, or at the end that this lies beyond.
 * @template T
 * @param {T[]} items
 * @param {number} place
 * @returns {T}
 */
function nearest(items, place) {
  return items[Math.min(Math.max(place, 0), items.length - 1)];
}
