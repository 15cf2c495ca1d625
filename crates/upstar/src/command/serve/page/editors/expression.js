// From the editor's parts to the text of their sum.

/** @import { Graph, Part } from "./types.js" */

/** For each kind of editor, the arguments that give its position. */
const ARGUMENTS = {
  grid: gridArguments,
  dots: gridArguments,
  numbers: numberArguments,
  graph: ({ kit, board }) => [kit.paths ? paths(board) : JSON.stringify(graphText(board))],
  text: ({ board }) => [board.text],
};

/**
 * @param {Part[]} parts
 * @returns {string}
 */
export function expression(parts) {
  const terms = parts.map((part, place) => {
    const [plus, minus] = place === 0 ? ["", "-"] : [" + ", " - "];
    const given = ARGUMENTS[part.kit.kind](part).join(",");
    return `${part.negated ? minus : plus}${rulesetText(part)}(${given})`;
  });
  return terms.join("");
}

/**
 * A parameter that is blank or has its default is left out, and those after it are named.
 * @param {Part} part
 * @returns {string}
 */
export function rulesetText({ name, parameters }) {
  if (parameters.length === 0) return name;
  const given = [];
  parameters.forEach((parameter, place) => {
    const value = parameter.value.trim();
    if (value === "" || value === parameter.default) return;
    const isByPlace = given.length === place && parameter.default === null;
    given.push(isByPlace ? value : `${parameter.name} => ${value}`);
  });
  return `${name}(${given.join(", ")})`;
}

/**
 * @param {Part} part
 * @returns {string[]}
 */
function gridArguments({ kit, board }) {
  const rows = board.rows.map((row) => row.join(""));
  const text = kit.surface === "xiangqi" ? fen(rows) : rows.join("|");
  const hasExtras = board.extras.some((extra) => extra !== "0");
  return [JSON.stringify(text), ...(hasExtras ? board.extras : [])];
}

/**
 * A FEN has a digit for each run of empty points.
 * @param {string[]} ranks
 * @returns {string}
 */
function fen(ranks) {
  return ranks.join("/").replace(/\.+/g, (run) => String(run.length));
}

/**
 * The parts are in a list of their own if other numbers follow them.
 * @param {Part} part
 * @returns {string[]}
 */
function numberArguments({ board }) {
  const numbers = board.parts.flat();
  return board.extras.length === 0 ? numbers : [`[${numbers.join(",")}]`, ...board.extras];
}

/**
 * The labels of the vertices, and then the list of edges. A weight of several digits is in braces.
 * @param {Graph} graph
 * @returns {string}
 */
function graphText({ vertices, edges }) {
  const labels = vertices.map(({ label }) => (label.length > 1 ? `{${label}}` : label));
  const links = edges.map(({ from, letter, to }) => `${from}${letter}${to}`);
  return `${labels.join("")} ${links.join(",")}`.trimEnd();
}

/**
 * A graph as CGSuite's paths. Each vertex is named by its number, and each edge is a path of its
 * own. No such text has no vertex.
 * @param {Graph} graph
 * @returns {string}
 */
function paths({ vertices, edges }) {
  if (vertices.length === 0) return "Graph.Empty";
  const token = (key) => (/^[A-Za-z0-9]$/.test(key) ? key : `{${key}}`);
  const ends = vertices.map(({ label }, place) => `${label ? token(label) : "."}:${token(place)}`);
  const link = ({ from, letter, to }) => `${ends[from]}${letter ? token(letter) : "-"}${ends[to]}`;
  return JSON.stringify([...ends, ...edges.map(link)].join(";"));
}
