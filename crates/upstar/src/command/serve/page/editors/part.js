// One term of the sum: its ruleset, its parameters, its sign and its board.

import { element } from "../dom.js";
import { ask } from "../server.js";
import { controlRow } from "./controls.js";
import { dotsEditor } from "./dots.js";
import { rulesetText } from "./expression.js";
import { keepingFocus } from "./focus.js";
import { graphEditor } from "./graph.js";
import { gridEditor } from "./grid.js";
import { numbersEditor } from "./numbers.js";

/**
 * @import { Host, Part } from "./types.js"
 * @typedef {Host & {place: number, isSum: boolean, remove: () => void}} SumHost
 */

/** For each kind of kit, what makes the elements of its editor. */
const EDITORS = {
  grid: gridEditor,
  dots: dotsEditor,
  numbers: numbersEditor,
  graph: graphEditor,
  text: textEditor,
};

/**
 * @param {Part} part
 * @param {Part[]} examples One of each ruleset.
 * @param {SumHost} host
 * @returns {HTMLElement}
 */
export function partEditor(part, examples, host) {
  const details = element("div", { className: "part-body" }, ...partDetails(part, host));
  // The menu outlives a choice, so that a name can be typed into it.
  const menu = rulesetMenu(part, examples, host, (example) => {
    Object.assign(part, structuredClone(example), { negated: part.negated, tool: undefined });
    details.replaceChildren(...partDetails(part, host));
    host.changed();
  });
  const heading = controlRow(menu, negateBox(part, host));
  const box = element("div", { className: "part" }, heading, details);
  if (host.isSum) {
    const title = `Part ${host.place + 1}`;
    const remove = element("button", { type: "button" }, `Remove part ${host.place + 1}`);
    remove.onclick = host.remove;
    box.prepend(controlRow(element("strong", {}, title), remove));
    Object.assign(box, { role: "group", ariaLabel: title });
  }
  return box;
}

/**
 * The rules, the parameters and the board.
 * @param {Part} part
 * @param {Host} host
 * @returns {HTMLElement[]}
 */
function partDetails(part, host) {
  const body = element("div", { className: "part-body" });
  const drawBody = () => body.replaceChildren(...EDITORS[part.kit.kind](part, host));
  drawBody();

  // A parameter may change what the positions are made of, as when a graph gets weights.
  const parametersChanged = async () => {
    const ruleset = rulesetText(part);
    const { kit } = await ask({ ask: "editable", game: ruleset });
    if (ruleset !== rulesetText(part)) return;
    if (kit && JSON.stringify(kit) !== JSON.stringify(part.kit)) {
      part.kit = kit;
      keepingFocus(body, drawBody);
    }
    host.changed();
  };
  const fields = part.parameters.map((field) => parameterField(field, host, parametersChanged));
  return [rulesParagraph(part.rules), controlRow(...fields), body];
}

/**
 * A user's ruleset with arguments is listed only while it is in use.
 * @param {Part} part
 * @param {Part[]} examples
 * @param {SumHost} host
 * @param {(example: Part) => void} onChoose
 * @returns {HTMLElement}
 */
function rulesetMenu(part, examples, host, onChoose) {
  const isListed = examples.some(({ name }) => name === part.name);
  const listed = isListed ? examples : [structuredClone(part), ...examples];
  const option = ({ name }) => element("option", { value: name }, name || "Any game");
  const menu = element("select", { ariaLabel: host.name("Ruleset") });
  for (const label of new Set(listed.map(({ group }) => group))) {
    const members = listed.filter(({ group }) => group === label);
    members.sort((a, b) => a.name.localeCompare(b.name));
    menu.append(element("optgroup", { label }, ...members.map(option)));
  }
  if (host.place === 0) menu.id = "ruleset";
  menu.value = part.name;
  menu.onchange = () => onChoose(listed.find(({ name }) => name === menu.value));
  return element("label", {}, "Ruleset", menu);
}

/**
 * @param {Part} part
 * @param {Host} host
 * @returns {HTMLElement}
 */
function negateBox(part, host) {
  const box = checkbox(host.name("Negate"), part.negated, (isChecked) => {
    part.negated = isChecked;
    host.changed();
  });
  return element("label", { title: "Left and Right change places in this part" }, box, "Negate");
}

/**
 * @param {string} name
 * @param {boolean} checked
 * @param {(isChecked: boolean) => void} onChange
 * @returns {HTMLElement}
 */
function checkbox(name, checked, onChange) {
  const box = element("input", { type: "checkbox", checked, ariaLabel: name });
  box.onchange = () => onChange(box.checked);
  return box;
}

/**
 * A field for a text in Upstar's language.
 * @param {string} name
 * @param {string} value
 * @param {(text: string) => void} onChange
 * @returns {HTMLInputElement}
 */
function codeField(name, value, onChange) {
  const input = element("input", {
    value,
    ariaLabel: name,
    spellcheck: false,
    autocapitalize: "off",
    autocomplete: "off",
  });
  input.onchange = () => onChange(input.value);
  return input;
}

/**
 * @param {Part["parameters"][number]} parameter
 * @param {Host} host
 * @param {() => void} onChange
 * @returns {HTMLElement}
 */
function parameterField(parameter, host, onChange) {
  const name = host.name(parameter.name);
  const set = (value) => {
    parameter.value = String(value);
    onChange();
  };
  if (["true", "false"].includes(parameter.default)) {
    return element("label", {}, checkbox(name, parameter.value === "true", set), parameter.name);
  }
  const input = codeField(name, parameter.value, set);
  input.placeholder = parameter.default ?? "";
  return element("label", { className: "code-field" }, parameter.name, input);
}

/**
 * The editor of a game that has no board.
 * @param {Part} part
 * @param {Host} host
 * @returns {HTMLElement[]}
 */
function textEditor({ board }, host) {
  const input = codeField(host.name("Value"), board.text, (text) => {
    board.text = text;
    host.changed();
  });
  return [controlRow(element("label", { className: "code-field" }, "Value", input))];
}

/**
 * @param {string} rules A text with code between backticks.
 * @returns {HTMLElement}
 */
function rulesParagraph(rules) {
  const runs = rules.split("`").map((run, place) => (place % 2 ? element("code", {}, run) : run));
  return element("p", { className: "rules" }, ...runs);
}
