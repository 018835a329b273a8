// Playing the fight to its end many times: from the present, or with and without a ruling.

import { html, useEffect, useState } from "../html.js";
import { page } from "../kit/page.js";
import { Button, ChoiceField, Folded, Form, Panel, Problem } from "../kit/parts.js";
import { address, ask, download, working } from "../kit/server.js";

const PAUSE_MS = 250;
const RUNS = [200, 2000, 20000].map((each) => [each, each.toLocaleString("en")]);
const STARTS = [
  ["", "The present"],
  ["start", "The start of the fight"],
];
const TACTICS = [
  ["", "Attacks"],
  ["wrestle", "Wrestles"],
  ["idle", "Does nothing"],
];

export function Simulation({ ruling = undefined }) {
  const [runs, setRuns] = useState("2000");
  const [at, setAt] = useState("");
  const [tactics, setTactics] = useState({});
  const [job, setJob] = useState(/** @type {any} */ (null));
  const stop = () => ask("simulation/stop", {}, { id: job.id });

  useEffect(() => {
    if (!job?.running) return;
    let wanted = true;
    const look = () => ask("simulation", { id: job.id }).then((found) => wanted && setJob(found));
    const timer = setInterval(look, PAUSE_MS);
    return () => {
      wanted = false;
      clearInterval(timer);
      stop(); // Nobody is left to read it.
    };
  }, [job?.id, job?.running]);

  const start = async () => setJob(await working(ask("simulation", {}, { ruling, runs: Number(runs), at, tactics })));
  const tactic = ({ id, name }) => html`
    <${ChoiceField} label=${name} options=${TACTICS} value=${tactics[id]}
      set=${(value) => setTactics({ ...tactics, [id]: value })} />`;
  return html`
    <${Panel} title=${ruling ? "How much does this ruling matter?" : "Who wins from here?"}>
      <p class="hint">
        The ledger plays the fight to its end many times${ruling && ", with the ruling and without"}. It writes nothing.
      </p>
      <${Form} submit=${start}>
        <${Folded} title="What each one does"><div class="fields">${page.table.fight.cast.map(tactic)}</div><//>
        <div class="inline">
          ${!ruling && html`<${ChoiceField} label="From" options=${STARTS} value=${at} set=${setAt} />`}
          <${ChoiceField} label="Runs" options=${RUNS} value=${runs} set=${setRuns} />
          ${
            job?.running
              ? html`<${Button} kind="primary" onClick=${stop}>Stop<//>`
              : html`<button class="primary" data-first>Run it</button>`
          }
        </div>
      <//>
      ${
        job?.running &&
        html`<label class="progress">
          ${job.done.toLocaleString("en")} of ${job.total.toLocaleString("en")} runs
          <progress max=${job.total} value=${job.done} />
        </label>`
      }
      <${Problem} text=${job?.text} />
      ${job?.result && html`<${Result} id=${job.id} ...${job.result} />`}
    <//>`;
}

function Result({ id, sentences, smallPrint, variants }) {
  const percent = (share) => `${Math.round(share * 1000) / 10}%`;
  const save = async () =>
    download("simulation.html", await (await fetch(address("simulation/report", { id }))).text());
  const side = ([name, { share, low, high }]) => html`
    <div class="wins">
      <span>${name}</span>
      <span class="gauge"><span class="hale" style=${{ width: percent(share) }} /></span>
      <span><b>${percent(share)}</b> <span class="hint">${percent(low)} to ${percent(high)}</span></span>
    </div>`;
  return html`
    <div class="summary" role="status">${sentences.map((text) => html`<p>${text}</p>`)}</div>
    ${variants.map(({ name, wins }) => html`<h3>${name}</h3>${Object.entries(wins).map(side)}`)}
    <p class="hint">${smallPrint.join(" ")}</p>
    <div class="row"><${Button} onClick=${save}>Download the full report<//></div>`;
}
