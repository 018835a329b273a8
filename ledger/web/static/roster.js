// A creature and a step, as both pages draw them.

import { classes, html } from "./html.js";

export const turnOf = (board) => board.creatures.find((each) => each.id === board.turn);

export function when(board) {
  const turn = turnOf(board);
  if (board.ended) return "The fight is over";
  return board.round ? `Round ${board.round}${turn ? `, ${turn.name}'s turn` : ""}` : "No turn order yet";
}

export function setTitle(name) {
  document.title = name ? `${name} · Grapple Ledger` : "Grapple Ledger";
}

export const Icon = () => html`<img src=${new URL("icon.svg", import.meta.url)} alt="" width="30" height="30" />`;

export const Trouble = ({ text, shown }) => html`
  <p class="banner bad" role="alert">
    ${text} ${shown && "This is only how things last stood. The page keeps trying."}
  </p>`;

// `Goblin 12` is G12, and `Sister Maren` SM.
export function initials(name) {
  const [first, ...rest] = name.split(" ");
  const last = rest.at(-1);
  if (!last) return [...first].slice(0, 2).join("");
  return [...first][0] + (/^\d{1,3}$/.test(last) ? last : [...last][0]);
}

export const sideOf = (creature) => classes(creature.pc ? "pc" : "npc", creature.secret && "secret");

export const Token = ({ creature }) =>
  html`<span class="token ${sideOf(creature)}" aria-hidden="true">${initials(creature.name)}</span>`;

export const rowClass = (creature, board) =>
  classes(
    "creature",
    creature.id === board.turn && !board.ended && "turn",
    creature.down && "down",
    creature.dead && "dead",
  );

export const Creature = ({ creature }) => html`
  <${Token} creature=${creature} />
  <span class="about ${sideOf(creature)}">
    <span class="name">
      <b>${creature.name}</b> ${creature.ac !== null && html`<span class="ac">AC ${creature.ac}</span>`}
    </span>
    ${creature.maxhp !== null && html`<${HitPoints} ...${creature} />`}
    ${creature.deathSaves && html`<${DeathSaves} ...${creature.deathSaves} />`}
    <${Chips} chips=${creature.chips} />
  </span>`;

export const Roster = ({ board, creatures = board.creatures }) => html`
  <ol class="roster">
    ${creatures.map(
      (each) => html`
        <li key=${each.id} class=${rowClass(each, board)} aria-current=${each.id === board.turn}>
          <${Creature} creature=${each} />
        </li>`,
    )}
  </ol>`;

export const Chips = ({ chips }) =>
  chips.length > 0 &&
  html`<span class="notes">
    ${chips.map(({ text, tone, about }) => html`<span class="chip ${tone}" title=${about}>${text}</span> `)}
  </span>`;

function HitPoints({ hp, maxhp, temp }) {
  const share = maxhp ? Math.min(hp / maxhp, 1) : 0;
  const level = share > 0.5 ? "hale" : share > 0.25 ? "hurt" : "failing";
  return html`
    <span class="hp">
      <span class="gauge"><span class=${level} style=${{ width: `${share * 100}%` }} /></span>
      <span>${hp}/${maxhp}<span class="unit"> HP</span>${temp > 0 && html` <b>+${temp}</b>`}</span>
    </span>`;
}

const DeathSaves = ({ successes, failures }) => html`
  <span class="death-saves">
    Saves: <b class="success">${successes} passed</b>, <b class="failure">${failures} failed</b>
  </span>`;

export const Step = ({ step }) => html`
  <span class="number">${step.number}</span>
  <span>
    <b>${step.headline}</b>
    ${step.disputed && html` <span class="chip warn">in dispute</span>`}
    ${step.ruled && html` <span class="chip ruled">${step.ruled}</span>`}
    ${step.by && html` <span class="chip effect">from ${step.by}'s seat</span>`}
    ${step.details?.length > 0 && html` <small>${step.details.join(" ")}</small>`}
  </span>`;
