// A step that was played: the form that made it, why it went as it did, and all that a GM may rule on it.

import { html, useState } from "../html.js";
import { goHome, openOver } from "../kit/page.js";
import { Answered, arrowKeys, Button, Form, Panel, Problem, TextField, usePlay } from "../kit/parts.js";
import { because, lookAt, useAnswer, working } from "../kit/server.js";
import { StepForm } from "./form.js";
import { Preview } from "./preview.js";
import { Advice, Prose } from "./prose.js";
import { Moves } from "./turn.js";

export function StepPanel({ number }) {
  const step = useAnswer("step", { step: number });
  const title = `Step ${number}`;
  if (!step?.ok) return html`<${Answered} title=${title} answer=${step} />`;
  return html`
    <${StepForm} key=${step.version} title=${title} draft=${step.draft} ruling=${{ kind: "change", step: number }}>
      <${Headline} step=${step} />
      ${step.rulings.map((text) => html`<p><span class="chip ruled">${text}</span></p>`)}
      ${step.disputed && html`<p class="barrier">In dispute${step.objection ? `: ${step.objection}` : "."}</p>`}
      ${step.mends.length > 0 && html`<div class="row">${step.mends.map((each) => html`<${Advice} ...${each} />`)}</div>`}
      <${Rulings} step=${step} />
    <//>`;
}

const Headline = ({ step }) => html`
  <div class="headline ${step.outcome}"><b>${step.headline}</b> <p class="hint">${step.details.join(" ")}</p></div>`;

function Rulings({ step }) {
  const { number } = step;
  const moves = (kind, title) => () => openOver(Moves, { title, ruling: { kind, step: number } });
  const preview = (line) => () => openOver(Preview, { line });
  // Both mean the moment just after the step, which for the last one is now.
  const later = step.following && {
    "Look back": () => working(lookAt({ at: step.at }).then(goHome)),
    "Rewind to here": preview(`rewind ${step.following}`),
  };
  const buttons = {
    "Why?": () => openOver(Why, { number }),
    [step.disputed ? "Let it stand" : "Dispute"]: () => openOver(Dispute, { step }),
    "Take it out": preview(`void ${number}`),
    Replace: moves("replace", `In place of step ${number}`),
    "Insert before": moves("insert", `Before step ${number}`),
    ...later,
  };
  return html`
    <div class="row rulings" onKeyDown=${arrowKeys}>
      ${Object.entries(buttons).map(([label, act]) => html`<${Button} kind="small" onClick=${act}>${label}<//>`)}
    </div>`;
}

function Why({ number }) {
  const answer = useAnswer("why", { step: number });
  return html`
    <${Answered} title="Why step ${number} went so" answer=${answer}>${({ rows }) => html`<${Prose} rows=${rows} />`}<//>`;
}

function Dispute({ step }) {
  const [reason, setReason] = useState("");
  const [problem, attempt] = usePlay();
  const [verb, title, says] = step.disputed
    ? ["uphold", `Let step ${step.number} stand`, "The dispute is closed, and nothing changes."]
    : ["dispute", `Dispute step ${step.number}`, "The objection is recorded, and play goes on."];
  return html`
    <${Panel} title=${title}>
      <${Headline} step=${step} />
      <${Form} submit=${() => attempt({ line: `${verb} ${step.number}${because(reason)}` })}>
        <div class="fields"><${TextField} label="Reason" wide data-first value=${reason} set=${setReason} /></div>
        <div class="finish">
          <${Problem} text=${problem} />
          <p class="outlook hint">${says}</p>
          <button class="primary">Confirm</button>
        </div>
      <//>
    <//>`;
}
