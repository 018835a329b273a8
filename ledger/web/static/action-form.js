// The form for an action: the dice first, and the rest folded away. Its boxes and odds follow what is typed.

import { hint, lineForm, more, openDialog } from "./dialog.js";
import { otherDiceField, outcomeField, sideFields, submitButtons } from "./dice.js";
import { capital, fill, h } from "./dom.js";
import { checkbox, creatureField, labelOf, laidOut, wordField, wordsOf } from "./fields.js";
import { ask, lineOf, page, rules, send } from "./ledger.js";

export const member = (id) => page.table.fight.cast.find((each) => each.id === id);

export async function act(actorId, choice) {
  const { head, fight } = page.table;
  const verb = rules().verbs[choice.verb];
  const [actor, target] = [member(actorId), member(choice.target)];
  const start = lineOf(actor.word, verb.name, target?.word);
  if (!verb.rolls && !verb.words.length && !choice.refusal) return send(start);

  const aim = !target && verb.target !== "none" ? [creatureField("Target", "", verb.target === "needed")] : [];
  const few = verb.words.length <= 2 || !verb.rolls;
  const [main, rest] = [true, false].map((first) =>
    verb.words.filter((word) => (few || word.required) === first).map((word) => wordField(word)),
  );
  const waivers = ["force", "reaction"].map((word) => checkbox(labelOf(word), word));
  const otherDice = otherDiceField("Damage and other dice");
  const hurts = fight.tableDice || verb.words.some((word) => word.name === "damage");
  const upFront = [...aim, ...main, ...(hurts ? [otherDice] : []), ...(choice.refusal ? waivers : [])];
  const folded = [...rest, ...(verb.rolls ? [outcomeField()] : []), ...(hurts ? [] : [otherDice]), ...(choice.refusal ? [] : waivers)];

  const known = new Map(); // Each side's fields are kept, with what is typed in them, while it comes and goes.
  let sides = [];
  const [dice, terms, odds] = ["rollers", "terms", "odds"].map((name) => h("div", { class: name }));
  const line = (mode) => lineOf(start, wordsOf([...upFront, ...folded, ...sides], mode));

  function showSides(found) {
    const now = found.map((side) => {
      if (!known.has(side.lead)) known.set(side.lead, sideFields(side, verb));
      known.get(side.lead).expect(side.d20s);
      return known.get(side.lead);
    });
    if (now.length === sides.length && now.every((side, place) => side === sides[place])) return;
    sides = now;
    fill(dice, sides.map((side) => side.dice));
    fill(terms, sides.map((side) => side.terms));
  }

  let asked = null;
  async function weigh() {
    const question = `odds ${line("odds")}`;
    if (question === asked) return;
    asked = question;
    const answer = await ask(question);
    if (question !== asked) return;
    const incomplete = upFront.some((field) => field.control?.validity.valueMissing);
    if (answer.ok) showSides(answer.sides ?? []);
    else if (verb.rolls && !sides.length) showSides([{ name: actor.name, lead: "", d20s: 1 }]);
    fill(odds, answer.ok ? oddsTold(answer) : !incomplete && h("p", { class: "barred" }, answer.text));
  }

  await weigh();
  const needed = upFront.some((field) => field.control?.required);
  const blanks = fight.tableDice ? "Type the faces from the table." : "Type the faces from the table, or leave them for the ledger to roll.";
  const rolling = verb.rolls && [dice, hint(blanks)];
  const form = lineForm({
    fields: [
      hint(verb.summary),
      needed ? [laidOut(upFront), rolling] : [rolling, laidOut(upFront)],
      odds,
      more(verb.rolls ? "Advantage, bonuses and more" : "More", terms, laidOut(folded)),
    ],
    line,
    buttons: submitButtons(capital(verb.name), fight.tableDice),
    head,
  });
  form.addEventListener("input", () => weigh().then(() => form.dispatchEvent(new Event("change"))));
  openDialog(`${actor.name}: ${verb.name} ${target?.name ?? ""}`, form);
}

function oddsTold({ chances, terms }) {
  if (!chances) return null;
  return [
    h("p", { class: "chances" }, Object.entries(chances).map(([outcome, chance]) => h("span", { class: outcome }, h("b", {}, chance), ` ${outcome}`))),
    terms.map((term) => h("p", {}, term)),
  ];
}
