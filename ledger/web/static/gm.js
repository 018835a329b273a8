// The GM's page.

import { member } from "./action-form.js";
import { showActions, showOffers, showTools } from "./actions.js";
import "./console.js";
import { closeDialog, openDialog } from "./dialog.js";
import { button, byId, fill, h } from "./dom.js";
import { encounterForm, gmLine, setOrder } from "./gm-forms.js";
import { gripPicture } from "./grips.js";
import { address, lookAt, page, play, send, start, tell } from "./ledger.js";
import { creatureRow, showTitle } from "./roster.js";
import { openStep } from "./rulings.js";
import { moment, showTimeline } from "./timeline.js";

const DOUBLE_TAP_MS = 350;

ignoreRepeats();
start(show);

// The page may redraw between the two clicks of a double click, and the second would then carry a fresh head.
function ignoreRepeats() {
  let lastTap = -Infinity;
  const ignore = (event) => (event.preventDefault(), event.stopPropagation());
  const onClick = (event) => {
    if (!event.target.closest("button")) return;
    const doubleTap = event.pointerType === "touch" && event.timeStamp - lastTap < DOUBLE_TAP_MS;
    lastTap = event.timeStamp;
    if (event.detail > 1 || doubleTap || (page.writing && !event.target.closest("#console"))) ignore(event);
  };
  document.addEventListener("click", onClick, true);
  document.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && ignore(event), true);
}

function show(table) {
  const { fight } = table;
  showTitle(fight?.name, fight?.board);
  byId("welcome").hidden = Boolean(fight);
  byId("table").hidden = !fight;
  if (!fight) return showWelcome();
  fill(byId("welcome"));
  showBar(fight);
  showNotice(table);
  showRoster(fight);
  fill(byId("grips"), gripPicture(fight.board));
  showOffers(fight);
  showActions(fight);
  showTools(fight);
  showTimeline(fight);
}

function showWelcome() {
  if (byId("welcome").children.length) return;
  fill(byId("welcome"), h("h2", {}, "Start an encounter"), encounterForm());
  byId("welcome").querySelector("input").focus();
}

function showBar(fight) {
  const past = fight.at < fight.length;
  fill(
    byId("bar"),
    button("Encounters", openEncounters, { class: "quiet" }),
    h("a", { class: "button quiet", href: address("recap"), target: "_blank", "data-key": "Recap" }, "Recap"),
    button("Undo", () => send("undo"), { disabled: past || !fight.undo, title: fight.undo && `Undo: ${fight.undo}` }),
    button("Redo", () => send("redo"), { disabled: past || !fight.redo }),
    fight.turn
      ? button("Next turn", nextTurn, { class: "primary", disabled: past })
      : button("Start round 1", setOrder, { class: "primary", "data-key": "Next turn", disabled: past || !fight.cast.length }),
  );
}

async function nextTurn() {
  const answer = await play("next");
  // Under table dice, the end of a turn may need a die, such as a choke's.
  if (answer.ok || answer.stale || !page.table.fight.tableDice) tell(answer, "next");
  else gmLine("next", "", answer.text);
}

function showNotice({ fight, current, encounters }) {
  const looked = fight.at < fight.length;
  const step = fight.steps.find((each) => each.at === fight.at);
  const other = current !== fight.number && encounters.find((each) => each.number === current);
  byId("notice").hidden = !other;
  fill(byId("notice"), other && [h("p", {}, `The ledger's current encounter is ${other.name}.`), button("Go to it", () => send(`use ${current}`), { class: "small" })]);
  byId("past").hidden = !looked;
  fill(
    byId("past"),
    looked && [
      h("div", { class: "heading" }, h("h2", { class: "actor" }, moment(fight))),
      step && [h("p", { class: `headline ${step.outcome}` }, step.headline), h("p", { class: "hint" }, step.details.join(" "))],
      h("div", { class: "row" }, button("Back to now", () => lookAt({}), { class: "primary" }), step && button("Why?", () => openStep(step.number))),
    ],
  );
}

function showRoster({ board, actor }) {
  const row = (creature) => {
    if (!actor) return creatureRow(creature, board);
    const change = (label, line, says) =>
      button(label, () => gmLine(line, member(creature.id).word), { "aria-label": `${says} ${creature.name}`, title: says });
    return creatureRow(creature, board, {
      name: button(creature.name, () => lookAt({ actor: creature.id }), { class: "link", title: "Show its sheet and its actions" }),
      tools: h("div", { class: "tools" }, change("−", "damage", "Damage"), change("+", "heal", "Heal")),
      marked: creature.id === actor.id,
    });
  };
  fill(byId("roster"), board.creatures.map(row));
}

function openEncounters() {
  const { encounters, fight } = page.table;
  const others = encounters.filter(({ number }) => number !== fight.number).reverse();
  const rows = others.map(({ number, name }) => button(name, () => (closeDialog(), send(`use ${number}`)), { class: "small" }));
  openDialog("A new encounter", [encounterForm(), rows.length > 0 && [h("h3", {}, "Or go back to"), h("div", { class: "row others" }, rows)]]);
}
