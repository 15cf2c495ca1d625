// A graph on the screen. Its edges are curves in one drawing, and over that lies a button for each
// vertex and one at the middle of each edge.

import { element, svgElement } from "../dom.js";
import { capitalised, pieceMark } from "./controls.js";
import { MARGIN, distance } from "./graph_layout.js";

/**
 * @import { Edge, Graph, Host, Part, Piece, Point } from "./types.js"
 * @typedef {{path: string, middle: Point, angle: number}} Curve
 */

/** How far apart the middles of edges with the same ends are. */
const SPREAD = 30;
/** How far the middle of a loop is from its vertex. */
const LOOP = 46;
/** The radius of a vertex, with a little room. */
const RADIUS = 18;
const LEAST_HEIGHT = 240;

/**
 * A short stretch of an edge, for a palette.
 * @param {Piece} piece
 * @returns {HTMLElement}
 */
export function edgeMark(piece) {
  const line = svgElement("path", { class: edgeClass(piece), d: "M1 6H27" });
  const stretch = svgElement("svg", { width: 28, height: 12, "aria-hidden": "true" }, line);
  return element("span", {}, stretch, edgeTag(piece));
}

/**
 * The label on an edge whose colour does not tell it from others.
 * @param {Piece} piece
 * @returns {HTMLElement | string}
 */
function edgeTag({ look, mark }) {
  return look === "lettered" ? element("span", { className: "tag", ariaHidden: "true" }, mark) : "";
}

/**
 * @param {Piece} piece
 * @returns {string}
 */
function edgeClass({ look, owner }) {
  return `edge ${look} ${owner ?? "unowned"}`;
}

/**
 * @param {Part} part
 * @param {number} vertex
 * @returns {Piece}
 */
function vertexPiece({ kit, board }, vertex) {
  const { label } = board.vertices[vertex];
  if (kit.weighted) return { mark: label, name: `weight ${label}`, look: "token", owner: null };
  return kit.vertices.find(({ letter }) => letter === label);
}

/**
 * For each edge, how many with the same ends come before it, and how many there are in all.
 * @param {Edge[]} edges
 * @returns {{rank: number, bundle: {size: number}}[]}
 */
function ranks(edges) {
  const bundles = new Map();
  return edges.map(({ from, to }) => {
    const ends = `${Math.min(from, to)} ${Math.max(from, to)}`;
    if (!bundles.has(ends)) bundles.set(ends, { size: 0 });
    const bundle = bundles.get(ends);
    return { rank: bundle.size++, bundle };
  });
}

/**
 * @param {Graph} graph
 * @returns {Curve[]}
 */
function curves({ vertices, edges }) {
  return ranks(edges).map(({ rank, bundle }, edge) => {
    const { from, to } = edges[edge];
    if (from === to) return loop(vertices[from], rank);
    const ends = [vertices[from], vertices[to]];
    // Edges go round a vertex that lies in their way, and otherwise spread to both sides.
    const isBarred = vertices.some((vertex) => liesBetween(vertex, ...ends));
    const bend = SPREAD * (isBarred ? rank + 1.3 : rank - (bundle.size - 1) / 2);
    return arc(...ends, from < to ? bend : -bend);
  });
}

/**
 * Whether the straight line between two vertices would touch a third.
 * @param {Point} vertex
 * @param {Point} from
 * @param {Point} to
 * @returns {boolean}
 */
function liesBetween(vertex, from, to) {
  const along = (vertex.x - from.x) * (to.x - from.x) + (vertex.y - from.y) * (to.y - from.y);
  const across = (vertex.x - from.x) * (to.y - from.y) - (vertex.y - from.y) * (to.x - from.x);
  const squaredLength = (to.x - from.x) ** 2 + (to.y - from.y) ** 2;
  return along > 0 && along < squaredLength && across ** 2 < RADIUS ** 2 * squaredLength;
}

/**
 * The curve whose middle is `bend` to one side of the straight line.
 * @param {Point} from
 * @param {Point} to
 * @param {number} bend
 * @returns {Curve}
 */
function arc(from, to, bend) {
  const length = distance(from, to) || 1;
  const beside = (offset) => ({
    x: (from.x + to.x) / 2 - (offset * (to.y - from.y)) / length,
    y: (from.y + to.y) / 2 + (offset * (to.x - from.x)) / length,
  });
  const control = beside(2 * bend);
  return {
    path: `M${from.x} ${from.y}Q${control.x} ${control.y} ${to.x} ${to.y}`,
    middle: beside(bend),
    angle: Math.atan2(to.y - from.y, to.x - from.x),
  };
}

