// The table as the players see it, on their page and on a seat's.

import { swap } from "./follow.js";
import { Grips } from "./grips.js";
import { html, reversed } from "./html.js";
import { Chips, Icon, Roster, Step, Token, Trouble, turnOf } from "./roster.js";

/** @type {string | null} */
let movedAt = null;

// The page follows whichever fight is played. It says so until that fight has moved on.
function moved(fight) {
  const [now, before] = [JSON.stringify([fight.name, fight.steps.at(-1)?.number]), swap("followed", fight.name)];
  if (before && before !== fight.name) movedAt = now;
  return movedAt === now;
}

export const Top = ({ fight, trouble, children }) => html`
  <header>
    <${Icon} />
    <div class="title"><h1>${fight?.name ?? "Grapple Ledger"}</h1></div>
    ${children}
    ${fight && html`<a class="button small" href="/players/recap" target="_blank" rel="noreferrer">Recap</a>`}
  </header>
  ${trouble && html`<${Trouble} text=${trouble} shown=${fight} />`}
  ${fight && moved(fight) && html`<p class="banner" role="status">The table has moved to ${fight.name}.</p>`}`;

export const Waiting = () => html`
  <main class="welcome">
    <h2>The fight has not started</h2>
    <p>Leave this page open, and it will follow along.</p>
  </main>`;

// `children` are a seat's own part, and `beside` gives what it has for each step.
export const Table = ({ fight: { board, steps, rulings }, stale, beside = (_step) => null, children }) => html`
  <main id="table" inert=${stale}>
    <${Now} board=${board} latest=${reversed(steps).find((step) => !step.passing)} rulings=${rulings} />
    ${children}
    <section id="roster" aria-labelledby="roster-title">
      <div class="heading"><h2 id="roster-title">Turn order</h2></div>
      ${board.creatures.length ? html`<${Roster} board=${board} />` : html`<p class="empty">Nobody is here yet.</p>`}
    </section>
    ${
      board.grips.length > 0 &&
      html`<section id="grips" aria-labelledby="grips-title">
        <div class="heading"><h2 id="grips-title">Who holds whom</h2></div>
        <${Grips} board=${board} />
      </section>`
    }
    <section id="steps" aria-labelledby="steps-title">
      <div class="heading"><h2 id="steps-title">Latest steps</h2></div>
      <ol>
        ${reversed(steps).map((step) => html`<li key=${step.number} class="step ${step.outcome}"><${Step} step=${step} />${beside(step)}</li>`)}
      </ol>
    </section>
  </main>`;

// What a phone shows without scrolling.
function Now({ board, latest, rulings = [] }) {
  const turn = !board.ended && turnOf(board);
  const waiting = [...board.due, ...board.offers];
  const title = turn ? `${turn.name}'s turn` : board.round ? "Wait for your turn" : "Roll for initiative";
  return html`
    <section id="now" aria-label="Now" aria-live="polite">
      <div class="whose">
        ${turn && html`<${Token} creature=${turn} />`}
        <div>
          <h2>${board.ended ? "The fight is over" : title}</h2>
          ${board.round && html`<p class="hint">Round ${board.round}${turn && board.then && `. Then ${board.then}.`}</p>`}
          ${turn && html`<${Chips} chips=${turn.chips} />`}
        </div>
      </div>
      ${latest && html`<p class="step ${latest.outcome}"><${Step} step=${latest} /></p>`}
      ${rulings.length > 0 && html`<div class="ruling">${rulings.map((text) => html`<p>${text}</p>`)}</div>`}
      ${waiting.length > 0 && html`<div class="prompts">${waiting.map((text) => html`<p>${text}</p>`)}</div>`}
    </section>`;
}
