// What the seats have sent: a card for each proposal, with its result, and one for each player's dispute.

import { html, useState } from "../html.js";
import { isPast, open, page } from "../kit/page.js";
import { Box, Button, Problem } from "../kit/parts.js";
import { amend, play, send, useAnswer } from "../kit/server.js";
import { Step } from "../roster.js";
import { openForm } from "./form.js";
import { Prose } from "./prose.js";
import { StepPanel } from "./step.js";

export function Proposals() {
  const { head, proposals = [], disputes = [] } = useAnswer("proposals") ?? {};
  return (
    proposals.length + disputes.length > 0 &&
    html`<section id="proposals" aria-label="From the players" aria-live="polite" inert=${isPast()}>
      ${proposals.map((each) => html`<${Proposal} key=${each.number} head=${head} ...${each} />`)}
      ${disputes.map((each) => html`<${Dispute} key="step ${each.number}" step=${each} />`)}
    </section>`
  );
}

function Proposal({ number, heading, draft, fight, moved, rows, refusal, needsDice, head }) {
  const [problem, setProblem] = useState("");
  const [reason, setReason] = useState(/** @type {string | null} */ (null));
  // It is played only on the very fight that its result was worked out on.
  async function accept(blanks = false) {
    const answer = await play({ drafts: [{ ...draft, blanks }], proposal: number }, head);
    setProblem(
      answer.stale ? "The fight moved on, so nothing was done. This is the result now." : answer.ok ? "" : answer.text,
    );
  }
  const decline = async () => setProblem((await amend("decline", { proposal: number, reason: reason ?? "" })).text);
  const button = (label, act, kind = "") =>
    html`<${Button} kind="small ${kind}" aria-label="${label}: ${heading}" onClick=${act}>${label}<//>`;
  const here = fight === page.table.fight.number;
  return html`
    <article>
      <h3>${heading}</h3>
      <div class="row">
        ${rows && button("Accept", () => accept(), "primary")}
        ${needsDice && button("Roll the blanks", () => accept(true), "primary")}
        ${here ? button("Edit", () => openForm({ draft, heading, proposal: number }, undefined, [])) : button("Go to it", () => send({ line: `use ${fight}` }))}
        ${button("Decline", decline)}
        ${reason === null && button("Say why", () => setReason(""), "quiet")}
      </div>
      ${moved && here && html`<p class="hint">The fight has moved on since it was sent. It was checked again.</p>`}
      ${rows ? html`<${Prose} rows=${rows} inert />` : html`<p class="barrier">${refusal}</p>`}
      <${Problem} text=${problem} />
      ${reason !== null && html`<${Box} aria-label="Why it is declined" placeholder="Why not, for the player" maxlength="300" value=${reason} set=${setReason} />`}
    </article>`;
}

const Dispute = ({ step }) => html`
  <article>
    <h3>${step.disputer} disputes a step</h3>
    <div class="step ${step.outcome}"><${Step} step=${step} /></div>
    <p><q>${step.reason}</q></p>
    <div class="row">
      <${Button} kind="small primary" onClick=${() => open(StepPanel, { number: step.number })}>Rule on step ${step.number}<//>
      <${Button} kind="small" onClick=${() => send({ line: `uphold ${step.number}` })}>Let it stand<//>
    </div>
  </article>`;
