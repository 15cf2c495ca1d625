// Playing a game: whose turn it is, who has won, and the page as an opponent.

import { go, state } from "../address.js";
import { element, heading, note } from "../dom.js";
import { moveList } from "./moves.js";
import { replyTo } from "./opponent.js";
import { otherThan, PLAYERS, sidesOf } from "./sides.js";

/** @typedef {"working" | "stopped" | "finished"} Search How far the solving of a game has got. */

/** The part of the state that a new game resets. `Left` and `Right` are their points. */
export const NEW_GAME = { turn: "", Left: "0", Right: "0" };

/** The page waits this long before its move, so that the position can be seen. */
const REPLY_MILLISECONDS = 700;

/** Whether the next position is to be brought into view, because a move leads to it. */
let followsMove = false;

export class Play {
  #reply;
  /** The player to move for whom the lists were made. */
  #listedFor;

  /**
   * @param {object} answer
   * @param {string} game Its text.
   * @param {HTMLElement | undefined} board The picture on which play is followed.
   * @param {Search} search
   */
  constructor(answer, game, board, search) {
    this.game = game;
    this.search = search;
    this.isMisere = Boolean(answer.misere);
    this.isScoring = Boolean(answer.turns);
    this.sides = sidesOf(answer);
    // Where both players have the same moves it does not matter who starts.
    this.starter = answer.impartial || this.isScoring ? "Left" : "";

    this.status = heading();
    this.status.id = "status";
    this.remarks = element("div");
    this.turn = choice("turn", this.starter ? [] : ["either player"]);
    this.opponent = choice("opponent", ["neither side"]);
    this.undo = element("button", { onclick: () => history.back() }, "Take back");
    this.lists = element("div", { id: "moves" });
    const controls = element(
      "div",
      { className: "row" },
      element("label", {}, "To move", this.turn),
      element("label", {}, "The page plays", this.opponent),
      this.undo,
    );
    // The moves come first for the keyboard, and the style sheet puts them after the board.
    const moves = element("div", { className: "major", id: "choices" }, this.lists, controls);
    this.element = element(
      "section",
      { id: "play", ariaLabel: "Play" },
      this.status,
      this.remarks,
      element("div", { className: "beside" }, moves, board),
    );
  }

  /** @param {import("../address.js").State} now */
  update(now) {
    this.pause();
    const mover = PLAYERS.includes(now.turn) ? now.turn : this.starter;
    // Once its search is stopped, the page leaves its move to the user.
    const canMove = this.sides[mover]?.moves.length > 0 && this.search !== "stopped";
    const isPages = mover === now.opponent && canMove;
    this.turn.value = mover;
    this.opponent.value = PLAYERS.includes(now.opponent) ? now.opponent : "";
    this.undo.disabled = !history.state?.canBeUndone;
    this.status.textContent = this.#statusText(mover, isPages, now);
    this.status.className = `anchor ${this.sides[mover]?.isOver ? "" : mover}`;
    this.remarks.replaceChildren(...this.#remarks(mover, now));
    if (mover !== this.#listedFor) {
      this.#listedFor = mover;
      this.lists.replaceChildren(...this.#lists(mover));
    }
    this.lists.inert = isPages;
    if (followsMove) {
      followsMove = false;
      this.#bringIntoView();
    }
    if (isPages && this.search === "finished") {
      this.#replyLater(mover);
    }
  }

  pause() {
    clearTimeout(this.#reply);
  }

  /** The page's move would replace a game that the user is typing, so it waits for that. */
  #replyLater(mover) {
    this.#reply = setTimeout(() => {
      if (this.element.closest(".outdated")) {
        this.#replyLater(mover);
      } else {
        this.#make(mover, replyTo(this.game, mover, this.sides[mover]), true);
      }
    }, REPLY_MILLISECONDS);
  }

  #bringIntoView() {
    const { top } = this.element.getBoundingClientRect();
    if (top < 0 || top > innerHeight * 0.4) {
      this.element.scrollIntoView({ block: "start" });
    }
  }

  #statusText(mover, isPages, now) {
    if (mover === "") {
      return "Either player may start";
    }
    const side = this.sides[mover];
    if (!side.isOver && side.moves.length === 0) {
      return `${mover} is to move, but no move can be listed`;
    }
    if (!side.isOver) {
      return isPages ? `${mover} to move: the page is choosing…` : `${mover} to move`;
    }
    if (this.isScoring) {
      return `${mover} has no move, so the game is over. ${finalScore(mover, side, now)}`;
    }
    if (this.isMisere) {
      return `${mover} has no move, and so wins in misère play`;
    }
    return `${mover} ${side.ending}, so ${otherThan(mover)} wins`;
  }

  #remarks(mover, now) {
    const remarks = [];
    if (history.state?.move) {
      remarks.push(note(history.state.move));
    }
    if (PLAYERS.some((player) => this.sides[player].moves.some((move) => move.counted))) {
      remarks.push(note("The page has no ko ban, so a ko can be taken back at once."));
    }
    if (this.isScoring) {
      const tally = `Points so far: Left ${points(now, "Left")}, Right ${points(now, "Right")}.`;
      const score = `Score from here for ${mover}: ${this.sides[mover].score}.`;
      remarks.push(element("p", { id: "tally" }, `${tally} ${score}`));
    }
    return remarks;
  }

  /** The mover's moves come first. The other player's can be looked at, and made out of turn. */
  #lists(mover) {
    const list = (player) => {
      const make = (move) => this.#make(player, move, false);
      return moveList(this.game, player, this.sides[player], make);
    };
    if (mover === "") {
      return PLAYERS.map(list);
    }
    if (this.starter && this.sides.Left.moves === this.sides.Right.moves) {
      return [list(mover)];
    }
    const waiting = otherThan(mover);
    const summary = element("summary", {}, `${waiting}'s moves, out of turn`);
    return [list(mover), element("details", {}, summary, list(waiting))];
  }

  /**
   * The page's move takes the place of the position before it, so Back undoes the user's too.
   * @param {string} player
   * @param {import("./sides.js").Move} move
   * @param {boolean} isPages
   */
  #make(player, move, isPages) {
    followsMove = true;
    const changes = {
      game: move.game,
      turn: move.again ? player : otherThan(player),
      [player]: String(points(state(), player) + (move.points ?? 0)),
    };
    const guess = isPages && !move.best ? ", without knowing the best" : "";
    const memo = {
      move: `${player} moved${guess}: ${move.name}`,
      canBeUndone: !isPages || Boolean(history.state?.canBeUndone),
    };
    go(changes, { replace: isPages, again: true, memo });
  }
}

/**
 * A choice of a player, which is a part of the state.
 * @param {string} name
 * @param {string[]} nobody The text for no player, if that can be chosen.
 */
function choice(name, nobody) {
  const select = element(
    "select",
    { id: name, onchange: () => go({ [name]: select.value }, { replace: true }) },
    ...nobody.map((text) => element("option", { value: "" }, text)),
    ...PLAYERS.map((player) => element("option", {}, player)),
  );
  return select;
}

function points(now, player) {
  return Number(now[player]) || 0;
}

/** Who has won a scoring game. The score of its last position is the mover's. */
function finalScore(mover, side, now) {
  const lead = points(now, mover) + Number(side.score) - points(now, otherThan(mover));
  if (lead === 0) {
    return "It is a tie";
  }
  return `${lead > 0 ? mover : otherThan(mover)} wins by ${Math.abs(lead)}`;
}
