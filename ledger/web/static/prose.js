// The ledger's plain text, set as paragraphs. Its indents and columns become layout.

import { button, classes, h } from "./dom.js";

// With `tryRuling`, a line that is a whole `overrule` becomes a button that tries it.
export const prose = (text, tryRuling = null) =>
  h("div", { class: "prose" }, text.split("\n\n").map((block) => h("div", {}, block.split("\n").map((line) => row(line, tryRuling)))));

function row(line, tryRuling) {
  const text = line.trim();
  const indent = line.length - line.trimStart().length;
  const sum = text.match(/^([+-]?\d+) {2}(.*)$/);
  if (sum) return h("p", { class: "sum" }, h("b", {}, sum[1]), h("span", {}, sum[2]));
  const depth = `depth-${Math.min(Math.floor(indent / 2), 2)}`;
  if (tryRuling && /^overrule \d+ \S+$/.test(text)) {
    return h("p", { class: depth }, button(`Try ${text.split(" ")[2]}`, () => tryRuling(text), { class: "small" }));
  }
  return h("p", { class: classes(depth, !indent && text.endsWith(":") && "lead") }, text);
}
