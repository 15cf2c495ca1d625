// The view of one game: what it is worth, its play, and its pictures.

import { element, note } from "../dom.js";
import { Figure } from "../figure.js";
import { editorFollows } from "./editing.js";
import { gameTree, graphFigure } from "./deeper.js";
import { NEW_GAME, Play } from "./play.js";

/** A fact with more characters than this gets a box that scrolls. */
const LONG = 300;

/** @type {import("../panel.js").View} */
export const game = {
  fields: ["game"],
  fresh: NEW_GAME,
  question: ({ game }) => ({ ask: "game", game }),
  onQuestion: editorFollows,
  preview: (progress, state, isStopped) =>
    shown(progress.at(-1), state, isStopped ? "stopped" : "working"),
  show: (answer, state) => shown(answer, state, "finished"),
};

/**
 * @param {object} answer
 * @param {import("../address.js").State} state
 * @param {import("./play.js").Search} search
 * @returns {import("../panel.js").Shown}
 */
function shown(answer, state, search) {
  const pictures = [...answer.pictures, ...(answer.heat_pictures ?? [])];
  const figure = (picture) =>
    picture.key === "graph"
      ? graphFigure(picture, state.game)
      : new Figure(picture, state.game).element;
  // Play is followed on the board, or on the graph of a game that has none.
  const [chief, ...others] = pictures.map(figure);
  const play = new Play(answer, state.game, chief, search);
  const tree = gameTree(state.game);
  return {
    nodes: [
      facts(answer),
      answer.unsolved && note(search === "stopped" ? "The search was stopped." : answer.unsolved),
      play.element,
      element("div", { className: "beside", id: "game-pictures" }, ...others),
      tree.element,
    ],
    update: (now) => play.update(now),
    pause() {
      play.pause();
      tree.pause();
    },
  };
}

/** @param {{ facts: string[][], heat_facts?: string[][], winner?: string }} answer */
function facts({ facts, heat_facts = [], winner }) {
  const fact = ([name, text]) => {
    const said = name === "Outcome" && winner ? `${text}: ${winner}` : text;
    const className = said.length > LONG ? "long" : "";
    return element("div", {}, element("dt", {}, name), element("dd", { className }, said));
  };
  return element("dl", { id: "facts", className: "facts" }, ...[...facts, ...heat_facts].map(fact));
}
