// Playing the fight to its end many times: to see how hard it is, who wins, or what a ruling is worth.

import { counted, html, useEffect, useState } from "../html.js";
import { page } from "../kit/page.js";
import { Button, ChoiceField, Folded, Form, Panel, Problem } from "../kit/parts.js";
import { address, ask, download, working } from "../kit/server.js";

const PAUSE_MS = 250;
const RUNS = [200, 2000, 20000].map((each) => [each, each.toLocaleString("en")]);
const AREAS = [1, 2, 3, 4, 6, 8].map((each) => [each, counted(each, "foe")]);
const TACTICS = [
  ["", "Uses what it has"],
  ["brawl", "Only attacks"],
  ["wrestle", "Wrestles"],
  ["idle", "Does nothing"],
];

export const Difficulty = () => html`<${Simulation} atOnce />`;

export function Simulation({ ruling = undefined, atOnce = false }) {
  const [runs, setRuns] = useState("2000");
  const [at, setAt] = useState("");
  const [area, setArea] = useState("3");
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

  const asked = { ruling, runs: Number(runs), area: Number(area), at, tactics };
  const start = async () => setJob(await working(ask("simulation", {}, asked)));
  useEffect(() => {
    if (atOnce) start();
  }, []);

  const starts = [
    ["", ruling ? "Just after the step" : "The present, unless it is over"],
    ["start", "The start of the fight"],
  ];
  const title = ruling ? "How much does this ruling matter?" : atOnce ? "Is it too hard?" : "Who wins from here?";
  const tactic = ({ id, name }) => html`
    <${ChoiceField} label=${name} options=${TACTICS} value=${tactics[id]}
      set=${(value) => setTactics({ ...tactics, [id]: value })} />`;
  return html`
    <${Panel} title=${title}>
      <p class="hint">
        The ledger plays the fight to its end many times${ruling && ", with the ruling and without"}. It writes nothing.
      </p>
      <${Form} submit=${start}>
        <${Folded} title="What each one does">
          <div class="fields">
            ${page.table.fight.cast.map(tactic)}
            <${ChoiceField} label="An area catches" options=${AREAS} value=${area} set=${setArea} />
          </div>
        <//>
        <div class="inline">
          ${!atOnce && html`<${ChoiceField} label="From" options=${starts} value=${at} set=${setAt} />`}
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

function Result({ id, head, sentences, charts, uses, smallPrint }) {
  const save = async () =>
    download("simulation.html", await (await fetch(address("simulation/report", { id }))).text());
  const bar = ({ label, share, text }) => html`
    <div class="wins">
      <span>${label}</span>
      <span class="gauge"><span class="hurt" style=${{ width: `${100 * share}%` }} /></span>
      <b>${text}</b>
    </div>`;
  const use = ([name, text]) => html`<p class=${name ? "" : "hint"}><b>${name}</b> ${text}</p>`;
  return html`
    <${Problem} text=${head !== page.table.head && "The fight has moved on since this was worked out. Run it again."} />
    <div class="summary" role="status">${sentences.map((text) => html`<p>${text}</p>`)}</div>
    ${charts.map(({ title, bars }) => html`<h3>${title}</h3>${bars.map(bar)}`)}
    <${Folded} title="What each one used in a run">${uses.map(use)}<//>
    <p class="hint">${smallPrint.join(" ")}</p>
    <div class="row"><${Button} onClick=${save}>Download the full report<//></div>`;
}
