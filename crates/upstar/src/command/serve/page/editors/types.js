// The shapes of what the server says of a position (answers/editable.rs). An editor changes the
// `board` of its part in place. No module loads this file.

/**
 * What a cell, a vertex or an edge can be.
 * @typedef {object} Piece
 * @property {string} letter
 * @property {string} key What stands for it in CGSuite's paths.
 * @property {string} mark What is written on it.
 * @property {string} name
 * @property {"plain" | "blocked" | "coloured" | "lettered" | "ground" | "token"} look
 * @property {"left" | "right" | null} owner
 */

/**
 * One term of a sum.
 * @typedef {object} Part
 * @property {string} name The input that gives its family, or nothing for a game that is typed.
 * @property {string} group The heading under which its ruleset is listed.
 * @property {string} rules
 * @property {{name: string, value: string, default: string | null}[]} parameters
 * @property {{kind: string, [more: string]: any}} kit What its positions are made of.
 * @property {any} board What stands on it.
 * @property {boolean} negated
 * @property {string} [tool] The tool that was chosen last.
 */

/**
 * What the editor of one part is given by the editor of the whole.
 * @typedef {object} Host
 * @property {() => void} changed Is to be called after each edit.
 * @property {(text: string) => string} name Tells a control's name from those in other parts.
 */

/**
 * Vertices are numbered from 0, and have places once they have been laid out.
 * @typedef {{label: string, x: number, y: number}} Vertex
 * @typedef {{from: number, to: number, letter: string}} Edge
 * @typedef {{vertices: Vertex[], edges: Edge[]}} Graph
 * @typedef {{x: number, y: number}} Point
 */
