// The buttons for what may be done now. The server says which are legal, and with what odds.

import { act, member } from "./action-form.js";
import { button, byId, capital, fill, h } from "./dom.js";
import { choose } from "./fields.js";
import { addCreature, editCreature, gmLine, setOrder, titleOf } from "./gm-forms.js";
import { lookAt, page, rules } from "./ledger.js";

const ON_A_SHEET = ["tag", "weapon", "remove"];
const ELSEWHERE = ["add", "set", "order", "damage", "heal", ...ON_A_SHEET];

export function showOffers({ offers }) {
  byId("offers").hidden = !offers.length;
  const rows = offers.map((offer) =>
    h("div", { class: "offer" }, h("p", {}, `${offer.text}.`), actionButton(offer.actor, offer, "Take it", `Take the offer: ${offer.text}`)),
  );
  fill(byId("offers"), rows);
}

export function showActions(fight) {
  const { actor, cast, board } = fight;
  const region = byId("actions");
  const unfolded = Boolean(region.querySelector("details")?.open);
  region.hidden = fight.at < fight.length;
  if (region.hidden) return;
  if (!actor) {
    return fill(region, h("div", { class: "empty" }, h("p", {}, "Nobody is here yet."), button("Add the first creature", addCreature, { class: "primary" })));
  }
  const self = member(actor.id);
  const [legal, barred] = [false, true].map((refused) => actor.choices.filter((each) => Boolean(each.refusal) === refused));
  // An escape has no target, and is what a held creature most often wants.
  const escapes = legal.some((choice) => !choice.target && choice.odds);
  fill(
    region,
    h(
      "div",
      { class: "heading" },
      h("h2", { class: "actor" }, actor.id === board.turn ? `${self.name}'s turn` : self.name),
      h(
        "div",
        { class: "row" },
        board.turn && actor.id !== board.turn && button(`Back to ${member(board.turn).name}`, () => lookAt({}), { class: "small" }),
        button("Edit", () => editCreature(self, actor.stats), { class: "small quiet" }),
        ON_A_SHEET.map((name) => button(titleOf(name), () => gmLine(name, self.word), { class: "small quiet" })),
      ),
    ),
    actor.sheet.map((line) => h("p", { class: "hint" }, line)),
    (escapes ? [null, ...actor.targets] : [...actor.targets, null]).map((target) => targetRow(actor.id, target, legal)),
    cast.length > actor.targets.length + 1 && otherTarget(actor),
    barred.length > 0 && h("details", { open: unfolded }, h("summary", {}, "Not now, and why"), barredRows(actor.id, barred)),
  );
}

function targetRow(actor, target, legal) {
  const own = legal.filter((choice) => choice.target === target);
  if (!own.length) return null;
  const name = target && member(target).name;
  return h(
    "div",
    { class: "target" },
    h("span", { class: "whom" }, target ? ["on ", h("b", {}, name)] : "itself"),
    h("div", { class: "row" }, own.map((choice) => actionButton(actor, choice, capital(choice.verb), `${capital(choice.verb)} ${name ?? ""}`.trim()))),
  );
}

function actionButton(actor, choice, label, name) {
  const attributes = {
    class: choice.odds ? "action" : "action plain",
    "data-key": name,
    "aria-label": choice.odds ? `${name}, ${choice.odds}` : name,
    title: choice.refusal ?? rules().verbs[choice.verb].summary,
  };
  return button([label, choice.odds && h("span", { class: "chance" }, choice.odds)], () => act(actor, choice), attributes);
}

function otherTarget(actor) {
  const others = page.table.fight.cast.filter(({ id }) => id !== actor.id && !actor.targets.includes(id));
  const select = choose([["", "Someone else…"], ...others.map(({ id, name }) => [id, name])]);
  Object.assign(select, { ariaLabel: "Another target", onchange: () => lookAt({ ...page.look, target: select.value }) });
  select.dataset.key = "another target";
  return h("div", { class: "target" }, h("span", { class: "whom" }, "on"), select);
}

// Each reason once, with its actions. They open all the same, since the GM may force one or take it as a reaction.
function barredRows(actor, barred) {
  const reasons = new Map();
  for (const choice of barred) reasons.set(choice.refusal, [...(reasons.get(choice.refusal) ?? []), choice]);
  return [...reasons].map(([reason, choices]) => {
    const buttons = choices.map((choice) => {
      const label = `${capital(choice.verb)} ${choice.target ? member(choice.target).name : ""}`.trim();
      return button(label, () => act(actor, choice), { class: "small quiet" });
    });
    return h("div", { class: "reason" }, h("p", { class: "hint" }, reason), h("div", { class: "row" }, buttons));
  });
}

export function showTools(fight) {
  const live = fight.at === fight.length;
  const names = Object.keys(rules().verbs).filter((name) => !rules().verbs[name].action && !ELSEWHERE.includes(name));
  const chosen = member(fight.actor?.id)?.word;
  byId("tools").hidden = !live;
  fill(
    byId("tools"),
    h("div", { class: "heading" }, h("h2", {}, "By your word")),
    h("div", { class: "row" }, names.map((name) => button(titleOf(name), () => gmLine(name, chosen), { class: "small", title: rules().verbs[name].summary }))),
  );
  fill(
    byId("roster-tools"),
    button("Add", addCreature, { class: "small", "aria-label": "Add a creature", disabled: !live }),
    button("Order", setOrder, { class: "small", "aria-label": "Change the order", disabled: !live || !fight.cast.length }),
  );
}
