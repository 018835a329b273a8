// What a ruling would change, with the fight as it stands on the left and as it would be on the right.

import { h } from "./dom.js";
import { gripPicture } from "./grips.js";
import { prose } from "./prose.js";
import { creatureRow } from "./roster.js";

const MOST_CREATURES = 12;

export function comparison({ changes, more, drift, before, after, differing, ending, looseEnds }) {
  const wide = (content) => h("tr", {}, h("td", { colspan: 2 }, content));
  const heading = (text) => h("tr", {}, h("th", { colspan: 2, scope: "colgroup" }, text));
  const table = h(
    "table",
    {},
    h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Before"), h("th", { scope: "col" }, "After"))),
    h(
      "tbody",
      {},
      changes.map((change) => h("tr", {}, stepCell(change.before, "Not there."), stepCell(change.after, "Taken out."))),
      more > 0 && wide(`And ${more} more steps.`),
      heading("In the end"),
      ending.length > 0 && h("tr", {}, endCell(before, differing), endCell(after, differing)),
      wide(ending.join(" ") || "The fight ends up just as it was."),
    ),
  );
  return h(
    "div",
    { class: "comparison", tabindex: 0, role: "group", "aria-label": "What would change" },
    drift.length > 0 &&
      h("p", { class: "barred" }, `The rules' code has changed since this was played. That alone changes step ${drift.join(", ")}, on both sides below.`),
    table,
    looseEnds && prose(looseEnds),
  );
}

function stepCell(step, absent) {
  if (!step) return h("td", { class: "absent" }, absent);
  return h(
    "td",
    {},
    h("div", { class: `step ${step.outcome}` }, h("span", { class: "number" }, step.number), h("span", {}, h("b", {}, step.headline), h("small", {}, step.details.join(" ")))),
  );
}

function endCell(board, differing) {
  const creatures = board.creatures.filter((each) => differing.includes(each.id)).slice(0, MOST_CREATURES);
  return h(
    "td",
    {},
    h("div", { class: "grips" }, gripPicture(board)),
    h("ol", { class: "roster" }, creatures.map((each) => creatureRow(each, board))),
  );
}
