// From the mouse, a finger and the keyboard to the actions of the editor of graphs.

import { isShortcut } from "./focus.js";
import { edgesAt } from "./graph_edits.js";
import { distance, makeRoom } from "./graph_layout.js";

/**
 * @import { GraphEditor, Item } from "./graph.js"
 * @import { Point } from "./types.js"
 */

/** A pointer that goes further than this many pixels drags, and does not press. */
const SLACK = 6;
/** A dragged vertex stays this far from the top and the left. */
const BORDER = 24;
/** How far each key moves a vertex. */
const NUDGES = {
  ArrowLeft: { x: -22, y: 0 },
  ArrowRight: { x: 22, y: 0 },
  ArrowUp: { x: 0, y: -22 },
  ArrowDown: { x: 0, y: 22 },
};

/**
 * @param {Element} target
 * @returns {Item | null}
 */
export function itemAt(target) {
  const data = target.closest("[data-vertex], [data-edge]")?.dataset;
  if (!data) return null;
  return data.vertex ? { vertex: Number(data.vertex) } : { edge: Number(data.edge) };
}

/**
 * @param {HTMLElement} canvas
 * @param {MouseEvent} event
 * @returns {Point}
 */
function placeOf(canvas, event) {
  const { left, top } = canvas.getBoundingClientRect();
  return { x: Math.round(event.clientX - left), y: Math.round(event.clientY - top) };
}

/** @param {GraphEditor} editor */
export function listenToPointer(editor) {
  const { canvas } = editor;
  let held = null;
  let hasDragged = false;

  canvas.onpointerdown = (event) => {
    hasDragged = false;
    const vertex = itemAt(event.target)?.vertex;
    if (vertex === undefined || event.button !== 0) return;
    held = { vertex, start: placeOf(canvas, event) };
    editor.drawing.vertices[vertex].setPointerCapture(event.pointerId);
  };
  canvas.onpointermove = (event) => {
    if (!held) return;
    const place = placeOf(canvas, event);
    hasDragged ||= distance(place, held.start) > SLACK;
    if (!hasDragged) return;
    const vertex = editor.part.board.vertices[held.vertex];
    vertex.x = Math.max(place.x, BORDER);
    vertex.y = Math.max(place.y, BORDER);
    editor.drawing.place();
  };
  canvas.onpointerup = canvas.onpointercancel = () => {
    if (held && hasDragged) editor.host.changed();
    held = null;
  };
  canvas.onclick = (event) => {
    const endsDrag = hasDragged && event.detail > 0;
    if (endsDrag) return;
    const item = itemAt(event.target);
    if (item) editor.press(item);
    else editor.pressEmpty(placeOf(canvas, event));
  };
}

/** @param {GraphEditor} editor */
export function listenToKeys(editor) {
  // The vertex whose edges the keys go through.
  let hub = 0;
  editor.canvas.onkeydown = (event) => {
    const item = itemAt(event.target);
    if (!item || isShortcut(event)) return;
    hub = item.vertex ?? endOf(editor, item.edge, hub);
    const action = keyAction(editor, event, item, hub);
    if (!action) return;
    event.preventDefault();
    event.stopPropagation();
    action();
  };
}

/**
 * An end of an edge, which is `preferred` if that is one.
 * @param {GraphEditor} editor
 * @param {number} edge
 * @param {number} preferred
 * @returns {number}
 */
function endOf(editor, edge, preferred) {
  const { from, to } = editor.part.board.edges[edge];
  return to === preferred ? to : from;
}

/**
 * @param {GraphEditor} editor
 * @param {KeyboardEvent} event
 * @param {Item} item What has the focus.
 * @param {number} hub
 * @returns {(() => void) | undefined}
 */
function keyAction(editor, { key, shiftKey }, item, hub) {
  const { vertices, edges } = editor.drawing;
  if (shiftKey && key in NUDGES) return () => nudge(editor, hub, NUDGES[key]);
  if (key === "Escape" && editor.chosen !== null) return () => editor.choose(null, item);
  const around = [vertices[hub], ...edgesAt(editor.part.board, hub).map((edge) => edges[edge])];
  const focused = edges[item.edge] ?? vertices[hub];
  return {
    ArrowLeft: () => step(vertices, vertices[hub], -1),
    ArrowRight: () => step(vertices, vertices[hub], 1),
    ArrowUp: () => step(around, focused, -1),
    ArrowDown: () => step(around, focused, 1),
    Home: () => vertices[0].focus(),
    End: () => vertices.at(-1).focus(),
    Delete: () => editor.remove(item),
    Backspace: () => editor.remove(item),
    "+": () => editor.addNear(editor.chosen ?? hub),
  }[key];
}

/**
 * Moves the focus round a ring of buttons.
 * @param {HTMLElement[]} ring
 * @param {HTMLElement} from
 * @param {number} by
 */
function step(ring, from, by) {
  ring.at((ring.indexOf(from) + by) % ring.length).focus();
}

/**
 * @param {GraphEditor} editor
 * @param {number} vertex
 * @param {Point} by
 */
function nudge(editor, vertex, by) {
  const { board } = editor.part;
  board.vertices[vertex].x += by.x;
  board.vertices[vertex].y += by.y;
  makeRoom(board);
  editor.edited({ vertex }, editor.chosen);
}
