// The creatures in turn order, and the page's title. Both pages draw these.

import { byId, classes, h } from "./dom.js";

export function showTitle(name, board) {
  const turn = board?.creatures.find((each) => each.id === board.turn);
  const when = board?.round ? `Round ${board.round}${turn ? `, ${turn.name}'s turn` : ""}` : "No turn order yet";
  document.title = name ? `${name} · Grapple Ledger` : "Grapple Ledger";
  byId("name").textContent = name ?? "Grapple Ledger";
  if (byId("when").textContent !== when) byId("when").textContent = board ? when : "";
}

// `Goblin 12` is G12, and `Sister Maren` SM.
export function initials(name) {
  const [first, ...rest] = name.split(" ");
  const last = rest.at(-1);
  if (!last) return [...first].slice(0, 2).join("");
  return [...first][0] + (/^\d{1,3}$/.test(last) ? last : [...last][0]);
}

export const sideOf = (creature) => classes(creature.pc ? "pc" : "npc", creature.notes.includes("secret") && "secret");

// `name` is what stands for the name, and `tools` go at the end of the row.
export function creatureRow(creature, board, { name = h("span", {}, creature.name), tools = null, marked = false } = {}) {
  const turn = creature.id === board.turn;
  const down = creature.notes.includes("incapacitated");
  return h(
    "li",
    { class: classes("creature", turn && "turn", down && "down", marked && "marked"), "aria-current": turn && "true" },
    h("span", { class: `token ${sideOf(creature)}`, "aria-hidden": "true" }, initials(creature.name)),
    h(
      "div",
      { class: "about" },
      h("div", { class: "name" }, name, creature.ac !== null && h("span", { class: "ac" }, `AC ${creature.ac}`)),
      creature.maxhp !== null && hitPoints(creature),
      creature.notes.length > 0 &&
        h("div", { class: "notes" }, creature.notes.map((note) => h("span", { class: "chip", "data-note": note }, note))),
    ),
    tools,
  );
}

function hitPoints({ hp, maxhp }) {
  const share = maxhp ? Math.min(hp / maxhp, 1) : 0;
  const level = h("span", { class: share > 0.5 ? "hale" : share > 0.25 ? "hurt" : "failing" });
  level.style.width = `${share * 100}%`;
  return h("div", { class: "hp" }, h("span", { class: "gauge" }, level), h("span", {}, `${hp}/${maxhp} HP`));
}
