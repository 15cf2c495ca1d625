// A box in which a picture fits at first, and can then be zoomed and panned.

import { drawing, element } from "./dom.js";

// A scale is in pixels for each point of the picture, whose letters have 10 points.
const LARGEST_FIT = 1.7;
const READABLE = 1.15;
const LARGEST = 8;
/** One press or one notch of the wheel changes the scale by this factor. */
export const NOTCH = 1.4;
const LEAST_HEIGHT = 90;
const MOST_HEIGHT = 560;
/** The box takes at most this part of the window's height, so that its controls stay in view. */
const SHARE_OF_WINDOW = 0.55;

export class Viewer {
  /** The scale that the user chose, or null while the picture is fitted to the box. */
  #chosen = null;
  #scale = 1;

  /**
   * @param {string} svg
   * @param {string} title
   */
  constructor(svg, title) {
    this.svg = drawing(svg);
    this.size = this.svg.viewBox.baseVal;
    const ariaLabel = `${title}. The keys + and − zoom, 0 fits, and the arrows pan`;
    const properties = { className: "viewer", tabIndex: 0, role: "group", ariaLabel };
    this.element = element("div", properties, this.svg);
    this.#listenToKeys();
    this.#listenToMouse();
    this.#listenToFingers();

    // The height follows from the width, which is known only once the box is in the page.
    let width = 0;
    new ResizeObserver(() => {
      if (this.element.offsetWidth !== width) {
        width = this.element.offsetWidth;
        requestAnimationFrame(() => this.layOut());
      }
    }).observe(this.element);
    this.svg.style.width = this.svg.style.height = "0";
    this.element.addEventListener("placed", () => this.layOut());
  }

  /** The scale at which all of the picture shows. */
  get #fitting() {
    const { width, height } = this.size;
    return Math.min(LARGEST_FIT, this.element.offsetWidth / width, mostHeight() / height);
  }

  layOut() {
    const { width, height } = this.size;
    this.#scale = this.#chosen ?? this.#fitting;
    // A picture that is too small to read when it fits will be zoomed, and needs room for that.
    const wanted = height * Math.max(this.#fitting, READABLE);
    this.element.style.height = `${Math.max(LEAST_HEIGHT, Math.min(wanted, mostHeight()))}px`;
    this.element.classList.toggle("fitted", this.#chosen === null);
    this.svg.style.width = `${width * this.#scale}px`;
    this.svg.style.height = `${height * this.#scale}px`;
  }

  fit() {
    this.#chosen = null;
    this.layOut();
  }

  /**
   * Changes the scale by a factor, and keeps a point of the window where it is.
   * @param {number} factor
   * @param {{ x: number, y: number }} [fixed] It is the middle of the box if it is left out.
   */
  zoom(factor, fixed = middle(this.element.getBoundingClientRect())) {
    const before = this.svg.getBoundingClientRect();
    const scale = Math.min(this.#scale * factor, LARGEST);
    this.#chosen = scale > this.#fitting * 1.001 ? scale : null;
    this.layOut();
    const after = this.svg.getBoundingClientRect();
    const grown = after.width / before.width;
    this.element.scrollBy(
      after.x + (fixed.x - before.x) * grown - fixed.x,
      after.y + (fixed.y - before.y) * grown - fixed.y,
    );
  }

  /**
   * Brings marks to the middle of the box, at a scale at which they can be read. Their text comes
   * first, since a long edge may not fit.
   * @param {SVGElement[]} marks
   */
  reveal(marks) {
    if (marks.length === 0) {
      return;
    }
    this.layOut();
    if (this.#scale < READABLE * 0.85) {
      this.zoom(READABLE / this.#scale);
    }
    const chief = marks.find((mark) => mark.tagName === "text") ?? marks[0];
    const target = middle(chief.getBoundingClientRect());
    const centre = middle(this.element.getBoundingClientRect());
    this.element.scrollBy(target.x - centre.x, target.y - centre.y);
  }

  #listenToKeys() {
    const actions = {
      "+": () => this.zoom(NOTCH),
      "=": () => this.zoom(NOTCH),
      "-": () => this.zoom(1 / NOTCH),
      0: () => this.fit(),
    };
    this.element.onkeydown = (event) => {
      if (!event.ctrlKey && !event.metaKey && Object.hasOwn(actions, event.key)) {
        event.preventDefault();
        actions[event.key]();
      }
    };
  }

  /** Dragging pans. A double click zooms, and so does the wheel with Ctrl or a pinch on a pad. */
  #listenToMouse() {
    let last = null;
    this.svg.onpointerdown = (event) => {
      if (event.pointerType === "mouse" && event.button === 0) {
        last = event;
      }
    };
    this.element.onpointermove = (event) => {
      if (last && event.buttons === 1) {
        this.element.scrollBy(last.x - event.x, last.y - event.y);
        last = event;
      } else {
        last = null;
      }
    };
    this.element.ondblclick = (event) => this.zoom(NOTCH * NOTCH, event);
    const turn = (event) => {
      if (event.ctrlKey || event.metaKey) {
        event.preventDefault();
        this.zoom(NOTCH ** Math.max(-1, Math.min(1, -event.deltaY / 50)), event);
      }
    };
    this.element.addEventListener("wheel", turn, { passive: false });
  }

  /** Two fingers zoom. The browser itself pans for one. */
  #listenToFingers() {
    let lastSpan = 0;
    const pinch = (event) => {
      if (event.touches.length !== 2) {
        return;
      }
      event.preventDefault();
      const [a, b] = event.touches;
      const span = Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);
      if (event.type === "touchmove" && lastSpan > 0) {
        const between = { x: (a.clientX + b.clientX) / 2, y: (a.clientY + b.clientY) / 2 };
        this.zoom(span / lastSpan, between);
      }
      lastSpan = span;
    };
    this.element.addEventListener("touchstart", pinch, { passive: false });
    this.element.addEventListener("touchmove", pinch, { passive: false });
  }
}

/**
 * Gives the viewers in a part of the page their sizes at once, so that nothing moves later.
 * @param {HTMLElement} part
 */
export function layOutViewers(part) {
  for (const viewer of part.querySelectorAll(".viewer")) {
    viewer.dispatchEvent(new Event("placed"));
  }
}

function mostHeight() {
  return Math.min(MOST_HEIGHT, innerHeight * SHARE_OF_WINDOW);
}

/** @param {DOMRect} rectangle */
function middle({ x, y, width, height }) {
  return { x: x + width / 2, y: y + height / 2 };
}
