// One creature: its HP, its conditions and effects, and all that is on its sheet.

import { capital, html, useState } from "../html.js";
import { Pools } from "../kit/actions.js";
import { isPast, openOver, page } from "../kit/page.js";
import { Answered, arrowKeys, Button, ChoiceField, Form, Problem, TextField, Toggle, usePlay } from "../kit/parts.js";
import { ask, useAnswer, working } from "../kit/server.js";
import { Creature } from "../roster.js";
import { openForm } from "./form.js";
import { Traits } from "./traits.js";
import { Moves } from "./turn.js";

// While the page looks back, it shows the creature as it then was, and has nothing to press.
export function CreaturePanel({ id }) {
  const { board, turn, at } = page.table.fight;
  const past = isPast();
  const answer = useAnswer("creature", { id, at: past ? at : null });
  const [problem, attempt] = usePlay();
  const stay = (draft) => attempt({ drafts: [draft] }, () => {});
  const change = (button) => () => stay(button.draft);
  const act = html`<${Button} kind="small" onClick=${() => openOver(Moves, { title: "Out of turn", actor: id })}>
    Act out of turn<//>`;
  const row = board.creatures.find((each) => each.id === id);
  const condition = (each, place) => html`
    <${Toggle} key=${each.title} on=${each.on} tabindex=${place ? -1 : 0}
      onClick=${each.asks ? () => openForm(each) : change(each)}>${each.title}<//>`;
  return html`
    <${Answered} title="${row?.name ?? "Gone"}${past ? ", looking back" : ""}" answer=${answer}
      tools=${!past && id !== turn && act}>
      ${(sheet) => html`
        ${row && html`<div class="creature"><${Creature} creature=${row} /></div>`}
        ${sheet.types && html`<${HitPoints} id=${id} types=${sheet.types} />`}
        <${Problem} text=${problem} />
        <${Pools} pools=${sheet.pools} play=${stay} />
        ${
          sheet.conditions &&
          html`<div class="group" role="group" aria-label="Conditions">
            <h3>Conditions</h3>
            <div class="row" onKeyDown=${arrowKeys}>${sheet.conditions.map(condition)}</div>
          </div>`
        }
        ${sheet.lists.map((list) => html`<${List} key=${list.title} ...${list} change=${change} />`)}
        ${!past && html`<${Traits} id=${id} />`}
        <div class="group">
          <h3>Sheet</h3>
          <div>
            <p class="hint">${sheet.sheet}</p>
            <div class="row">
              ${sheet.lines?.map((each) => html`<${Button} kind="small" onClick=${() => openForm(each)}>${each.title}<//>`)}
            </div>
          </div>
        </div>`}
    <//>`;
}

function HitPoints({ id, types }) {
  const [amount, setAmount] = useState("");
  const [type, setType] = useState("");
  const [problem, attempt] = usePlay();
  const drafts = {
    damage: { verb: "damage", words: type ? { amount, type } : { amount } },
    heal: { verb: "heal", words: { amount } },
    temp: { verb: "heal", words: { amount, temporary: true } },
  };
  async function submit(button) {
    const draft = { ...drafts[button], targets: [id] };
    // Under table dice, a blow may need dice that are not the ledger's to roll, and then the whole form asks for them.
    const form = page.table.fight.tableDice && (await working(ask("form", {}, { draft })));
    if (form?.blanks) openForm({ draft, heading: capital(button) });
    else await attempt({ drafts: [draft] });
  }
  return html`
    <${Form} submit=${submit}>
      <div class="hit-points">
        <${TextField} label="Amount" value=${amount} set=${setAmount} required data-first placeholder="7 or 2d6" />
        <${ChoiceField} label="Type" value=${type} set=${setType}
          options=${[["", "—"], ...types.map((each) => [each, capital(each)])]} />
        <button class="primary" value="damage">Damage</button>
        <button value="heal">Heal</button>
        <button value="temp">Temporary HP</button>
      </div>
      <${Problem} text=${problem} />
    <//>`;
}

// Effects, weapons, powers or tags. Each may have a form that edits it, and a line that takes it away.
const List = ({ title, items, add, change }) => html`
  <div class="group" role="group" aria-label=${title}>
    <h3>${title}</h3>
    <div>
      ${items.map(
        ({ name, about, edit, remove }) => html`
          <div class="item">
            <p><b>${name}</b> <span class="hint">${about}</span></p>
            ${edit && html`<${Button} kind="small" aria-label="Edit ${name}" onClick=${() => openForm(edit)}>Edit<//>`}
            ${
              remove &&
              html`<${Button} kind="small" aria-label="${remove.title} ${name}" onClick=${change(remove)}>
                ${remove.title}<//>`
            }
          </div>`,
      )}
      ${add && html`<${Button} kind="small" onClick=${() => openForm(add)}>${add.title}<//>`}
    </div>
  </div>`;
