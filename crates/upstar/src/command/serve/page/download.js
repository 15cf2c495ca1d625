// Saving a file under a name that says which game it is of.

import { element } from "./dom.js";

const LONGEST_STEM = 60;
const KEPT_FOR_MILLISECONDS = 60_000;

/** The symbols that would otherwise be lost from a name, in the order that they are replaced. */
const WORDS = [
  [/\+-|±/g, " pm "],
  [/[-−]/g, " minus "],
  [/\+/g, " plus "],
  [/(?<=[\w)])\^(?=[\w(])/g, " pow "],
  [/[\^↑]/g, " up "],
  [/[*∗]/g, " star "],
  [/\//g, "_"],
];

/**
 * A name that any file system takes, and LaTeX too.
 * @param {string} subject The text of the game.
 * @param {string} kind Such as `graph`.
 * @param {string} extension
 */
export function fileName(subject, kind, extension) {
  let spelt = subject;
  for (const [symbol, word] of WORDS) {
    spelt = spelt.replace(symbol, word);
  }
  const words = spelt.slice(0, LONGEST_STEM).match(/\w+/g) ?? [];
  return [...words, kind].join("-") + "." + extension;
}

/**
 * @param {BlobPart} contents
 * @param {string} name
 */
export function download(contents, name) {
  const file = new Blob([contents], { type: "application/octet-stream" });
  const link = element("a", { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEPT_FOR_MILLISECONDS);
}
