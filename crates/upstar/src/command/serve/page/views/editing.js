// The editor's place in the view of one game. While it is open it shows the game that is answered.

import { go, state } from "../address.js";
import { byId } from "../dom.js";
import { createEditor } from "../editors/editor.js";
import { NEW_GAME } from "./play.js";

const details = byId("editor");
const editor = createEditor({ onChange: showEdited });
details.append(editor.element);

details.ontoggle = () => {
  // Below the editor an error is near the board, and does not move that when it comes and goes.
  (details.open ? editor.element : byId("game")).after(byId("game-error"));
  if (details.open) {
    editor.open(state().game);
  }
};

/**
 * An edited position starts a new game, in which the page does not move for either player.
 * @param {string} game
 */
function showEdited(game) {
  if (!details.open) {
    return;
  }
  // The field above may grow, and the board is to stay under the pointer.
  const { top } = details.getBoundingClientRect();
  go({ ...NEW_GAME, opponent: "", game });
  scrollBy(0, details.getBoundingClientRect().top - top);
}

/**
 * Has the editor show the game, or closes it if it cannot.
 * @param {import("../address.js").State} now
 */
export async function editorFollows({ game }) {
  if (!details.open || (await editor.follow(game))) {
    return;
  }
  if (details.contains(document.activeElement)) {
    details.querySelector("summary").focus();
  }
  details.open = false;
}
