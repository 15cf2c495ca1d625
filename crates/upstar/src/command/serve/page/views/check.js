// The view of a certificate: whether it is valid, and what it proves.

import { go } from "../address.js";
import { byId, element, heading } from "../dom.js";

byId("proof-file").onchange = async ({ target }) => {
  const [file] = target.files;
  if (file) {
    go({ proof: (await file.text()).trim() }, { again: true });
    // The same file may be chosen again after it has changed.
    target.value = "";
  }
};

/** @type {import("../panel.js").View} */
export const check = {
  fields: ["proof"],
  question: ({ proof }) => ({ ask: "check", proof }),

  show({ theorems }) {
    if (theorems.length === 0) {
      return { nodes: [] };
    }
    const paragraph = (sentences) => element("p", { className: "result" }, sentences.join(" "));
    const list = element("div", { id: "theorems" }, ...theorems.map(paragraph));
    return { nodes: [heading("The certificate is valid. It proves:"), list] };
  },
};
