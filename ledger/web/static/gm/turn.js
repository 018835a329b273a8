// What a creature may do, as buttons; the saves and offers that wait; and the GM's own lines.

import { html, useLayoutEffect, useState } from "../html.js";
import { Action, ActionGroups, Pools, Prompts } from "../kit/actions.js";
import { open, page } from "../kit/page.js";
import { Answered, arrowKeys, Button, ChoiceField, Folded, useElement } from "../kit/parts.js";
import { send, useAnswer } from "../kit/server.js";
import { Chips } from "../roster.js";
import { Bestiary } from "./bestiary.js";
import { openForm } from "./form.js";
import { Recap } from "./recap.js";
import { Difficulty } from "./simulation.js";
import { Traits } from "./traits.js";

// `panels` has those that lead back here, which this module cannot import.
export function Turn({ fight, panels }) {
  const element = useElement();
  useLayoutEffect(() => {
    const first = element.current.querySelector("[data-home]") ?? document.getElementById("next");
    first?.focus({ preventScroll: true });
    for (const scrolled of document.querySelectorAll("#table, #stage")) scrolled.scrollTop = 0;
  }, [page.homecomings]);
  const { ended, creatures } = fight.board;
  const creature = fight.turn && creatures.find((each) => each.id === fight.actor?.id);
  const actions =
    creature &&
    html`<section aria-label="Actions">
      <div class="heading">
        <h2 class="large">${creature.name}'s turn</h2>
        <${Chips} chips=${creature.chips} />
      </div>
      <${Actions} actor=${fight.actor} />
    </section>`;
  return html`
    <div id="turn" ref=${element}>
      <${Prompts} waiting=${fight.waiting} press=${openForm} />
      ${ended ? html`<${Ended} ...${panels}>${actions}<//>` : actions || html`<${Preparing} fight=${fight} ...${panels} />`}
      ${fight.areas.length > 0 && !ended && html`<section aria-label="Areas">${fight.areas.map(area)}</section>`}
      ${creature && !creature.pc && !ended && html`<${Traits} key=${creature.id} id=${creature.id} framed />`}
      <section aria-label="By your word"><${Lines} lines=${fight.lines} /></section>
    </div>`;
}

// With its creature named and no dice to ask for, a move needs no form.
function area({ title, inside, buttons }) {
  const press = (each) =>
    each.draft.targets && !page.table.fight.tableDice ? send({ drafts: [each.draft] }) : openForm(each);
  return html`
    <div class="item area" key=${title} role="group" aria-label=${title}>
      <p><b>${title}</b> <span class="hint">${inside.join(", ") || "Nobody is in it."}</span></p>
      ${buttons.map((each) => html`<${Button} kind="small" onClick=${() => press(each)}>${each.title}<//>`)}
    </div>`;
}

const Ended = ({ Party, NewFight, children }) => html`
  <section class="ended" aria-label="The end">
    <div class="heading"><h2 class="large">The fight is over</h2></div>
    <div class="row">
      <${Button} data-home onClick=${() => open(Recap)}>Read the recap<//>
      <${Button} onClick=${() => open(Party)}>Rest the party<//>
      <${Button} onClick=${() => open(NewFight)}>New fight<//>
    </div>
    ${children && html`<${Folded} title="Play on all the same">${children}<//>`}
  </section>`;

function Preparing({ fight, Party }) {
  const line = (verb) => () => openForm(fight.roster[verb]);
  const peopled = fight.cast.length > 0;
  return html`
    <section aria-label="Getting ready">
      <div class="heading"><h2 class="large">Who is in this fight?</h2></div>
      <div class="row">
        <${Button} data-home onClick=${line("add")}>Add a creature<//>
        <${Button} onClick=${() => open(Party)}>The party<//>
        <${Button} onClick=${() => open(Bestiary)}>Load stat blocks<//>
        ${peopled && html`<${Button} onClick=${() => open(Difficulty)}>Is it too hard?<//>`}
        ${peopled && html`<${Button} onClick=${line("order")}>Roll initiative<//>`}
        ${peopled && !fight.secret && !fight.shown && html`<${Button} onClick=${() => send({ line: "reveal" })}>Show it to the players<//>`}
      </div>
      ${fight.shown && html`<p class="hint">The players can see it, and give their initiative from their seats.</p>`}
      ${peopled && html`<p class="hint">Click a creature to give it weapons and powers.</p>`}
    </section>`;
}

function Actions({ actor, ruling = undefined }) {
  const press = (each) => openForm(each, ruling);
  const barred = (each) =>
    html`<div class="reason"><${Action} action=${each} press=${press} /> <p class="hint">${each.refusal}</p></div>`;
  return html`
    <p class="hint">${actor.sheet[0]}</p>
    ${!ruling && html`<${Pools} pools=${actor.pools} play=${(draft) => send({ drafts: [draft] })} />`}
    <${ActionGroups} groups=${actor.groups} press=${press} />
    ${actor.barred.length > 0 && html`<${Folded} title="Not now, and why">${actor.barred.map(barred)}<//>`}`;
}

const Lines = ({ lines, ruling = undefined }) => html`
  <div class="group">
    <h3>By your word</h3>
    <div class="row" onKeyDown=${arrowKeys}>
      ${lines.map((each) => html`<${Button} kind="small" onClick=${() => openForm(each, ruling)}>${each.title}<//>`)}
    </div>
  </div>`;

// The same buttons for a creature out of its turn or, with `ruling`, at an earlier step.
/** @param {{title: string, actor?: string, ruling?: {kind: string, step: number}}} _ */
export function Moves({ title, actor: first, ruling }) {
  const [actor, setActor] = useState(first);
  const answer = useAnswer("moves", { actor, step: ruling?.step, kind: ruling?.kind });
  return html`
    <${Answered} title=${title} answer=${answer}>
      ${(moves) => html`
        ${ruling && html`<${Prompts} waiting=${moves.waiting} press=${(each) => openForm(each, ruling)} />`}
        ${
          moves.actor &&
          html`<div class="fields">
            <${ChoiceField} label="Who acts" value=${moves.actor.id} set=${setActor}
              options=${moves.cast.map((each) => [each.id, each.name])} />
          </div>
          <${Actions} actor=${moves.actor} ruling=${ruling} />`
        }
        ${ruling && html`<${Lines} lines=${moves.lines} ruling=${ruling} />`}`}
    <//>`;
}
