// The view of two games: their distance, and the edits that turn one into the other.

import { wholeNumber } from "../address.js";
import { code, element, heading, note } from "../dom.js";
import { Figure } from "../figure.js";
import { Slider, Table } from "../stepping.js";

/** @typedef {{ text: string, cost: string, total: string }} Step */

const LONGEST_NAME = 60;

/** @type {import("../panel.js").View} */
export const compare = {
  fields: ["g", "h", "metric", "gap", "at_most", "seconds", "edits"],
  fresh: { step: "0" },

  question({ g, h, metric, gap, at_most, seconds, edits }) {
    return { ask: "compare", g, h, metric, gap, at_most, seconds, edits };
  },

  preview(progress, state, isStopped) {
    const lead = isStopped ? "Bounds when the search was stopped" : "Bounds so far";
    const bounds = `${lead}: ${progress.at(-1)}`;
    return { nodes: [title(state), element("p", { id: "bounds", className: "result" }, bounds)] };
  },

  show(answer, state) {
    const decision = answer.answer && `At most ${answer.at_most}: ${answer.answer}`;
    const nodes = [
      title(state),
      decision && element("p", { id: "decision", className: "result" }, decision),
      element("p", { id: "distance", className: "result" }, answer.distance),
      answer.advice && note(answer.advice),
      answer.note && note(`There is no picture: ${answer.note}.`),
    ];
    const [picture] = answer.pictures;
    if (!picture) {
      return { nodes };
    }
    const figure = new Figure(picture, `${state.g} to ${state.h}`);
    if (answer.steps.length === 0) {
      return { nodes: [...nodes, figure.element] };
    }
    const { slider, parts } = stepper(answer.steps, answer.exact, figure);
    return {
      nodes: [...nodes, ...parts],
      update: ({ step }) => slider.set(wholeNumber(step, 0, answer.steps.length)),
      pause: () => slider.pause(),
    };
  },
};

/** @param {import("../address.js").State} state */
function title({ g, h, metric }) {
  const named = (text, letter) => (text.length > LONGEST_NAME ? letter : code(text));
  return heading(`${metric} from `, named(g, "G"), " to ", named(h, "H"));
}

/**
 * A slider through the steps, which marks each in the picture and in a table. At 0 it shows all.
 * @param {Step[]} steps
 * @param {boolean} isExact Whether the steps add up to the distance, and not to a bound on it.
 * @param {Figure} figure
 */
function stepper(steps, isExact, figure) {
  const count = steps.length;
  const whole = `${steps.at(-1).total}, ${isExact ? "the distance" : "the upper bound"}`;
  const said = element("output", { id: "edit" });
  const choose = (number) => {
    const marks = figure.highlight(number - 1, number > 0);
    table.highlight(number - 1);
    if (number === 0) {
      const costs = count === 1 ? "The one step costs" : `The ${count} steps add up to`;
      said.textContent = `${costs} ${whole}.`;
      figure.viewer.fit();
    } else {
      const { text, total } = steps[number - 1];
      const sum = number === count ? `Total: ${whole}.` : `Total so far: ${total}.`;
      said.textContent = `${number} of ${count}: ${text} ${sum}`;
      figure.viewer.reveal(marks);
    }
  };
  const slider = new Slider({ name: "step", label: "Step", min: 0, max: count, choose });
  const rows = steps.map(({ text, cost, total }, place) => [String(place + 1), text, cost, total]);
  const table = new Table(["Step", "Edit", "Cost", "Total"], rows, 1, (place) => {
    slider.move(place + 1);
    figure.element.scrollIntoView({ block: "nearest" });
  });
  table.element.id = "steps";
  figure.element.classList.add("major");
  const beside = element("div", { className: "beside" }, figure.element, table.element);
  return { slider, parts: [slider.element, said, beside] };
}
