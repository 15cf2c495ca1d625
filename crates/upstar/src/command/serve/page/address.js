// The address is the state of the page. Every action changes it, and the page then follows.

/** @typedef {Record<string, string>} State */

/** @type {State} */
const DEFAULTS = {
  view: "compare",
  game: "Chi(3)",
  turn: "",
  opponent: "",
  Left: "0",
  Right: "0",
  g: "1/8",
  h: "1/16",
  metric: "wd",
  gap: "",
  at_most: "",
  seconds: "",
  edits: "",
  step: "0",
  term: "1/2^n",
  next: "",
  measure: "wd-l1",
  count: "10",
  n: "3",
  proof: "",
};

/** These are always written, so that an address says what it is about. */
const SUBJECTS = { game: ["game"], compare: ["g", "h"], sequence: ["term"], check: [] };

/** @type {(options: { again?: boolean }) => void} */
let listener = () => {};

/**
 * Whether each `+` in a part of an address stands for a space. It is a plus sign in what people
 * type, and this page writes a space as %20. But saved links may be encoded as a form is, and then
 * they have no bare symbol, and have an escape or a `+` where no plus sign could be.
 * @param {string} text
 */
function hasEncodedSpaces(text) {
  const couldBeForm = /^[\w*.%+-]*$/.test(text) && !text.includes("%20");
  return couldBeForm && /%(?!22)[0-9A-F]{2}|\+-\+|\+$/.test(text);
}

/** @returns {State} */
export function state() {
  const found = { ...DEFAULTS };
  // An `&` with no name after it is part of a game, as in `1 & 0`.
  for (const pair of location.hash.slice(1).split(/&(?=\w+=)/)) {
    const [, name, text] = pair.match(/^(\w+)=(.*)$/s) ?? [];
    if (Object.hasOwn(DEFAULTS, name)) {
      const escaped = hasEncodedSpaces(text) ? text : text.replaceAll("+", "%2B");
      found[name] = new URLSearchParams("text=" + escaped.replaceAll("&", "%26")).get("text");
    }
  }
  return Object.hasOwn(SUBJECTS, found.view) ? found : { ...found, view: DEFAULTS.view };
}

/**
 * The address of a state, which has the defaults for whatever is left out.
 * @param {State} given
 */
export function addressOf(given) {
  const all = { ...DEFAULTS, ...given };
  const always = ["view", ...SUBJECTS[all.view]];
  const names = Object.keys(DEFAULTS).filter(
    (name) => always.includes(name) || String(all[name]) !== DEFAULTS[name],
  );
  const encoded = (name) => encodeURIComponent(String(all[name]).toWellFormed());
  return "#" + names.map((name) => `${name}=${encoded(name)}`).join("&");
}

/**
 * Changes the state. A change that leaves it as it is adds nothing to the history.
 * @param {State} changes
 * @param {object} [options]
 * @param {boolean} [options.replace] Whether Back is to skip the present state.
 * @param {boolean} [options.again] Whether to ask even if the question is the same.
 * @param {object} [options.memo] What `history.state` is to hold.
 */
export function go(changes, { replace = false, again = false, memo } = {}) {
  const address = addressOf({ ...state(), ...changes });
  if (replace || address === addressOf(state())) {
    history.replaceState(memo ?? history.state, "", address);
  } else {
    history.pushState(memo ?? null, "", address);
  }
  listener({ again });
}

/** @param {typeof listener} show It is called after each change of the state. */
export function onChange(show) {
  listener = show;
  addEventListener("popstate", () => show({}));
}

/**
 * A part of the state as a whole number from `least` to `most`.
 * @param {string} text
 * @param {number} least
 * @param {number} most
 */
export function wholeNumber(text, least, most) {
  return Math.min(Math.max(Math.floor(Number(text)) || least, least), most);
}
