// What a ruling would change, in plain words first, and then step by step.

import { Grips } from "../grips.js";
import { counted, html, useState } from "../html.js";
import { openOver } from "../kit/page.js";
import { Answered, Button, Folded, Form, Problem, TextField } from "../kit/parts.js";
import { because, play, useAnswer } from "../kit/server.js";
import { Roster, Step } from "../roster.js";
import { afterRuling } from "./mend.js";
import { Prose } from "./prose.js";
import { Simulation } from "./simulation.js";

const MOST_CREATURES = 12;

export function Preview({ line }) {
  const answer = useAnswer("line", {}, { line: `preview ${line}`, head: "", pressed: true });
  const [reason, setReason] = useState("");
  const [problem, setProblem] = useState("");

  // It writes only on the very fight that was shown.
  async function confirm() {
    const done = await play({ line: line + because(reason) }, answer.head);
    if (done.ok) afterRuling(done);
    else setProblem(done.stale ? "The fight moved on, so nothing was done. This is what would change now." : done.text);
  }

  const simulate = html`<${Button} kind="small" onClick=${() => openOver(Simulation, { ruling: line })}>Simulate<//>`;
  return html`
    <${Answered} title="What would change" answer=${answer} tools=${answer?.ok && simulate}>
      ${({ comparison }) => html`
        <${Form} submit=${confirm}>
          <${Comparison} ...${comparison} />
          <div class="finish">
            <${Problem} text=${problem} />
            <${TextField} label="Reason, for the record" value=${reason} set=${setReason} data-first />
            <button class="primary">Confirm the ruling</button>
          </div>
        <//>`}
    <//>`;
}

export function Comparison({ summary, changes, more, drift, before, after, differing, ending, toCheck }) {
  const cell = (step, absent) =>
    step
      ? html`<td><div class="step ${step.outcome}"><${Step} step=${step} /></div></td>`
      : html`<td class="absent">${absent}</td>`;
  const end = (board) => html`
    <td>
      ${board.grips.length > 0 && html`<${Grips} board=${board} />`}
      <${Roster} board=${board}
        creatures=${board.creatures.filter((each) => differing.includes(each.id)).slice(0, MOST_CREATURES)} />
    </td>`;
  const table = (rows) => html`
    <table class="comparison">
      <thead><tr><th scope="col">Before</th><th scope="col">After</th></tr></thead>
      <tbody>${rows}</tbody>
    </table>`;
  return html`
    ${
      drift.length > 0 &&
      html`<p class="barrier">
        The rules' code has changed since this was played. That alone changes step ${drift.join(", ")}, on both sides.
      </p>`
    }
    <div class="summary">
      ${summary.map((text) => html`<p>${text}</p>`)}
      <h3>In the end</h3>
      ${(ending.length ? ending : ["The fight ends up just as it is."]).map((text) => html`<p>${text}</p>`)}
      <${Prose} rows=${toCheck} inert />
    </div>
    ${
      changes.length > 0 &&
      html`<${Folded} title="Step by step" open>
        ${table(changes.map((each) => html`<tr>${cell(each.before, "Not there.")}${cell(each.after, "Taken out.")}</tr>`))}
        ${more > 0 && html`<p class="hint">And ${counted(more, "more step")}.</p>`}
      <//>`
    }
    ${differing.length > 0 && html`<${Folded} title="The table, both ways">${table(html`<tr>${end(before)}${end(after)}</tr>`)}<//>`}`;
}
