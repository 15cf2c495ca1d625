// From the editor's parts to the text of their sum.

/** @import { Graph, Part } from "./types.js" */

/** For each kind of editor, the arguments that give its position. */
const ARGUMENTS = {
  grid: gridArguments,
  dots: gridArguments,
  numbers: numberArguments,
  graph: (part) => [part.kit.paths ? fromPaths(part) : JSON.stringify(graphText(part.board))],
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
 * The argument that gives a graph by its paths. No text has no vertex, and weights need a map.
 * @param {Part} part
 * @returns {string}
 */
function fromPaths(part) {
  const { kit, board } = part;
  if (board.vertices.length === 0) return "Graph.Empty";
  const weights = [...new Set(board.vertices.map(({ label }) => `"${label}" => ${label}`))];
  const maps = kit.weighted ? [`{${weights.join(", ")}}`] : kit.maps;
  const text = JSON.stringify(paths(part));
  return maps ? `Graph.Parse(${[text, ...maps].join(", ")})` : text;
}

/**
 * A graph as CGSuite's paths. Each vertex is named by its number, and each edge is a path of its
 * own. All of the ground is the first vertex.
 * @param {Part} part
 * @returns {string}
 */
function paths({ kit, board }) {
  const token = (key) => (/^[A-Za-z0-9]$/.test(key) ? key : `{${key}}`);
  const ends = board.vertices.map(({ label }, place) => {
    const { key = label, look } = kit.vertices.find(({ letter }) => letter === label) ?? {};
    return `${key ? token(key) : "."}:${token(look === "ground" ? 0 : place)}`;
  });
  const links = board.edges.map(({ from, letter, to }) => {
    const { key } = kit.edges.find((piece) => piece.letter === letter);
    return `${ends[from]}${key ? token(key) : "-"}${ends[to]}`;
  });
  return [...ends, ...links].join(";");
}
