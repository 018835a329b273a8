// What rulings leave for the GM to settle: steps in conflict, and what only the table can judge.

import { counted, html, useState } from "../html.js";
import { goHome, open, page, update } from "../kit/page.js";
import { Answered, Button } from "../kit/parts.js";
import { useAnswer } from "../kit/server.js";
import { Step } from "../roster.js";
import { Advice } from "./prose.js";

const AT_A_TIME = 50;

export function afterRuling(answer) {
  const { comparison, gist } = answer;
  if (gist) update({ answer: { ...answer, rows: gist } });
  const { conflicts, looseEnds } = page.table.fight;
  const more =
    page.panels.some((each) => each.View === Mend) || comparison?.conflicts > 0 || comparison?.toCheck.length > 0;
  if (more && conflicts.length + looseEnds > 0) open(Mend);
  else goHome();
}

export function Mend() {
  const [most, setMost] = useState(AT_A_TIME);
  const answer = useAnswer("conflicts", { most });
  const buttons = (mends) => mends.map((each) => html`<${Advice} ...${each} />`);
  const conflict = (step) => html`
    <li key=${step.number}>
      <div class="step conflict"><${Step} step=${step} /></div>
      <div class="row" role="group" aria-label="Mend step ${step.number}">
        ${buttons([...step.mends, { title: "Change it", step: step.number }])}
      </div>
    </li>`;
  const looseEnd = ({ text, mends }) => html`
    <li key=${text}><p>${text}</p><div class="row" role="group" aria-label=${text}>${buttons(mends)}</div></li>`;
  return html`
    <${Answered} title="Left to settle" answer=${answer}>
      ${({ steps, total, looseEnds, looseTotal }) => html`
        ${
          total > 0 &&
          html`<div class="item">
            <p>${counted(total, "step")} no longer ${total > 1 ? "fit" : "fits"}. A step in conflict has no effect.</p>
            ${total > 1 && html`<${Advice} title="Take them all out" line="void conflicts" previewed />`}
          </div>`
        }
        <ol class="entries">${steps.map(conflict)}</ol>
        ${
          looseTotal > 0 &&
          html`<div class="heading">
            <h3>Only you can judge</h3>
            ${looseTotal > 1 && html`<${Advice} title="Let them all stand" line="uphold all" />`}
          </div>`
        }
        <ol class="entries">${looseEnds.map(looseEnd)}</ol>
        ${total + looseTotal === 0 && html`<p class="empty">Nothing is left to settle.</p>`}
        ${Math.max(total, looseTotal) > most && html`<${Button} onClick=${() => setMost(most + AT_A_TIME)}>Show more<//>`}
        <div class="finish"><${Button} kind="primary" data-first onClick=${goHome}>Play on<//></div>`}
    <//>`;
}
