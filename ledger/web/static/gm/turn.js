// What a creature may do, as buttons; the saves and offers that wait; and the GM's own lines.

import { classes, html, useLayoutEffect, useState } from "../html.js";
import { Chips } from "../roster.js";
import { Bestiary } from "./bestiary.js";
import { openForm } from "./form.js";
import { open, page } from "./page.js";
import { Answered, arrowKeys, Button, ChoiceField, Folded, useElement } from "./parts.js";
import { Party } from "./party.js";
import { send, useAnswer } from "./server.js";

export function Turn({ fight }) {
  const element = useElement();
  useLayoutEffect(() => {
    const first = element.current.querySelector("[data-home]") ?? document.getElementById("next");
    first?.focus({ preventScroll: true });
    for (const scrolled of document.querySelectorAll("#table, #stage")) scrolled.scrollTop = 0;
  }, [page.homecomings]);
  const creature = fight.board.creatures.find((each) => each.id === fight.actor?.id);
  return html`
    <div id="turn" ref=${element}>
      <${Prompts} ...${fight} />
      ${!fight.turn && html`<${Preparing} fight=${fight} />`}
      ${
        fight.turn &&
        creature &&
        html`<section aria-label="Actions">
          <div class="heading">
            <h2 class="large">${creature.name}'s turn</h2>
            <${Chips} chips=${creature.chips} />
          </div>
          <${Actions} actor=${fight.actor} />
        </section>`
      }
      <section aria-label="By your word"><${Lines} lines=${fight.lines} /></section>
    </div>`;
}

function Preparing({ fight }) {
  const line = (verb) => () => openForm(fight.roster[verb]);
  const reveal = () => send({ line: "reveal" });
  return html`
    <section aria-label="Getting ready">
      <div class="heading"><h2 class="large">Who is in this fight?</h2></div>
      <div class="row">
        <${Button} data-home onClick=${line("add")}>Add a creature<//>
        <${Button} onClick=${() => open(Bestiary)}>Load stat blocks<//>
        ${page.table.encounters.length > 1 && html`<${Button} onClick=${() => open(Party)}>Bring the party<//>`}
        ${fight.cast.length > 0 && html`<${Button} onClick=${line("order")}>Roll initiative<//>`}
        ${fight.cast.length > 0 && !fight.secret && html`<${Button} onClick=${reveal}>Show it to the players<//>`}
      </div>
      ${fight.cast.length > 0 && html`<p class="hint">Click a creature to give it weapons and powers.</p>`}
    </section>`;
}

function Prompts({ due, offers, ruling = undefined }) {
  const prompt = (each) => html`
    <div class="prompt">
      <p>${each.told}</p>
      <${Button} data-home kind="small" aria-label=${each.heading} onClick=${() => openForm(each, ruling)}>
        ${each.title} ${each.odds && html` <span class="chance">${each.odds}</span>`}
      <//>
    </div>`;
  const all = [...due, ...offers];
  return all.length > 0 && html`<section class="prompts" aria-label="Waiting">${all.map(prompt)}</section>`;
}

function Actions({ actor, ruling = undefined }) {
  const button = (each, minor = true) => html`
    <${Button} key=${each.title} kind=${classes("action", each.refusal && "barred", minor && "small")} title=${each.refusal ?? each.summary}
      data-home=${(!minor && !each.refusal) || undefined} onClick=${() => openForm(each, ruling)}>
      ${each.title} ${each.hint && html` <small>${each.hint}</small>`}
    <//>`;
  const group = ({ title, minor, buttons }) => html`
    <div class="group" key=${title} role="group" aria-label=${title}>
      <h3>${title}</h3>
      <div class="row">${buttons.map((each) => button(each, minor))}</div>
    </div>`;
  return html`
    <p class="hint">${actor.sheet[0]}</p>
    <div onKeyDown=${arrowKeys}>${actor.groups.map(group)}</div>
    ${
      actor.barred.length > 0 &&
      html`<${Folded} title="Not now, and why">
        ${actor.barred.map((each) => html`<div class="reason">${button(each)} <p class="hint">${each.refusal}</p></div>`)}
      <//>`
    }`;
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
  const answer = useAnswer("moves", { actor, step: ruling?.step });
  return html`
    <${Answered} title=${title} answer=${answer}>
      ${(moves) => html`
        ${ruling && html`<${Prompts} ...${moves} ruling=${ruling} />`}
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
