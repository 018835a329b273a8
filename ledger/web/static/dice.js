// The place for table dice, and for the GM's say on each side's roll.

import { h } from "./dom.js";
import { checkbox, choose, labelled, labelOf, laidOut, valueOf, wordsOf } from "./fields.js";

const EDGES = [["adv", "advantage"], ["dis", "disadvantage"]]; // prettier-ignore
const SKILLS = ["athletics", "acrobatics", "str", "dex"];

const faceBox = (label) =>
  h("input", { class: "die", "aria-label": label, inputmode: "numeric", placeholder: "d20", maxlength: 2, pattern: "[1-9]|1[0-9]|20|\\?", title: "The face of the d20, from 1 to 20" });

// One creature's roll. `dice` holds its d20s, and `terms` everything else. `ruling` is for a step already played.
export function sideFields({ name, lead }, verb, ruling = false) {
  const faces = [faceBox(`${name}'s d20`), faceBox(`${name}'s second d20`)];
  const total = h("input", { "aria-label": `${name}'s total`, inputmode: "numeric", pattern: "-?[0-9]+" });
  const edge = choose([["", ruling ? "as it was" : ""], ...EDGES, ...(ruling ? [["normal", "neither of yours"]] : [])]);
  const bonus = h("input", { "aria-label": `${name}'s bonus`, placeholder: "+2 or +1d4", autocapitalize: "off" });
  const skill = choose([["", ruling ? "as it was" : ""], ...SKILLS.map((each) => [each, labelOf(each)])]);
  edge.setAttribute("aria-label", `${name}'s advantage`);
  skill.setAttribute("aria-label", `${name}'s skill`);
  const flags = (lead ? verb.vs_flags : verb.own_flags).map((flag) => checkbox(labelOf(flag), flag));
  const dice = h("div", { class: "roller" }, h("span", {}, name), h("div", { class: "row" }, faces));
  const rolling = !lead || verb.opposed;
  const terms = h(
    "fieldset",
    {},
    h("legend", {}, name),
    rolling &&
      h(
        "div",
        { class: "fields" },
        labelled("Advantage", edge),
        labelled("Bonus", bonus),
        verb.opposed && labelled("Skill", skill),
        labelled("Called total", total),
      ),
    laidOut(flags),
  );
  terms.hidden = !rolling && !flags.length;

  function rolled(blanks) {
    if (total.value) return `t${total.value}`;
    const given = faces.filter((each) => !each.disabled).map((each) => each.value);
    return given.some(Boolean) || blanks ? given.map((face) => face || "?").join(",") : "";
  }

  return {
    dice,
    terms,
    expect(d20s) {
      faces.forEach((each, place) => (each.hidden = each.disabled = place >= d20s));
      dice.hidden = !d20s;
    },
    // `mode` is "odds" to leave the dice out, or "roll" to have the ledger roll the blanks.
    words(mode) {
      const extra = bonus.value.trim() && `bonus=${valueOf(bonus.value.trim())}`;
      const own = [mode !== "odds" && rolled(mode === "roll"), edge.value, extra, skill.value, ...wordsOf(flags)];
      return own.some(Boolean) ? [lead, ...own] : [];
    },
  };
}

// The faces of a step's other dice: damage, a choke, a fall.
export function otherDiceField(label = "Other dice") {
  const control = h("input", { placeholder: "faces: 4 2", pattern: "[0-9?, ]*", title: "Faces, in the order rolled" });
  const words = (mode) => {
    const faces = control.value.split(/[ ,]+/).filter(Boolean).join(",") || (mode === "roll" ? "?" : "");
    return mode !== "odds" && faces && `rolled=${faces}`;
  };
  return { element: labelled(label, control), control, words };
}

export function outcomeField() {
  const control = choose([["", "by the dice"], ["outcome=success", "success"], ["outcome=failure", "failure"]]); // prettier-ignore
  return { element: labelled("Outcome", control), words: () => control.value };
}

// Under table dice a blank is refused, unless the GM asks for it to be rolled.
export const submitButtons = (label, tableDice) => [[label, "play"], ...(tableDice ? [["Roll the blanks", "roll"]] : [])];
