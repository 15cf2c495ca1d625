// The pictures of one game whose size the user chooses: its graph, and its tree of play.

import { element } from "../dom.js";
import { Figure } from "../figure.js";
import { ask } from "../server.js";
import { layOutViewers } from "../viewer.js";

/** Whether the tree is open. It stays so from one position to the next. */
let showsTree = false;

/**
 * The figure of a graph. If it is cut, the user can ask for more of it.
 * @param {import("../figure.js").Picture} picture
 * @param {string} game
 */
export function graphFigure(picture, game) {
  const figure = new Figure(picture, game).element;
  if (!picture.cut) {
    return figure;
  }
  const depth = field("depth", "Depth (--depth), or all (--whole)");
  return new Redrawn({ ask: "graph", game }, [depth], figure).element;
}

/**
 * The tree of play, which is drawn only when it is opened.
 * @param {string} game
 * @returns {{ element: HTMLElement, pause: () => void }}
 */
export function gameTree(game) {
  const fields = [
    field("depth", "Depth (--depth)"),
    field("max_nodes", "Nodes (--max-nodes)"),
    field("share", "Share equal positions", "checkbox"),
  ];
  const tree = new Redrawn({ ask: "tree", game }, fields);
  const summary = element("summary", {}, "The game tree");
  const details = element("details", { id: "tree", open: showsTree }, summary, tree.element);
  details.ontoggle = () => {
    showsTree = details.open;
    if (details.open && details.isConnected) {
      tree.draw();
    } else {
      tree.stop();
    }
  };
  return { element: details, pause: () => tree.stop() };
}

/**
 * @param {string} name
 * @param {string} text
 * @param {string} [type]
 */
function field(name, text, type = "text") {
  return element("label", {}, text, element("input", { name, type, size: 4 }));
}

/** A figure with a form that draws it again. */
class Redrawn {
  #open;

  /**
   * @param {{ ask: string, game: string }} question
   * @param {HTMLElement[]} fields
   * @param {HTMLElement} [figure]
   */
  constructor(question, fields, figure) {
    this.question = question;
    this.slot = element("div", {}, figure);
    this.status = element("p", { role: "status" });
    this.form = element("form", { className: "redraw" }, ...fields, element("button", {}, "Draw"));
    this.form.onsubmit = (event) => {
      event.preventDefault();
      this.draw();
    };
    this.element = element("div", {}, this.slot, this.form, this.status);
  }

  stop() {
    this.#open?.abort();
  }

  async draw() {
    this.stop();
    const open = new AbortController();
    this.#open = open;
    const question = { ...this.question };
    for (const input of this.form.querySelectorAll("input")) {
      question[input.name] = input.type === "checkbox" ? input.checked : input.value;
    }
    Object.assign(this.status, { className: "note", textContent: "Drawing…" });
    const { pictures, error } = await ask(question, open.signal);
    if (this.#open !== open) {
      return;
    }
    Object.assign(this.status, { className: "error", textContent: error ?? "" });
    if (pictures) {
      this.slot.replaceChildren(new Figure(pictures[0], question.game).element);
      layOutViewers(this.slot);
    }
  }
}
