// The form of a view: what is typed in it, and the errors that belong to its fields.

import { byId, element } from "./dom.js";

export class Form {
  /** What the fields held when the question was asked. */
  #asked = {};

  /**
   * @param {HTMLElement} section
   * @param {string[]} names The ids of the fields, which are their names in the address too.
   * @param {(typed: Record<string, string>) => void} submit
   */
  constructor(section, names, submit) {
    this.element = section.querySelector("form");
    this.answer = section.querySelector(".answer");
    this.fields = names.map(byId);
    this.problem = errorLine(`${section.id}-error`);
    const hint = "Press Enter for the answer to what is typed.";
    this.unasked = element("p", { className: "unasked", hidden: true }, hint);
    const errors = element("div", { className: "errors" }, this.problem, this.unasked);
    this.element.append(errors);

    for (const field of this.fields) {
      const error = errorLine(`${field.id}-error`);
      field.setAttribute("aria-describedby", error.id);
      if (field.tagName === "TEXTAREA") {
        field.after(error);
        actAsLine(field);
      } else {
        errors.prepend(error);
      }
      field.addEventListener("input", () => this.#compare());
      // A choice is asked at once, where text waits for Enter.
      if (field.matches("select, [type=number]")) {
        field.onchange = () => this.element.requestSubmit();
      }
    }
    this.element.onsubmit = (event) => {
      event.preventDefault();
      submit(this.#typed());
    };
  }

  #typed() {
    return Object.fromEntries(this.fields.map((field) => [field.id, field.value]));
  }

  /** An answer fades as soon as the form no longer holds its question. */
  #compare() {
    const differs = JSON.stringify(this.#typed()) !== JSON.stringify(this.#asked);
    this.unasked.hidden = !differs;
    this.answer.classList.toggle("outdated", differs);
  }

  /** @param {Record<string, string>} state */
  fill(state) {
    for (const field of this.fields) {
      if (field.value !== state[field.id]) {
        field.value = state[field.id];
      }
      if (field.tagName === "TEXTAREA") {
        grow(field);
      }
    }
    this.#asked = this.#typed();
    this.#compare();
  }

  /**
   * Shows an error under the field at fault, or else under the form. Without one it clears them.
   * @param {{ error?: string, field?: string }} answer
   * @returns {HTMLElement} The line that has the error.
   */
  complain({ error = "", field }) {
    let line = this.problem;
    this.problem.textContent = "";
    for (const input of this.fields) {
      const own = byId(`${input.id}-error`);
      own.textContent = "";
      input.ariaInvalid = String(Boolean(error) && input.id === field);
      if (input.id === field) {
        line = own;
      }
    }
    line.textContent = error;
    return line;
  }
}

/** @param {string} id */
function errorLine(id) {
  return element("pre", { id, className: "error", role: "alert" });
}

/**
 * Makes a text area submit on Enter as a line of input does, while long text wraps in it.
 * @param {HTMLTextAreaElement} area
 */
function actAsLine(area) {
  Object.assign(area, { rows: 1, spellcheck: false, autocomplete: "off", enterKeyHint: "go" });
  area.setAttribute("autocapitalize", "off");
  area.setAttribute("autocorrect", "off");
  area.onkeydown = (event) => {
    if (event.key === "Enter" && !event.shiftKey && !event.isComposing) {
      event.preventDefault();
      area.form.requestSubmit();
    }
  };
  area.addEventListener("input", () => grow(area));
  addEventListener("resize", () => area.offsetParent && grow(area));
}

/** @param {HTMLTextAreaElement} area */
function grow(area) {
  area.style.height = "auto";
  area.style.height = `${area.scrollHeight + area.offsetHeight - area.clientHeight}px`;
}
