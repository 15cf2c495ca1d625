// The editor of a sum of positions. It keeps its own state, so a user may pass through boards that
// are not legal. The server says what is wrong with those when the page asks about them.

import { element } from "../dom.js";
import { ask } from "../server.js";
import { expression } from "./expression.js";
import { keepingFocus } from "./focus.js";
import { keepPlaces } from "./graph_layout.js";
import { partEditor } from "./part.js";

/** @import { Part } from "./types.js" */

/** This many of the sums that were shown are kept for the browser's Back button. */
const MOST_REMEMBERED = 200;
/** The server describes no longer sum. */
const MOST_PARTS = 64;

class Editor {
  element = element("div", { className: "editor" });
  /** @type {Part[]} */
  parts = [];
  /** The game that the parts stand for, as the page has it. */
  text = null;
  /** The same game as the editor would write it. */
  written = null;
  /** @type {Map<string, Part[]>} */
  remembered = new Map();
  /** @type {{editors: Part[], first: Part | null} | null} */
  rulesets = null;
  /** Counts edits and requests, so that a late answer does not undo a newer one. */
  version = 0;

  /** @param {(text: string) => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /**
   * Shows the game, or else starts a board of its own.
   * @param {string} text
   */
  async open(text) {
    if ((await this.follow(text)) || !this.rulesets) return;
    this.parts = [structuredClone(this.rulesets.first ?? this.rulesets.editors[0])];
    this.written = null;
    this.draw();
    this.changed();
  }

  /**
   * Shows the game, and says whether it can be edited.
   * @param {string} text
   * @returns {Promise<boolean>}
   */
  async follow(text) {
    const version = ++this.version;
    if (text === this.text) return true;
    const [parts, rulesets] = await Promise.all([this.partsOf(text), this.listRulesets()]);
    if (version !== this.version) return true;
    if (rulesets.error) {
      this.text = null;
      this.element.replaceChildren(element("p", { className: "error" }, rulesets.error));
      return false;
    }
    if (!parts) return false;
    this.parts = parts;
    this.remember(text);
    this.draw();
    return true;
  }

  async listRulesets() {
    const answer = this.rulesets ?? (await ask({ ask: "rulesets" }));
    if (!answer.error) this.rulesets = answer;
    return answer;
  }

  /**
   * @param {string} text
   * @returns {Promise<Part[] | undefined>}
   */
  async partsOf(text) {
    if (this.remembered.has(text)) return structuredClone(this.remembered.get(text));
    const parts = (await ask({ ask: "editable", game: text })).editable?.parts;
    parts?.forEach((part, place) => {
      const old = this.parts[place];
      if (old?.name !== part.name) return;
      part.tool = old.tool;
      if (part.kit.kind === "graph") keepPlaces(part.board, old.board);
    });
    return parts;
  }

  /** @param {string} text */
  remember(text) {
    this.text = text;
    this.written = expression(this.parts);
    this.remembered.delete(text);
    this.remembered.set(text, structuredClone(this.parts));
    if (this.remembered.size > MOST_REMEMBERED) {
      this.remembered.delete(this.remembered.keys().next().value);
    }
  }

  /** Tells the page of an edit, unless that left the game as it was. */
  changed() {
    const written = expression(this.parts);
    if (written === this.written) {
      this.remember(this.text);
      return;
    }
    this.version++;
    this.remember(written);
    this.onChange(written);
  }

  /** The new part is a copy of the last. */
  addPart() {
    this.parts.push(structuredClone(this.parts.at(-1)));
    this.partsChanged(this.parts.length - 1);
  }

  /** @param {number} place */
  removePart(place) {
    this.parts.splice(place, 1);
    this.partsChanged(Math.min(place, this.parts.length - 1));
  }

  /** @param {number} place The part that gets the focus. */
  partsChanged(place) {
    this.draw();
    this.element.querySelectorAll("select")[place].focus();
    this.changed();
  }

  draw() {
    const isSum = this.parts.length > 1;
    const parts = this.parts.map((part, place) =>
      partEditor(part, this.rulesets.editors, {
        place,
        isSum,
        name: (text) => (isSum ? `${text}, in part ${place + 1}` : text),
        changed: () => this.changed(),
        remove: () => this.removePart(place),
      }),
    );
    const add = element("button", { type: "button" }, "Add a part to the sum");
    add.disabled = this.parts.length >= MOST_PARTS;
    add.onclick = () => this.addPart();
    const sum = element("div", { className: "parts" }, ...parts);
    keepingFocus(this.element, () => this.element.replaceChildren(sum, add));
  }
}

/**
 * @param {{onChange: (text: string) => void}} listeners `onChange` is given the expression of the
 *   position after each edit.
 * @returns {{
 *   element: HTMLElement,
 *   open: (text: string) => Promise<void>,
 *   follow: (text: string) => Promise<boolean>,
 * }}
 */
export function createEditor({ onChange }) {
  const editor = new Editor(onChange);
  return {
    element: editor.element,
    open: (text) => editor.open(text),
    follow: (text) => editor.follow(text),
  };
}
