// Making elements. Children that are strings stay text.

/** @typedef {Node | string | null | undefined | false} Child A child that is false is left out. */

/** @param {string} id */
export function byId(id) {
  return document.getElementById(id);
}

/**
 * @param {string} tag
 * @param {object} properties These are assigned to the element.
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children.filter(Boolean));
  return made;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...Child} children
 * @returns {SVGElement}
 */
export function svgElement(tag, attributes = {}, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    made.setAttribute(name, value);
  }
  made.append(...children.filter(Boolean));
  return made;
}

/**
 * The element for the text of one of the server's pictures.
 * @param {string} svg
 * @returns {SVGSVGElement}
 */
export function drawing(svg) {
  const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
  return document.adoptNode(parsed.documentElement);
}

/** @param {string} text A game, or some other input. */
export function code(text) {
  return element("code", {}, text);
}

/** @param {...Child} children A remark in small print. */
export function note(...children) {
  return element("p", { className: "note" }, ...children);
}

/**
 * The heading of an answer. It takes the focus when the element that had it is gone.
 * @param {...Child} children
 */
export function heading(...children) {
  return element("h2", { className: "anchor", tabIndex: -1 }, ...children);
}
