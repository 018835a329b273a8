// Loading stat blocks into the ledger's bestiary.

import { html, useState } from "../html.js";
import { Button, Panel, Problem } from "../kit/parts.js";
import { ask, working } from "../kit/server.js";
import { openForm } from "./form.js";
import { Prose } from "./prose.js";
import { pasted, Upload } from "./upload.js";

export function Bestiary() {
  const [reports, setReports] = useState(/** @type {any[]} */ ([]));
  const [text, setText] = useState("");
  async function read(files) {
    const report = await working(ask("bestiary", {}, files));
    setReports((earlier) => [report, ...earlier]);
  }
  const told = ({ ok, text, rows, buttons }) =>
    ok
      ? html`<li>
          <${Prose} rows=${rows} inert />
          <div class="row">
            ${buttons.map((each) => html`<${Button} kind="small" onClick=${() => openForm(each)}>${each.title}<//>`)}
          </div>
        </li>`
      : html`<li><${Problem} text=${text} /></li>`;
  return html`
    <${Panel} title="Load stat blocks">
      <p class="hint">They stay in this ledger. To use one, add a creature and type its name.</p>
      <${Upload} what="stat blocks" read=${read} text=${text} setText=${setText} multiple />
      <${Button} disabled=${!text.trim()} onClick=${() => read(pasted("pasted text", text))}>Read what is pasted<//>
      <ol class="entries" aria-live="polite">${reports.map(told)}</ol>
    <//>`;
}
