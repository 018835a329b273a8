// The players' page. It only reads.

import { byId, fill, h } from "./dom.js";
import { follow } from "./follow.js";
import { gripPicture } from "./grips.js";
import { creatureRow, showTitle } from "./roster.js";

follow(() => "/players/table", show);

function show({ fight }) {
  showTitle(fight?.name, fight?.board);
  byId("welcome").hidden = Boolean(fight);
  byId("table").hidden = byId("recap").hidden = !fight;
  if (!fight) return;
  const { board, steps } = fight;
  const rows = board.creatures.map((creature) => creatureRow(creature, board));
  fill(byId("roster"), rows.length ? rows : h("li", { class: "empty" }, "Nobody is here yet."));
  fill(byId("grips"), gripPicture(board));
  fill(byId("offers"), board.offers.map((offer) => h("p", {}, offer)));
  byId("offers").hidden = !board.offers.length;
  fill(byId("steps"), steps.map(stepRow).reverse());
}

function stepRow({ text, outcome, disputed }) {
  const [, number, told] = text.match(/^(\d+)\. (.*)$/s);
  return h(
    "li",
    { class: `step ${outcome}` },
    h("span", { class: "number" }, number),
    h("span", {}, told, " ", disputed && h("span", { class: "chip dispute" }, "in dispute")),
  );
}