/**
 * The loops of a vertex take its four corners in turn, and then grow.
 * @param {Point} vertex
 * @param {number} rank
 * @returns {Curve}
 */
function loop({ x, y }, rank) {
  const angle = (Math.PI / 2) * (rank - 1.5);
  const reach = LOOP + SPREAD * Math.floor(rank / 4);
  const middle = { x: x + reach * Math.cos(angle), y: y + reach * Math.sin(angle) };
  const half = `A${reach / 2} ${reach / 3} ${(180 * angle) / Math.PI} 0 1`;
  return {
    path: `M${x} ${y}${half} ${middle.x} ${middle.y}${half} ${x} ${y}`,
    middle,
    angle: angle + Math.PI / 2,
  };
}

/**
 * @param {HTMLElement} button
 * @param {Point} place
 */
function centreOn(button, { x, y }) {
  button.style.left = `${x}px`;
  button.style.top = `${y}px`;
}

/** The elements for a graph as it is now. Each has the number of its vertex or edge in its data. */
export class GraphDrawing {
  /**
   * @param {Part} part
   * @param {Host} host
   * @param {number | null} chosen The vertex that is marked.
   */
  constructor(part, host, chosen) {
    const { kit, board } = part;
    this.part = part;
    this.host = host;
    this.vertices = board.vertices.map((_, vertex) => {
      const button = element("button", { type: "button", className: "vertex" });
      button.ariaPressed = String(vertex === chosen);
      button.dataset.vertex = vertex;
      return button;
    });
    this.vertices.forEach((_, vertex) => this.showLabel(vertex));
    this.pieces = board.edges.map((edge) => kit.edges.find(({ letter }) => letter === edge.letter));
    this.edges = ranks(board.edges).map(({ rank }, edge) => {
      const { from, to } = board.edges[edge];
      const ends = kit.directed ? `from ${from} to ${to}` : `between ${from} and ${to}`;
      const name = `${capitalised(this.pieces[edge].name)} ${ends}`;
      const button = element("button", {
        type: "button",
        className: "handle",
        ariaLabel: host.name(rank > 0 ? `${name}, number ${rank + 1}` : name),
      });
      button.dataset.edge = edge;
      button.append(edgeTag(this.pieces[edge]));
      return button;
    });
    this.svg = svgElement("svg", { "aria-hidden": "true" });
    this.elements = [this.svg, ...this.edges, ...this.vertices];
    this.place();
  }

  /** @param {number} vertex */
  showLabel(vertex) {
    const piece = vertexPiece(this.part, vertex);
    const button = this.vertices[vertex];
    button.ariaLabel = this.host.name(`Vertex ${vertex}: ${piece.name}`);
    button.replaceChildren(pieceMark(piece), element("small", {}, String(vertex)));
  }

  /** Puts everything where the vertices now are. */
  place() {
    const { vertices } = this.part.board;
    const extent = (axis) => Math.max(0, ...vertices.map((vertex) => vertex[axis])) + MARGIN;
    this.svg.setAttribute("width", extent("x"));
    this.svg.setAttribute("height", Math.max(extent("y"), LEAST_HEIGHT));
    this.vertices.forEach((button, vertex) => centreOn(button, vertices[vertex]));
    this.svg.replaceChildren();
    curves(this.part.board).forEach((curve, edge) => {
      centreOn(this.edges[edge], curve.middle);
      this.svg.append(this.edgeMarks(edge, curve));
    });
  }

  /**
   * An edge, with a wider curve that cannot be seen but can be pressed.
   * @param {number} edge
   * @param {Curve} curve
   * @returns {SVGElement}
   */
  edgeMarks(edge, { path, middle, angle }) {
    const className = edgeClass(this.pieces[edge]);
    const group = svgElement("g", { "data-edge": edge });
    group.append(svgElement("path", { class: "reach", d: path }));
    group.append(svgElement("path", { class: className, d: path }));
    if (this.part.kit.directed) {
      const transform = `translate(${middle.x} ${middle.y}) rotate(${(180 * angle) / Math.PI})`;
      const d = "M7 0L-6 -6V6Z";
      group.append(svgElement("path", { class: `${className} arrow`, d, transform }));
    }
    return group;
  }
}
