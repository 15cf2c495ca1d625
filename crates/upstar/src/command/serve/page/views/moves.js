// One player's moves, as buttons. A long list shows its start, and the rest on request.

import { code, drawing, element, note } from "../dom.js";
import { ask } from "../server.js";

const AT_FIRST = 24;
const AT_A_TIME = 100;
/** The boards of moves have this many pixels for each point. */
const SCALE = 0.8;

/**
 * @param {string} game The text of the position that the moves are from.
 * @param {string} player
 * @param {import("./sides.js").Side} side
 * @param {(move: import("./sides.js").Move) => void} make
 */
export function moveList(game, player, side, make) {
  const known = [...side.moves];
  const title = element("h3", { className: player });
  const options = element("div", { className: "options", id: `options-${player}` });
  const more = element("button");
  const problem = element("p", { className: "error", role: "alert" });

  const extend = (by) => {
    const shown = options.children.length;
    for (const [offset, move] of known.slice(shown, shown + by).entries()) {
      options.append(moveButton(player, shown + offset + 1, move, make));
    }
    const left = side.count - options.children.length;
    title.textContent = titleText(player, side, options.children.length);
    more.textContent = `Show ${Math.min(left, AT_A_TIME)} more of ${player}'s moves`;
    more.hidden = left <= 0;
  };
  more.onclick = async () => {
    const shown = options.children.length;
    if (more.ariaBusy === "true") {
      return;
    }
    if (known.length < Math.min(shown + AT_A_TIME, side.count)) {
      more.ariaBusy = "true";
      more.textContent = "Working…";
      const { knowledge } = side;
      const answer = await ask({ ask: "moves", game, player, knowledge, skip: known.length });
      more.ariaBusy = "false";
      problem.textContent = answer.error ?? "";
      known.push(...(answer.moves ?? []));
    }
    extend(AT_A_TIME);
    options.children[shown]?.focus();
  };
  extend(AT_FIRST);
  return element("div", {}, title, options, more, problem, side.remark && note(side.remark));
}

/**
 * @param {string} player
 * @param {import("./sides.js").Side} side
 * @param {number} shown
 */
function titleText(player, side, shown) {
  if (side.isOver) {
    return `${player} ${side.ending}`;
  }
  if (side.endless) {
    return `${player}'s moves: ${shown} of infinitely many`;
  }
  return `${player}'s moves` + (shown < side.count ? `: ${shown} of ${side.count}` : "");
}

/**
 * The canonical form that a move leads to, unless its name shows that.
 * @param {import("./sides.js").Move} move
 */
function valueText({ name, value, counted }) {
  const isInName = value?.endsWith("...") ? name.startsWith(value.slice(0, -3)) : name === value;
  if (!value || isInName) {
    return "";
  }
  return counted ? value : `= ${value}`;
}

/**
 * What is known of a move's worth, in a few words.
 * @param {import("./sides.js").Move} move
 */
function prospectText({ prospect, points, again, score, best }) {
  if (points === undefined) {
    return prospect;
  }
  const parts = [points && `earns ${points}`, again && "moves again", score && `score ${score}`];
  return [...parts, best && "best"].filter(Boolean).join(", ");
}

/**
 * @param {string} player
 * @param {number} number Its place in the list, from 1.
 * @param {import("./sides.js").Move} move
 * @param {(move: import("./sides.js").Move) => void} make
 */
function moveButton(player, number, move, make) {
  const isGood = move.wins ?? move.best;
  const prospect = prospectText(move);
  const value = valueText(move);
  const showsBoard = move.svg && !move.plain;
  const said = [move.name, value, prospect].filter(Boolean).join(", ");
  const button = element(
    "button",
    { className: isGood ? "wins" : "", ariaLabel: `${player}'s move ${number}: ${said}` },
    showsBoard ? board(move.svg) : code(move.name),
    value && code(value),
    prospect && element("span", { className: "prospect" }, (isGood ? "✓ " : "") + prospect),
  );
  button.title = showsBoard ? move.name : "";
  // The second click of a double click would land on a move of the next position.
  button.onclick = (event) => event.detail <= 1 && make(move);
  return button;
}

/** @param {string} svg */
function board(svg) {
  const made = drawing(svg);
  made.querySelector("title")?.remove();
  made.setAttribute("aria-hidden", "true");
  made.style.width = `${made.viewBox.baseVal.width * SCALE}px`;
  return made;
}
