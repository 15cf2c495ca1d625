// The editor of graphs: its tools, and what each does to a vertex, an edge or an empty place.

import { element } from "../dom.js";
import { boardBox, controlRow, hint, numberField, palette, pieceMark } from "./controls.js";
import { oneTabStop } from "./focus.js";
import { GraphDrawing, edgeMark } from "./graph_drawing.js";
import * as edits from "./graph_edits.js";
import { itemAt, listenToKeys, listenToPointer } from "./graph_input.js";
import { freePlace, layOut, makeRoom } from "./graph_layout.js";

/**
 * @import { Host, Part, Point } from "./types.js"
 * @typedef {{vertex?: number, edge?: number}} Item A vertex, an edge, or neither.
 */

const KEYS =
  "← → go through the vertices, and ↑ ↓ through the edges at one. Enter presses, " +
  "Delete removes, + adds a vertex, and Shift with an arrow moves one.";

/**
 * @param {Part} part
 * @param {Host} host
 * @returns {HTMLElement[]}
 */
export function graphEditor(part, host) {
  edits.conform(part);
  if (part.board.vertices.some(({ x }) => x === undefined)) layOut(part.board, part.kit.grounded);
  return new GraphEditor(part, host).elements;
}

/**
 * The id of a tool is its kind, and then the letter that it puts.
 * @param {Part["kit"]} kit
 */
function tools(kit) {
  const edges = kit.edges.map((piece) => ({
    id: `edge ${piece.letter}`,
    name: piece.name,
    mark: edgeMark(piece),
  }));
  const vertices = kit.vertices.map((piece) => ({
    id: `vertex ${piece.letter}`,
    name: piece.name,
    mark: piece.look === "ground" ? undefined : pieceMark(piece),
  }));
  return [
    ...edges,
    ...vertices,
    ...(kit.weighted ? [{ id: "weight", name: "weight" }] : []),
    ...(kit.directed ? [{ id: "reverse", name: "reverse" }] : []),
    { id: "remove", name: "remove" },
  ];
}

export class GraphEditor {
  /** The vertex that the next edge starts from, or whose weight is shown. */
  chosen = null;
  status = element("p", { className: "editor-status", role: "status" });
  weight = element("div");

  /**
   * @param {Part} part
   * @param {Host} host
   */
  constructor(part, host) {
    this.part = part;
    this.host = host;
    this.canvas = element("div", {
      className: "board graph",
      role: "application",
      ariaLabel: host.name("Graph"),
    });
    const box = boardBox();
    box.append(this.canvas);
    const choice = palette(part, host, tools(part.kit), () => this.choose(null));
    this.add = this.button("Add a vertex", () => this.addNear(this.chosen));
    this.loop = this.button("Add a loop", () => this.join(this.chosen));
    const tidy = this.button("Tidy", () => {
      layOut(part.board, part.kit.grounded);
      this.edited(this.tabStop);
    });
    const actions = controlRow(this.add, this.loop, tidy, this.weight);
    this.elements = [choice, box, this.status, actions, hint("Drag a vertex to move it.", KEYS)];
    listenToPointer(this);
    listenToKeys(this);
    this.choose(null);
  }

  /**
   * @param {string} text
   * @param {() => void} onclick
   */
  button(text, onclick) {
    return element("button", { type: "button", ariaLabel: this.host.name(text), onclick }, text);
  }

  /** @returns {{kind: string, letter?: string}} */
  get tool() {
    const [kind, ...words] = this.part.tool.split(" ");
    return { kind, letter: words.join(" ") };
  }

  /** @returns {Item} */
  get tabStop() {
    const button = this.canvas.querySelector("[tabindex='0']");
    return button ? itemAt(button) : {};
  }

  /** @param {Item} item */
  press({ vertex, edge }) {
    if (vertex !== undefined) this.pressVertex(vertex);
    if (edge !== undefined) this.pressEdge(edge);
  }

  /** @param {number} vertex */
  pressVertex(vertex) {
    const { kind, letter } = this.tool;
    if (kind === "remove") {
      this.remove({ vertex });
    } else if (kind === "vertex") {
      if (this.refuses(vertex)) return;
      edits.relabel(this.part, vertex, letter);
      this.edited({ vertex });
    } else if (kind === "edge" && this.chosen !== null && this.chosen !== vertex) {
      this.join(vertex);
    } else if (kind !== "reverse") {
      this.choose(this.chosen === vertex ? null : vertex, { vertex });
    }
  }

  /** @param {number} edge */
  pressEdge(edge) {
    const { kind, letter } = this.tool;
    const pressed = this.part.board.edges[edge];
    if (kind === "remove") {
      this.remove({ edge });
      return;
    }
    if (kind === "edge") pressed.letter = letter;
    if (kind === "reverse") Object.assign(pressed, { from: pressed.to, to: pressed.from });
    this.edited({ edge });
  }

