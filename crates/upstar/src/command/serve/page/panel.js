// A view in its section of the page. It asks the question that the state holds, and shows only
// what answers that question: after an error nothing of an earlier answer is left.

import { go, state } from "./address.js";
import { byId } from "./dom.js";
import { Form } from "./form.js";
import { follow } from "./server.js";
import { layOutViewers } from "./viewer.js";

/**
 * What a view makes of an answer.
 * @typedef {object} Shown
 * @property {(Node | false | null)[]} nodes
 * @property {(state: import("./address.js").State) => void} [update] It is called once the nodes
 *   are in the page, and after each change of the state that leaves the question as it is.
 * @property {() => void} [pause] It is called when the nodes are hidden or outdated.
 */

/**
 * @typedef {object} View
 * @property {string[]} fields
 * @property {Record<string, string>} [fresh] What a new question from the form resets in the state.
 * @property {(state: object) => object} question
 * @property {(answer: any, state: object) => Shown} show
 * @property {(progress: any[], state: object, isStopped: boolean) => Shown} [preview] It shows
 *   what was found on the way, while there is no answer.
 * @property {(state: object) => void} [onQuestion] It is told of each new question.
 */

/** An answer that comes sooner than this is not announced, so that quick ones do not flicker. */
const PATIENCE_MILLISECONDS = 150;

export class Panel {
  /** The text of the question that is open or answered. */
  #question = null;
  /** @type {AbortController | null} */
  #open = null;
  /** @type {Shown | null} */
  #shown = null;
  /** Whether the focus was in the answer when that was outdated. */
  #hadFocus = false;

  /**
   * @param {string} name
   * @param {View} view
   */
  constructor(name, view) {
    this.view = view;
    this.section = byId(`view-${name}`);
    this.box = this.section.querySelector(".answer");
    const submit = (typed) => {
      const isNew = Object.entries(typed).some(([name, text]) => text !== state()[name]);
      go({ ...typed, ...(isNew && view.fresh) }, { again: true });
    };
    this.form = new Form(this.section, view.fields, submit);
  }

  hide() {
    this.section.hidden = true;
    this.#shown?.pause?.();
    if (this.#open) {
      this.#forget();
      this.#question = null;
    }
  }

  /** @param {boolean} again Whether to ask even a question that has been asked. */
  show(again) {
    this.section.hidden = false;
    const question = this.view.question(state());
    if (again || JSON.stringify(question) !== this.#question) {
      this.#ask(question);
    } else if (!this.box.inert) {
      this.#shown?.update?.(state());
    }
  }

  cancel() {
    this.#open?.abort();
  }

  /** Puts the focus at the start of the answer, or in the form if there is none. */
  focus(preventScroll = false) {
    const anchor = this.box.inert ? null : this.box.querySelector(".anchor");
    (anchor ?? this.form.fields[0]).focus({ preventScroll });
  }

  #forget() {
    this.#open?.abort();
    this.#open = null;
    byId("busy").hidden = true;
  }

  /** @param {object} question */
  async #ask(question) {
    this.#forget();
    const open = new AbortController();
    this.#open = open;
    this.#question = JSON.stringify(question);
    this.form.fill(state());
    this.form.complain({});
    this.#shown?.pause?.();
    this.#hadFocus ||= this.box.contains(document.activeElement);
    this.box.inert = true;
    this.view.onQuestion?.(state());
    setTimeout(() => {
      if (this.#open === open) {
        byId("busy").hidden = false;
      }
    }, PATIENCE_MILLISECONDS);

    const progress = [];
    const answer = await follow(question, open.signal, (found) => {
      progress.push(found);
      if (this.#open === open) {
        this.#put(this.view.preview(progress, state(), false));
      }
    });
    if (this.#open !== open) {
      return;
    }
    this.#hadFocus ||= byId("busy").contains(document.activeElement);
    this.#forget();
    if (answer.error) {
      this.#put(progress.length ? this.view.preview(progress, state(), true) : { nodes: [] });
      this.form.complain(answer).scrollIntoView({ block: "nearest" });
    } else {
      this.#put(this.view.show(answer, state()));
    }
  }

  /** @param {Shown} shown */
  #put(shown) {
    const focused = document.activeElement;
    const isElsewhere = focused !== document.body && !this.box.contains(focused);
    const wantsFocus = this.#hadFocus || this.box.contains(focused);
    this.#hadFocus = false;
    this.#shown?.pause?.();
    this.#shown = shown;
    this.box.inert = false;
    this.box.replaceChildren(...shown.nodes.filter(Boolean));
    layOutViewers(this.box);
    shown.update?.(state());
    // The user may have gone on to type meanwhile.
    if (wantsFocus && !(isElsewhere && focused.checkVisibility())) {
      this.focus(true);
    }
  }

  /** The element that had the focus is hidden, so the focus is to follow into this panel. */
  adoptFocus() {
    this.#hadFocus = Boolean(this.#open);
    if (!this.#open) {
      this.focus(true);
    }
  }
}
