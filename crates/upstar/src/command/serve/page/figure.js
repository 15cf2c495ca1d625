// A picture with its title, its key, and the tools that zoom and save it.

import { element } from "./dom.js";
import { download, fileName } from "./download.js";
import { render } from "./server.js";
import { NOTCH, Viewer } from "./viewer.js";

/**
 * @typedef {object} Picture
 * @property {string} key What kind of picture it is, such as `graph`.
 * @property {string} heading
 * @property {string | null} cut What was left out so that it can be read.
 * @property {string[]} legend What its marks mean.
 * @property {string} svg
 * @property {string[]} formats
 * @property {object} packed What the server needs to write it in another format.
 */

export class Figure {
  /**
   * @param {Picture} picture
   * @param {string} subject The text of the game, after which its files are named.
   * @param {string} [title]
   */
  constructor(picture, subject, title = titled(picture.heading)) {
    this.viewer = new Viewer(picture.svg, title);
    this.element = element(
      "figure",
      {},
      element("figcaption", {}, title),
      this.viewer.element,
      element(
        "div",
        { className: "tools" },
        ...zoomButtons(this.viewer, title),
        ...saving(picture, subject, title),
      ),
      element("p", { className: "key" }, picture.legend.join(" ")),
    );
    this.element.dataset.kind = picture.key;
  }

  /**
   * Marks one step of an alignment, or one term of a plot.
   * @param {number} number It counts from 0. No mark has -1.
   * @param {boolean} fadesLater Whether the later steps are to be faint.
   * @returns {SVGElement[]} Its marks.
   */
  highlight(number, fadesLater) {
    const { svg } = this.viewer;
    for (const halo of svg.querySelectorAll(".halo")) {
      halo.remove();
    }
    const current = [];
    for (const mark of svg.querySelectorAll("[data-edit]")) {
      const own = Number(mark.dataset.edit);
      mark.classList.toggle("current", own === number);
      mark.classList.toggle("later", fadesLater && own > number);
      if (own === number) {
        current.push(mark);
      }
    }
    for (const line of current.filter((mark) => mark.hasAttribute("stroke"))) {
      const halo = line.cloneNode();
      halo.removeAttribute("data-edit");
      halo.setAttribute("class", "halo");
      line.before(halo);
    }
    return current;
  }
}

/**
 * A title starts with a capital, unless it starts with a name such as `wd`.
 * @param {string} title
 */
function titled(title) {
  return title.replace(/^(the|an?) /, (article) => article[0].toUpperCase() + article.slice(1));
}

/**
 * Tab passes these by, since the picture's own keys do the same.
 * @param {Viewer} viewer
 * @param {string} title
 */
function zoomButtons(viewer, title) {
  const button = (text, name, onclick) =>
    element("button", { tabIndex: -1, ariaLabel: `${name}: ${title}`, onclick }, text);
  return [
    button("+", "Zoom in", () => viewer.zoom(NOTCH)),
    button("−", "Zoom out", () => viewer.zoom(1 / NOTCH)),
    button("Fit", "Fit", () => viewer.fit()),
  ];
}

/**
 * The buttons that save the picture as it is shown, and the line that says how that went.
 * @param {Picture} picture
 * @param {string} subject
 * @param {string} title
 */
function saving(picture, subject, title) {
  const status = element("span", { role: "status" });
  const save = async (format) => {
    const name = fileName(subject, picture.key, format);
    status.textContent = `Saving ${name}…`;
    const { file, warning, error } = await render(picture.packed, format);
    if (error) {
      status.textContent = `It was not saved: ${error}`;
    } else {
      download(Uint8Array.from(file), name);
      status.textContent = `Saved ${name}.` + (warning ? ` Warning: ${warning}.` : "");
    }
  };
  const button = (format) => {
    const ariaLabel = `Save as ${format}: ${title}`;
    return element("button", { ariaLabel, onclick: () => save(format) }, format);
  };
  const summary = element("summary", { ariaLabel: `Save: ${title}` }, "Save");
  return [element("details", {}, summary, ...picture.formats.map(button)), status];
}
