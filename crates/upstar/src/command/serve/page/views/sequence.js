// The view of a sequence: its verdict, a term beside the limit, and the table of all the terms.

import { addressOf, wholeNumber } from "../address.js";
import { code, element, heading, note } from "../dom.js";
import { download, fileName } from "../download.js";
import { Figure } from "../figure.js";
import { Slider, Table } from "../stepping.js";
import { layOutViewers } from "../viewer.js";

/**
 * @typedef {object} Term
 * @property {string} value Its text, cut short if it is long.
 * @property {string | null} game The input that gives its graph, unless that is very long.
 * @property {number} vertices
 * @property {string | null} step The distance from the term before.
 * @property {import("../figure.js").Picture} picture
 */

/** A longer text stands in the line above the pictures, and not in a title too. */
const LONGEST_IN_TITLE = 20;

/** @type {import("../panel.js").View} */
export const sequence = {
  fields: ["term", "next", "count", "measure"],

  question({ term, next, count, measure }) {
    return { ask: "sequence", term, next, count: wholeNumber(count, 2, 24), measure };
  },

  /** @param {Term[]} terms */
  preview(terms, state, isStopped) {
    const count = `${terms.length} of ${wholeNumber(state.count, 2, 24)} terms are measured`;
    const status = isStopped ? `${count}, and there is no verdict` : `${count}…`;
    const columns = [table(terms, state.measure).element, termFigure(terms, terms.length, state)];
    return { nodes: [heading(status), element("div", { className: "beside" }, ...columns)] };
  },

  show(answer, state) {
    const { terms } = answer;
    const figures = new Map(answer.pictures.map((picture) => [picture.key, picture]));
    const figure = (key, title) =>
      figures.has(key) && new Figure(figures.get(key), name(state), title);
    const limit = figure("limit", titleWith("The limit", answer.graph ?? ""));
    const plot = figure("distances");
    const said = element("p", { id: "nth" });
    const slot = element("div");
    const pair = element("div", { id: "term-and-limit", className: "major" }, slot, limit.element);

    const choose = (n) => {
      said.replaceChildren(...termLine(answer, n));
      slot.replaceChildren(termFigure(terms, n, state));
      layOutViewers(slot);
      rows.highlight(n - 1);
      plot.highlight(n - 1, false);
    };
    const slider = new Slider({ name: "n", label: "Term", min: 1, max: terms.length, choose });
    const rows = table(terms, state.measure, answer.to_limit, (place) => slider.move(place + 1));
    return {
      nodes: [
        ...verdict(answer, state),
        slider.element,
        said,
        element("div", { className: "beside" }, pair, plot.element),
        rows.element,
      ],
      update: ({ n }) => slider.set(wholeNumber(n, 1, terms.length)),
      pause: () => slider.pause(),
    };
  },
};

/** @param {import("../address.js").State} state The files of the sequence are named after this. */
function name({ term, next }) {
  return next.trim() ? `${term} then ${next}` : term;
}

/**
 * @param {string} title
 * @param {string} text
 */
function titleWith(title, text) {
  return text.length > LONGEST_IN_TITLE ? title : `${title}: ${text}`;
}

/**
 * @param {string} text
 * @param {import("../address.js").State} state
 */
function link(text, state) {
  return element("a", { href: addressOf(state) }, text);
}

/** The verdict in a line, and then all that the command says. */
function verdict({ verdict, graph, limit, proved, certificate, report, stopped }, state) {
  const towards = graph && (verdict === "converging" ? ", towards " : ", yet the terms tend to ");
  const equals = graph && graph !== limit ? [", which equals ", code(limit)] : [];
  let basis = "This is evidence, not proof.";
  if (proved) {
    basis = "This is proved for all n.";
  } else if (certificate) {
    basis = "Only a part of this is proved.";
  } else if (verdict === "undecided") {
    basis = "Nothing is proved.";
  }
  const title = heading(
    `Verdict: ${verdict}`,
    towards,
    graph && code(graph),
    ...equals,
    `. ${basis}`,
  );
  title.id = "verdict";
  const save = () => download(certificate + "\n", fileName(name(state), "certificate", "json"));
  const lines = report.split("\n").map((line) => element("p", {}, line));
  return [
    title,
    stopped && element("pre", { className: "error" }, stopped),
    element("div", { id: "report" }, ...lines),
    element(
      "div",
      { className: "row" },
      certificate && element("button", { onclick: save }, "Save the certificate"),
      graph &&
        note(link("Open the limit as a game", { ...state, view: "game", game: graph, turn: "" })),
    ),
  ];
}

/**
 * Term n, with its distance to the limit.
 * @param {{ terms: Term[], graph: string | null, to_limit: object | null }} answer
 * @param {number} n
 */
function termLine({ terms, graph, to_limit }, n) {
  const { value, game } = terms[n - 1];
  const line = [`Term ${n} is `, code(value), "."];
  const distance = to_limit?.distances[n - 1];
  if (distance) {
    line.push(` Its distance to the limit is ${distance}. `);
  }
  if (distance && game) {
    const pair = { view: "compare", g: game, h: graph, metric: to_limit.metric };
    line.push(link("Align the two", pair), ".");
  }
  if (game) {
    line.push(" ", link("Open it as a game", { view: "game", game }), ".");
  }
  return line;
}

/**
 * @param {Term[]} terms
 * @param {number} n
 * @param {import("../address.js").State} state
 */
function termFigure(terms, n, state) {
  const { picture, value } = terms[n - 1];
  return new Figure(picture, name(state), titleWith(`Term ${n}`, value)).element;
}

/**
 * @param {Term[]} terms
 * @param {string} measure
 * @param {{ metric: string, distances: string[] } | null} [toLimit]
 * @param {(place: number) => void} [choose]
 */
function table(terms, measure, toLimit, choose) {
  const toLimitHeading = toLimit ? [`${toLimit.metric} to the limit`] : [];
  const headings = ["n", `${measure} to the one before`, ...toLimitHeading, "Vertices", "Term"];
  const rows = terms.map(({ value, vertices, step }, place) => {
    const distances = toLimit ? [step, toLimit.distances[place]] : [step];
    return [String(place + 1), ...distances, String(vertices), code(value)];
  });
  const made = new Table(headings, rows, headings.length - 1, choose);
  made.element.id = "terms";
  return made;
}
