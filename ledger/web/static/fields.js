// Form fields. Each has an `element` to show, and `words()`, which gives its part of a line.

import { capital, classes, h } from "./dom.js";
import { page, quoted } from "./ledger.js";

const LABELS = {
  hp: "HP", maxhp: "Max HP", ac: "AC", dc: "DC", ft: "Feet", pb: "Proficiency", init: "Initiative",
  hit: "To hit", with: "Weapon", from: "Copy from", count: "How many", pc: "Player's character",
  secret: "Secret from the players", off: "Take it away", half: "Half on a success", unarmed: "Unarmed damage",
  force: "Force: waive the turn and the cost", reaction: "As a reaction",
}; // prettier-ignore
const EXAMPLES = { dice: "7 or 2d6+3", bonus: "+2" };
const COUNTS = ["number", "total", "score"];

export const labelOf = (name) => LABELS[name] ?? capital(name.replace(/[-_]/g, " "));

export const labelled = (label, control, wide = false) =>
  h("label", { class: classes("field", wide && "wide") }, h("span", {}, label), control);

// Anything but a plain value is quoted, so that the ledger refuses it whole and never reads part as another word.
export const valueOf = (text) => (/^[\w+\-,?%]+$/.test(text) && text !== "because" ? text : quoted(text));

export function choose(options, chosen = "", required = false) {
  const select = h("select", { required }, options.map(([value, label]) => h("option", { value }, label)));
  if (options.some(([value]) => value === chosen)) select.value = chosen;
  return select;
}

export function checkbox(label, words, checked = false) {
  const box = h("input", { type: "checkbox", checked });
  return { element: h("label", { class: "check" }, box, label), box, words: () => box.checked && words };
}

// The field for one of a verb's words. `now` is its present value, if it has one; only a change is written.
export function wordField(word, now, label = labelOf(word.name)) {
  if (word.kind === "flag") {
    const { element, box } = checkbox(label, word.name, Boolean(now));
    return { element, words: () => box.checked !== Boolean(now) && (box.checked ? word.name : `${word.name}=no`) };
  }
  const required = word.required && now === undefined;
  const control = controlFor(word, now, required);
  const words = () => {
    const text = control.value.trim();
    if (!text) return "";
    const value = word.kind === "creature" ? text : word.kind === "text" ? quoted(text) : valueOf(text);
    return word.bare ? value : `${word.name}=${value}`;
  };
  const element = labelled(label, control, word.kind === "text");
  if (word.summary) element.title = word.summary;
  return { element, control, words };
}

function controlFor(word, now, required) {
  const blank = ["", now == null || word.kind === "creature" ? "" : `${now} (as it is)`];
  if (word.kind === "choice") return choose([blank, ...word.choices.map((each) => [each, each])], "", required);
  if (word.kind === "creature") return choose([blank, ["none", "none"], ...creatureOptions()]);
  const example = word.kind === "letters" ? word.choices.join("") : EXAMPLES[word.kind];
  return h("input", {
    required,
    placeholder: now ?? example,
    inputmode: COUNTS.includes(word.kind) && "numeric",
    autocapitalize: word.kind !== "text" && "off",
  });
}

export const creatureOptions = () => page.table.fight.cast.map(({ word, name }) => [word, name]);

export function creatureField(label, chosen, required = true) {
  const control = choose([["", ""], ...creatureOptions()], chosen, required);
  return { element: labelled(label, control), control, words: () => control.value };
}

export function creaturesField(chosen) {
  const boxes = creatureOptions().map(([word, name]) => checkbox(name, word, word === chosen));
  return {
    element: h("fieldset", { class: "checks who" }, h("legend", {}, "Who"), elements(boxes)),
    words: () => wordsOf(boxes).join(","),
  };
}

export function reasonField() {
  const control = h("input", { placeholder: "Optional. It goes in the recap." });
  const words = () => control.value.trim() && `because ${quoted(control.value.trim())}`;
  return { element: labelled("Reason", control, true), control, words };
}

export const elements = (fields) => fields.map((field) => field.element);

export const wordsOf = (fields, ...given) => fields.flatMap((field) => field.words(...given)).filter(Boolean);

// Boxes first, in a grid, and then the ticks.
export function laidOut(fields) {
  const [ticks, boxes] = [true, false].map((tick) => elements(fields).filter((each) => each.matches(".check") === tick));
  return [
    boxes.length > 0 && h("div", { class: "fields" }, boxes),
    ticks.length > 0 && h("div", { class: "checks" }, ticks),
  ];
}
