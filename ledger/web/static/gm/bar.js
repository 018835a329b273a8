// The top of the page: where the fight stands, the campaign's panels, and Undo, Redo and Next turn.

import { html } from "../html.js";
import { goHome, isPast, open, page, update } from "../kit/page.js";
import { Button } from "../kit/parts.js";
import { play, send } from "../kit/server.js";
import { Icon, when } from "../roster.js";
import { Campaign } from "./campaign.js";
import { openForm } from "./form.js";
import { Party } from "./party.js";
import { Recap } from "./recap.js";
import { Share } from "./share.js";
import { Simulation } from "./simulation.js";

export const Bar = ({ fight, stale }) => html`
  <header>
    <${Icon} />
    <div class="title">
      <h1>${fight?.name ?? "Grapple Ledger"}</h1>
      ${fight && !stale && html`<p id="when">${when(fight.board)}</p>`}
    </div>
    ${fight && !stale && html`<${Buttons} fight=${fight} />`}
  </header>`;

function Buttons({ fight }) {
  const panels = { Fights: Campaign, Party, Players: Share, Recap, Simulate: Simulation };
  const past = isPast();
  return html`
    <nav aria-label="The campaign">
      ${Object.entries(panels).map(([name, View]) => html`<${Button} kind="quiet" disabled=${past && View === Party} onClick=${() => open(View)}>${name}<//>`)}
    </nav>
    <div class="controls">
      <${Move} verb="undo" label="Undo" what=${!past && fight.undoes} />
      ${fight.redoes && html`<${Move} verb="redo" label="Redo" what=${!past && fight.redoes} />`}
      <${Button} id="next" kind=${fight.board.ended ? "" : "primary"} data-repeats disabled=${past || !fight.cast.length} title="The key is N"
        onClick=${fight.turn ? nextTurn : () => openForm(fight.roster.order, undefined, [])}>
        ${fight.turn ? "Next turn" : "Start round 1"}
      <//>
    </div>`;
}

const Move = ({ verb, label, what }) => html`
  <${Button} kind="move" aria-disabled=${!what} title=${what || undefined} onClick=${() => what && send({ line: verb })}>
    ${label} ${what && html` <small>${what}</small>`}
  <//>`;

async function nextTurn() {
  const answer = await play({ line: "next" });
  if (answer.ok) return goHome();
  // Under table dice, the end of a turn may need dice, which its form asks for.
  if (answer.stale || !page.table.fight.tableDice) update({ answer });
  else if (page.panels.at(-1)?.props.draft?.verb !== "next")
    openForm({ heading: "End the turn", draft: { verb: "next" } });
}
