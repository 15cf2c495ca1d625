// The edits of a graph. Each keeps what the ruleset takes for granted, so that the graph on the
// screen is the one that the server reads: the ground comes first, and there is one token.

/** @import { Graph, Part, Point } from "./types.js" */

/** The weight of a new vertex, and the greatest that one may have. */
const FIRST_WEIGHT = "1";
export const HEAVIEST = 127;

/**
 * @param {Part["kit"]} kit
 * @param {string} look
 * @returns {string | undefined}
 */
function letterWithLook(kit, look) {
  return kit.vertices.find((piece) => piece.look === look)?.letter;
}

/**
 * @param {Part["kit"]} kit
 * @returns {string}
 */
export function plainLabel(kit) {
  return kit.weighted ? FIRST_WEIGHT : kit.vertices[0].letter;
}

/**
 * Gives each vertex a label that the ruleset has, and the ground and the token their places.
 * @param {Part} part
 */
export function conform({ kit, board }) {
  const isAllowed = (label) =>
    kit.weighted ? /^\d+$/.test(label) : kit.vertices.some(({ letter }) => letter === label);
  for (const vertex of board.vertices) {
    if (!isAllowed(vertex.label)) vertex.label = plainLabel(kit);
  }
  const first = board.vertices[0];
  const token = letterWithLook(kit, "token");
  if (first && kit.grounded) first.label = letterWithLook(kit, "ground");
  if (first && token && !board.vertices.some(({ label }) => label === token)) first.label = token;
}

/**
 * Whether a vertex is the ground that cannot be changed or removed.
 * @param {Part} part
 * @param {number} vertex
 * @returns {boolean}
 */
export function isFixed({ kit }, vertex) {
  return kit.grounded && vertex === 0;
}

/**
 * @param {Part} part
 * @param {Point} place
 * @param {string} label
 * @returns {number} The new vertex.
 */
export function addVertex(part, { x, y }, label) {
  const vertex = part.board.vertices.push({ x, y, label: plainLabel(part.kit) }) - 1;
  relabel(part, vertex, label);
  return vertex;
}

/**
 * The token leaves the vertex that had it.
 * @param {Part} part
 * @param {number} vertex
 * @param {string} label
 */
export function relabel(part, vertex, label) {
  const { kit, board } = part;
  if (label === letterWithLook(kit, "token")) {
    for (const other of board.vertices) {
      if (other.label === label) other.label = plainLabel(kit);
    }
  }
  board.vertices[vertex].label = label;
  conform(part);
}

/**
 * Removes a vertex with its edges. The later vertices are numbered again.
 * @param {Part} part
 * @param {number} vertex
 */
export function removeVertex(part, vertex) {
  const { board } = part;
  const renumbered = (end) => (end > vertex ? end - 1 : end);
  board.vertices.splice(vertex, 1);
  board.edges = board.edges
    .filter(({ from, to }) => from !== vertex && to !== vertex)
    .map(({ from, to, letter }) => ({ from: renumbered(from), to: renumbered(to), letter }));
  conform(part);
}

/**
 * The places in the list of the edges that meet a vertex.
 * @param {Graph} graph
 * @param {number} vertex
 * @returns {number[]}
 */
export function edgesAt({ edges }, vertex) {
  return [...edges.keys()].filter((edge) => [edges[edge].from, edges[edge].to].includes(vertex));
}
