// Settling an argument: a step's `why`, a dispute, and a ruling that is tried before it is made.

import { comparison } from "./comparison.js";
import { closeDialog, hint, lineForm, more, openDialog } from "./dialog.js";
import { otherDiceField, outcomeField, sideFields } from "./dice.js";
import { button, fill, h } from "./dom.js";
import { choose, labelled, laidOut, reasonField, wordField, wordsOf } from "./fields.js";
import { ask, get, lineOf, lookAt, page, rules, tell } from "./ledger.js";
import { prose } from "./prose.js";

const KINDS = [
  ["overrule", "Change its terms, on the same dice"],
  ["void", "Take it out"],
  ["replace", "Replace it with another line"],
  ["insert", "Put a forgotten line before it"],
  ["rewind", "Rewind to just before it"],
];

export async function openStep(number) {
  const [step, why] = await Promise.all([get("step", { step: number }), ask(`why ${number}`)]);
  if (!step) return;
  const back = () => openStep(number);
  const tryOption = async (line) => {
    const answer = await preview(line, back);
    if (!answer.ok) (closeDialog(), tell(answer));
  };
  const buttons = h(
    "div",
    { class: "row" },
    button("Try a ruling", () => tryRuling(step), { class: "primary" }),
    step.disputed ? button("Uphold", () => withReason("uphold", step)) : button("Dispute", () => withReason("dispute", step)),
    button("Show the table then", () => (closeDialog(), lookAt({ at: step.at }))),
  );
  const explained = why.ok ? why.text.slice(why.text.indexOf("\n") + 2) : why.text;
  const content = [h("p", { class: `headline ${step.outcome}` }, step.headline), buttons, prose(explained, tryOption)];
  openDialog(`Step ${number}${step.disputed ? ", in dispute" : ""}`, content);
}

function withReason(kind, step) {
  const reason = reasonField();
  const [title, says] =
    kind === "dispute" ? ["Dispute", "The objection is recorded, and play goes on."] : ["Uphold", "The step stands, and the dispute is closed."];
  const form = lineForm({
    fields: [h("p", { class: `headline ${step.outcome}` }, step.headline), hint(says), laidOut([reason])],
    line: () => lineOf(kind, String(step.number), reason.words()),
    buttons: [[title, "play"]],
  });
  openDialog(`${title} step ${step.number}`, form);
}

export function tryRuling(step, chosen = "overrule") {
  const kind = choose(KINDS, chosen);
  const terms = termsOf(step);
  const typed = h("input", { required: true, placeholder: "set bo prone", autocapitalize: "off", spellcheck: "false" });
  const newLine = { element: h("div", { class: "fields" }, labelled("The line", typed, true)), words: () => typed.value.trim() };
  const part = () => ({ overrule: terms, replace: newLine, insert: newLine })[kind.value];
  const [place, reason] = [h("div", {}), reasonField()];
  const showPart = () => fill(place, part()?.element);
  kind.addEventListener("input", showPart);
  showPart();
  const show = () => openDialog(`A ruling on step ${step.number}`, form);
  const form = lineForm({
    fields: [
      h("p", { class: `headline ${step.outcome}` }, step.headline),
      h("div", { class: "fields" }, labelled("Ruling", kind, true)),
      place,
      laidOut([reason]),
    ],
    line: () => lineOf(kind.value, String(step.number), part()?.words(), reason.words()),
    buttons: [["Preview", "play"]],
    submit: (line) => preview(line, show),
  });
  show();
}

// The words that `overrule` may merge into this step.
function termsOf(step) {
  const verb = rules().verbs[step.verb];
  const sides = step.sides.map((side) => {
    const fields = sideFields(side, verb, true);
    fields.expect(side.d20s && 2); // The ruling may be what calls for a second die.
    return fields;
  });
  const own = verb.words.map((word) => wordField({ ...word, required: false }, step.given[word.name] ?? undefined));
  const main = [...own, ...(verb.rolls ? [outcomeField()] : [])];
  const dice = verb.inert || step.verb === "houserule" ? [] : [otherDiceField()];
  const options = verb.inert ? [] : rules().options.map((option) => wordField(option, step.options[option.name]));
  return {
    element: [
      sides.map((side) => side.terms),
      laidOut(main),
      dice.length > 0 && more("Correct the dice", h("div", { class: "rollers" }, sides.map((side) => side.dice)), laidOut(dice)),
      options.length > 0 && more("Rule options, for this step", laidOut(options)),
    ],
    words: () => wordsOf([...main, ...dice, ...options, ...sides]),
  };
}

// Show what the line would change. Confirming writes it only on the very fight that was shown.
async function preview(line, back) {
  const answer = await ask(`preview ${line}`);
  if (!answer.ok) return answer;
  const form = lineForm({
    fields: comparison(answer.comparison),
    line: () => line,
    buttons: [["Confirm the ruling", "play"]],
    head: answer.head,
    onStale: async () => {
      const again = await preview(line, back);
      document.querySelector("dialog .problem").textContent = again.ok
        ? "The fight moved on, so nothing was done. This is what the ruling would change now."
        : again.text;
    },
  });
  form.querySelector(".finish").append(button("Back", back));
  openDialog("Before and after", form, { wide: true, focus: form.querySelector(".comparison") });
  return answer;
}
