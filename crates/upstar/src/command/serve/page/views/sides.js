// What each player can do, in one shape for games of normal play and for scoring games.

/**
 * @typedef {object} Move
 * @property {string} game The input that gives the position after it.
 * @property {string} name What it does, or what it leads to.
 * @property {string | null} svg The board after it.
 * @property {boolean} best Whether no move is known to be better.
 * @property {boolean} [wins]
 * @property {string} [value] The canonical form of the position after it.
 * @property {boolean} [counted] Whether `value` is the count of a position with a ko.
 * @property {boolean} [plain] Whether its name says more than its picture does.
 * @property {string | null} [prospect] Such as "wins", if that is known.
 * @property {number} [points]
 * @property {boolean} [again] Whether the same player must move next.
 * @property {string | null} [score]
 */

/**
 * @typedef {object} Side
 * @property {Move[]} moves The first of its moves, with the best at the front.
 * @property {number} count How many moves can be listed.
 * @property {boolean} isOver Whether the game ends if it is this player's turn.
 * @property {string} ending Why it ends.
 * @property {boolean} [endless] Whether there are infinitely many more.
 * @property {string} [remark] What is left out of the list.
 * @property {string} [knowledge] What the server knew when it put the moves in order.
 * @property {string} [score]
 */

export const PLAYERS = ["Left", "Right"];

/** @param {string} player */
export function otherThan(player) {
  return player === "Left" ? "Right" : "Left";
}

/**
 * @param {object} answer
 * @returns {Record<string, Side>}
 */
export function sidesOf(answer) {
  const left = answer.turns?.[0] ?? answer.Left;
  const right = answer.turns?.at(-1) ?? (answer.impartial ? left : answer.Right);
  const side = (given) => ({
    ...given,
    isOver: given.count === 0 && !given.endless && !given.unlisted,
    ending: given.only_safe ? "has no safe move" : "has no move",
    remark: given.unlisted ?? given.remark,
  });
  return { Left: side(left), Right: side(right) };
}
