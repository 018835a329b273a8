// The party: how each stands, its levels and rests, and bringing it from the last fight.

import { html } from "../html.js";
import { Pools } from "../kit/actions.js";
import { openOver, page } from "../kit/page.js";
import { Answered, Button, Problem, usePlay } from "../kit/parts.js";
import { useAnswer } from "../kit/server.js";
import { Creature } from "../roster.js";
import { CreaturePanel } from "./creature.js";
import { openForm } from "./form.js";
import { Prose } from "./prose.js";

export const Coming = ({ from, members }) => html`<p class="hint">As ${from} left them: ${members.join(", ")}.</p>`;

export function Party() {
  const answer = useAnswer("party");
  const [problem, attempt] = usePlay();
  const stay = (draft) => attempt({ drafts: [draft] }, () => {});
  function member({ id, about, pools, buttons }) {
    const creature = page.table.fight.board.creatures.find((each) => each.id === id);
    const button = (label, act) =>
      html`<${Button} kind="small" aria-label="${label}: ${creature.name}" onClick=${act}>${label}<//>`;
    return (
      creature &&
      html`<li key=${id}>
        <div class="item member">
          <div class="creature pc"><${Creature} creature=${creature} /></div>
          <p class="hint">${about}</p>
          ${buttons.map((each) => button(each.title, () => openForm(each)))} ${button("Open", () => openOver(CreaturePanel, { id }))}
        </div>
        <${Pools} pools=${pools} play=${stay} />
      </li>`
    );
  }
  return html`
    <${Answered} title="The party" answer=${answer}>
      ${({ members, lines, coming, news }) => html`
        ${news.length > 0 && html`<div class="barrier"><${Prose} rows=${news} /></div>`}
        <div class="row">
          ${coming && html`<${Button} kind="primary" data-first onClick=${() => stay(coming.draft)}>Bring the party<//>`}
          ${lines.map((each) => html`<${Button} key=${each.title} onClick=${() => openForm(each)}>${each.title}<//>`)}
        </div>
        ${coming && html`<${Coming} ...${coming} />`}
        <${Problem} text=${problem} />
        <ol class="entries">${members.map(member)}</ol>`}
    <//>`;
}
