// The steps so far, newest first, and looking back at the table as it was.

import { classes, counted, html, reversed, useLayoutEffect } from "../html.js";
import { goHome, isPast, open, page } from "../kit/page.js";
import { arrowKeys, Button, useElement } from "../kit/parts.js";
import { lookAt, working } from "../kit/server.js";
import { Step, when } from "../roster.js";
import { History } from "./history.js";
import { Mend } from "./mend.js";
import { Preview } from "./preview.js";
import { StepPanel } from "./step.js";
import { Moves } from "./turn.js";

const AT_A_TIME = 100;

export function Timeline({ fight }) {
  const { steps, conflicts, looseEnds, disputes } = fight;
  const list = useElement();
  useLayoutEffect(() => {
    list.current.scrollTop = 0;
  }, [fight.number, fight.length]);
  const opened = page.panels.find((each) => each.View === StepPanel)?.props.number;
  const row = (step, place) => html`
    <li key=${step.number}>
      <button type="button" tabindex=${place ? -1 : 0} onClick=${() => (isPast() ? lookAt({ ...page.look, at: step.at }) : open(StepPanel, { number: step.number }))}
        class=${classes("step", step.outcome, step.verb === "next" && "passing", step.at > fight.at && "later")}
        aria-current=${step.number === opened || (isPast() && step.at === fight.at)}>
        <${Step} step=${{ ...step, disputed: disputes.includes(step.number) }} />
      </button>
    </li>`;
  const earlier = () => lookAt({ ...page.look, back: steps.length + AT_A_TIME });
  return html`
    <section id="timeline" aria-labelledby="timeline-title">
      <div class="heading">
        <h2 id="timeline-title">Timeline</h2>
        <div class="row" inert=${isPast()}>
          ${conflicts.length > 0 && html`<${Button} kind="small bad" onClick=${() => open(Mend)}>${counted(conflicts.length, "conflict")}<//>`}
          ${looseEnds > 0 && html`<${Button} kind="small warn" onClick=${() => open(Mend)}>${looseEnds} to settle<//>`}
          ${disputes.length > 0 && html`<${Button} kind="small warn" onClick=${() => open(History)}>${counted(disputes.length, "dispute")}<//>`}
          <${Button} kind="small" onClick=${() => open(History)}>History<//>
        </div>
      </div>
      <ol class="steps" ref=${list} onKeyDown=${arrowKeys}>
        ${reversed(steps).map(row)}
        ${steps[0]?.at > 1 && html`<li><${Button} kind="small quiet" onClick=${earlier}>Earlier steps<//></li>`}
      </ol>
    </section>`;
}

export function Past({ fight }) {
  const step = fight.steps.find((each) => each.at === fight.at);
  const next = fight.steps.find((each) => each.at === fight.at + 1).number;
  // The slider's end is the present, however far that moves on.
  const scrub = ({ target }) => lookAt(target.valueAsNumber < fight.length ? { at: target.valueAsNumber } : {});
  return html`
    <section class="past" aria-label="Looking back">
      <div class="heading">
        <h2 class="large">Looking back: ${when(fight.board)}</h2>
        <${Button} kind="primary" onClick=${() => working(lookAt({}).then(goHome))}>Back to now<//>
      </div>
      <input type="range" min="0" max=${fight.length} value=${page.look.at} aria-label="Scrub the timeline"
        onInput=${scrub} />
      <p class="hint">${step ? "The table is as it stood just after this step." : "The table is as it stood at the start."}</p>
      ${step && html`<p class="step ${step.outcome}"><${Step} step=${step} /></p>`}
      <div class="row">
        <${Button} onClick=${() => open(Moves, { title: `Before step ${next}`, ruling: { kind: "insert", step: next } })}>
          Insert a step here<//>
        <${Button} onClick=${() => open(Preview, { line: `rewind ${next}` })}>Rewind to here<//>
      </div>
    </section>`;
}