  /** @param {Point} place */
  pressEmpty(place) {
    if (!["remove", "reverse"].includes(this.tool.kind)) this.addAt(place);
  }

  /**
   * Adds a vertex. With a tool for edges it is joined to the chosen one, and is then chosen itself.
   * @param {Point} place
   */
  addAt(place) {
    const { kind, letter } = this.tool;
    const { kit, board } = this.part;
    const label = kind === "vertex" ? letter : edits.plainLabel(kit);
    const vertex = edits.addVertex(this.part, place, label);
    if (kind === "edge" && this.chosen !== null) {
      board.edges.push({ from: this.chosen, to: vertex, letter });
    }
    makeRoom(board);
    this.edited({ vertex }, ["edge", "weight"].includes(kind) ? vertex : null);
  }

  /** @param {number | null} vertex The one to put it near, which is the last if none is given. */
  addNear(vertex) {
    const { kit, board } = this.part;
    this.addAt(freePlace(board, board.vertices.at(vertex ?? -1), kit.grounded));
  }

  /**
   * Adds an edge from the chosen vertex.
   * @param {number | null} vertex
   */
  join(vertex) {
    if (this.chosen === null || this.tool.kind !== "edge") {
      this.status.textContent = "First take a tool for edges, and press a vertex.";
      return;
    }
    this.part.board.edges.push({ from: this.chosen, to: vertex, letter: this.tool.letter });
    this.edited({ vertex });
  }

  /** @param {Item} item */
  remove({ vertex, edge }) {
    if (edge !== undefined) {
      const [{ from }] = this.part.board.edges.splice(edge, 1);
      this.edited({ vertex: from });
    } else if (!this.refuses(vertex)) {
      edits.removeVertex(this.part, vertex);
      this.edited({ vertex: Math.max(vertex - 1, 0) });
    }
  }

  /**
   * Whether a vertex cannot be changed, in which case the user is told so.
   * @param {number} vertex
   */
  refuses(vertex) {
    const isFixed = edits.isFixed(this.part, vertex);
    if (isFixed) this.status.textContent = "Vertex 0 is always the ground.";
    return isFixed;
  }

  /**
   * @param {Item} stop Where the tab stop goes.
   * @param {number | null} [chosen]
   */
  edited(stop, chosen = null) {
    this.choose(chosen, stop);
    this.host.changed();
  }

  /**
   * @param {number | null} vertex
   * @param {Item} [stop] Where the tab stop goes.
   */
  choose(vertex, stop = this.tabStop) {
    this.chosen = vertex;
    this.draw(stop);
    this.status.textContent = this.advice();
    const hasWeight = vertex !== null && this.part.kit.weighted;
    this.weight.replaceChildren(hasWeight ? this.weightField(vertex) : "");
  }

  /** @param {Item} stop Where the tab stop goes, and the focus if the graph has it. */
  draw({ vertex, edge }) {
    const hadFocus = this.canvas.contains(document.activeElement);
    this.drawing = new GraphDrawing(this.part, this.host, this.chosen);
    this.canvas.replaceChildren(...this.drawing.elements);
    const stop = this.drawing.edges[edge] ?? this.drawing.vertices[vertex ?? 0];
    oneTabStop(this.canvas, stop);
    if (hadFocus) (stop ?? this.add).focus();
  }

  /** @param {number} vertex */
  weightField(vertex) {
    const label = `Weight of vertex ${vertex}`;
    return numberField({
      label,
      name: this.host.name(label),
      value: this.part.board.vertices[vertex].label,
      least: 0,
      most: edits.HEAVIEST,
      onChange: (weight) => {
        edits.relabel(this.part, vertex, weight);
        this.drawing.showLabel(vertex);
        this.host.changed();
      },
    });
  }

  /** What a press would do now. */
  advice() {
    const { kind } = this.tool;
    if (kind === "edge" && this.chosen !== null) {
      const from = `vertex ${this.chosen}`;
      return `Press a vertex or an empty place to join it to ${from}. Press ${from} to let go.`;
    }
    const canRecolour = this.part.kit.edges.length > 1;
    const recolouring = canRecolour ? ", or an edge to colour it" : "";
    return {
      edge: `Press a vertex to start an edge${recolouring}.`,
      vertex: "Press an empty place to add such a vertex, or a vertex to change it.",
      weight: "Press a vertex to set its weight, or an empty place to add one.",
      reverse: "Press an edge to turn it round.",
      remove: "Press a vertex or an edge to remove it.",
    }[kind];
  }
}
