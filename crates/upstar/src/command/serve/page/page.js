// The explorer. It has four views, and shows the one that the address names.

import { go, onChange, state } from "./address.js";
import { byId } from "./dom.js";
import { Panel } from "./panel.js";
import { check } from "./views/check.js";
import { compare } from "./views/compare.js";
import { game } from "./views/game.js";
import { sequence } from "./views/sequence.js";

const panels = new Map();
for (const [name, view] of Object.entries({ game, compare, sequence, check })) {
  panels.set(name, new Panel(name, view));
}

function current() {
  return panels.get(state().view);
}

/** @param {{ again?: boolean }} options */
function show({ again = false }) {
  const others = [...panels.values()].filter((panel) => panel !== current());
  const losesFocus = others.some((panel) => panel.section.contains(document.activeElement));
  for (const panel of others) {
    panel.hide();
  }
  for (const button of document.querySelectorAll("nav button")) {
    button.ariaPressed = String(button.dataset.view === state().view);
  }
  current().show(again);
  if (losesFocus) {
    current().adoptFocus();
  }
}

for (const button of document.querySelectorAll("nav button")) {
  button.onclick = () => go({ view: button.dataset.view });
}
// Following a link to the address that is shown changes nothing, so the question is asked again.
for (const link of document.querySelectorAll(".examples a")) {
  link.onclick = () => link.href === location.href && show({ again: true });
}
byId("skip").onclick = () => current().focus();
byId("cancel").onclick = () => current().cancel();
addEventListener("keydown", ({ key }) => key === "Escape" && current().cancel());
onChange(show);
show({});
