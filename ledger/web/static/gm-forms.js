// The forms for the GM's own lines: starting an encounter, the creatures, the turn order and the rest.

import { hint, lineForm, more, openDialog } from "./dialog.js";
import { otherDiceField, submitButtons } from "./dice.js";
import { button, fill, h } from "./dom.js";
import { checkbox, choose, creatureField, creaturesField, labelled, laidOut, wordField, wordsOf } from "./fields.js";
import { get, lineOf, page, quoted, rules } from "./ledger.js";

// What a GM would call each line, where that is not the line's own word.
const TITLES = {
  add: "Add a creature", set: "Edit", tag: "Tag", weapon: "Weapon", remove: "Remove", damage: "Damage",
  heal: "Heal", impose: "Impose a grip", next: "Pass turns", houserule: "House rules", roll: "Roll dice",
}; // prettier-ignore
const PAIRS = { impose: ["Holder", "Held"] };
const FIRST_STATS = ["size", "str", "dex", "athletics", "acrobatics", "hp", "ac", "init", "count", "pc", "secret", "proficient"];
const FIRST_CHANGES = ["size", "str", "dex", "athletics", "acrobatics", "hp", "maxhp", "ac", "pc", "secret", "prone", "incapacitated"];

export const titleOf = (name) => TITLES[name] ?? name.charAt(0).toUpperCase() + name.slice(1);

const optionFields = (options, now) => options.map((option) => wordField(option, now[option.name] ?? option.default));

export function encounterForm() {
  const name = h("input", { required: true, placeholder: "The bridge" });
  const ruleset = choose(Object.entries(page.grammar).map(([key, { title }]) => [key, `${title} (${key})`]), page.table.fight?.rules);
  const tableDice = checkbox("Table dice: roll nothing unless I ask", "dice=table");
  const house = h("div", {});
  let options = [];
  const showOptions = () => fill(house, laidOut((options = optionFields(page.grammar[ruleset.value].options, {}))));
  ruleset.addEventListener("input", showOptions);
  showOptions();
  return lineForm({
    fields: [
      h("div", { class: "fields" }, labelled("Encounter name", name, true), labelled("Rules", ruleset, true)),
      laidOut([tableDice]),
      more("House rules", house),
    ],
    line: () => lineOf("encounter", quoted(name.value.trim()), `rules=${ruleset.value}`, wordsOf([tableDice, ...options])),
    buttons: [["Start the encounter", "play"]],
  });
}

// A sheet's fields: those that matter to a grapple, and the rest folded away.
function statFields(verb, first, now = {}) {
  const words = verb.words.filter((word) => word.kind !== "text");
  const [main, rest] = [true, false].map((wanted) =>
    words.filter((word) => first.includes(word.name) === wanted).map((word) => wordField(word, now[word.name] ?? undefined)),
  );
  return { element: [laidOut(main), more("More stats", laidOut(rest))], words: () => wordsOf([...main, ...rest]) };
}

export async function addCreature() {
  const sources = (await get("sources")) ?? [];
  const name = h("input", {});
  const from = h("input", { list: "sources", placeholder: "A bestiary entry, or someone from an earlier fight" });
  const stats = statFields(rules().verbs.add, FIRST_STATS);
  const line = () => {
    const entry = from.value.trim();
    name.required = !entry;
    name.placeholder = entry;
    return lineOf("add", quoted(name.value.trim() || entry), entry && `from=${quoted(entry)}`, stats.words());
  };
  const fields = [
    h("div", { class: "fields" }, labelled("Name", name, true), sources.length > 0 && labelled("Copy from", from, true)),
    h("datalist", { id: "sources" }, sources.map((value) => h("option", { value }))),
    stats.element,
    hint(sources.length ? "A blank keeps the copied value, or else the usual one." : "A blank keeps the usual value. To copy stat blocks, load them first: ledger bestiary load FILE"),
  ];
  openDialog(titleOf("add"), lineForm({ fields, line, buttons: [["Add", "play"]] }));
}

export function editCreature({ name, word }, now) {
  const stats = statFields(rules().verbs.set, FIRST_CHANGES, now);
  const otherDice = otherDiceField("Dice for any fall");
  const { tableDice } = page.table.fight;
  const fields = [stats.element, tableDice && laidOut([otherDice])];
  const line = () => lineOf("set", word, stats.words(), otherDice.words());
  openDialog(`Edit ${name}`, lineForm({ fields, line, buttons: [["Save", "play"]] }));
}

// Any GM line, from what its verb declares. `chosen` is the word for the creature that it starts on.
export function gmLine(name, chosen = "", problem = "") {
  const verb = rules().verbs[name];
  const { tableDice, options } = page.table.fight;
  const subjects = subjectFields(verb, chosen);
  const own = name === "houserule" ? optionFields(rules().options, options) : verb.words.map((word) => wordField(word));
  const dice = verb.inert || name === "houserule" ? [] : [otherDiceField("Table dice, if any")];
  const boxes = [...own, ...dice];
  const form = lineForm({
    fields: [hint(verb.summary), verb.subjects === "list" ? [laidOut(boxes), subjects[0].element] : laidOut([...subjects, ...boxes])],
    line: (mode) => lineOf(name, wordsOf([...subjects, ...boxes], mode)),
    buttons: submitButtons(name === "houserule" ? "Save" : titleOf(name), tableDice && dice.length > 0),
    problem,
  });
  openDialog(titleOf(name), form, { focus: problem ? dice[0]?.control : null });
}

function subjectFields(verb, chosen) {
  if (verb.subjects === "none") return [];
  if (verb.subjects === "list") return [creaturesField(chosen)];
  if (verb.subjects === "optional") return [creatureField("Until the turn of", "", false)];
  if (verb.subjects === "one") return [creatureField("Creature", "")];
  const [one, other] = PAIRS[verb.name] ?? ["One", "The other"];
  return [creatureField(one, chosen), creatureField(other, "")];
}

export function setOrder() {
  const { cast, tableDice } = page.table.fight;
  const list = h("ol", { class: "order" });
  const rows = cast.map((creature) => ({
    ...creature,
    score: h("input", { "aria-label": `${creature.name}'s initiative`, inputmode: "numeric", pattern: "-?[0-9]+", placeholder: "init" }),
  }));
  const score = (row) => (row.score.value === "" ? -Infinity : Number(row.score.value));
  const sorted = () => [...rows].sort((one, other) => score(other) - score(one) || 0);

  function move(row, by) {
    rows.splice(0, rows.length, ...sorted());
    rows.forEach((each) => (each.score.value = ""));
    const place = rows.indexOf(row);
    rows.splice(Math.max(place + by, 0), 0, ...rows.splice(place, 1));
    showRows();
    list.dispatchEvent(new Event("input", { bubbles: true }));
  }

  const arrow = (row, label, way, by) => button(label, () => move(row, by), { "aria-label": `Move ${row.name} ${way}` });
  const showRows = () =>
    fill(list, rows.map((row) => h("li", {}, h("span", {}, row.name), row.score, arrow(row, "↑", "up", -1), arrow(row, "↓", "down", 1))));
  showRows();
  const line = (mode) => lineOf("order", mode === "roll" ? tableDice && "rolled=?" : sorted().map((row) => row.word));
  const fields = [hint("Type each initiative, or use the arrows. Or have it rolled for all who were added without one."), list];
  openDialog("Turn order", lineForm({ fields, line, buttons: [["Set the order", "play"], ["Roll initiative", "roll"]] })); // prettier-ignore
}
