// The page's choice of a move, among those that the server calls best.

/** How often the page has moved from each position. */
const visits = new Map();

/**
 * In a loopy game a winning move may lead back to where it was made, and endless play is only a
 * draw. So the best moves take turns, and the one that makes progress is not put off for ever.
 * @param {string} game
 * @param {string} player
 * @param {import("./sides.js").Side} side
 */
export function replyTo(game, player, { moves }) {
  const best = moves.filter((move) => move.best);
  const choices = best.length > 0 ? best : moves;
  const key = `${player} ${game}`;
  const earlier = visits.get(key) ?? 0;
  visits.set(key, earlier + 1);
  return choices[earlier % choices.length];
}
