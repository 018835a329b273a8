// The one form for a step, new or ruled on. The server says what it needs, and writes its line.

import { html, useState } from "../html.js";
import { Body } from "../kit/body.js";
import { withWord } from "../kit/fields.js";
import { openOver, page } from "../kit/page.js";
import { Button, Form, Panel, Problem, usePlay } from "../kit/parts.js";
import { ask, useAnswer, working } from "../kit/server.js";
import { OrderForm } from "./order.js";
import { Preview } from "./preview.js";

/**
 * With `ruling`, the step changes, replaces or goes before an earlier one, and is previewed first.
 * With `proposal`, it is a seat's, which the GM is editing.
 * @param {{draft: import("../kit/fields.js").Draft, title: string, ruling?: {kind: string, step: number},
 *   proposal?: number, children?: any}} _
 */
export function StepForm({ draft: start, title, ruling, proposal, children }) {
  const [draft, setDraft] = useState(start);
  const [refused, attempt] = usePlay();
  const [failed, setFailed] = useState({ draft: {}, text: "" });
  const form = useAnswer("form", {}, { draft, ruling });

  async function submit(button) {
    if (form.fresh && form.unaimed) return setFailed({ draft, text: "First click a creature." });
    const sent = { ...draft, blanks: button === "blanks" };
    setFailed({ draft, text: "" });
    if (!ruling) return attempt({ drafts: [sent], proposal });
    const { ok, line, text, refusal } = await working(ask("form", {}, { draft: sent, ruling }));
    if (ok && line) openOver(Preview, { line });
    else setFailed({ draft, text: text ?? refusal ?? "Nothing is changed yet." });
  }

  const problem = failed.draft === draft && (failed.text || refused);
  const parts = { form, draft, change: setDraft, ruling };
  return html`
    <${Panel} title=${title} ready=${form}>
      ${children}
      ${form && !form.ok && html`<${Problem} text=${form.text} />`}
      ${
        form?.ok &&
        html`<${Form} submit=${submit}>
          <${form.order ? OrderForm : Body} ...${parts} />
          <${Finish} ...${parts} problem=${problem} />
        <//>`
      }
    <//>`;
}

function Finish({ form, change, problem, ruling }) {
  const waive = (name) => () => change((old) => withWord(old, { name }, true));
  return html`
    <div class="finish">
      <${Problem} text=${problem !== form.refusal && problem} />
      ${form.kept && html`<p class="barrier" role="status">${form.kept}</p>`}
      ${
        form.refusal &&
        html`<div class="barrier" role="status">
          <p>${form.refusal}</p>
          ${form.waivers.map(([name, label]) => html`<${Button} kind="small" onClick=${waive(name)}>${label}<//>`)}
        </div>`
      }
      <div class="outlook">
        ${form.sheet && html`<p class="hint">${form.sheet}</p>`}
        <p>${form.chances.map(([kind, name, chance]) => html`<span class=${kind}>${name} <b>${chance}</b></span> `)}</p>
      </div>
      <button class="primary">${ruling ? "Preview" : "Confirm"}</button>
      ${form.blanks && html`<button value="blanks">Roll the blanks</button>`}
    </div>`;
}

// `under` are the panels that stay open beneath it.
/** @type {(button: any, ruling?: any, under?: any[]) => void} */
export const openForm = ({ draft, heading, proposal = undefined }, ruling = undefined, under = page.panels) =>
  openOver(StepForm, { draft, title: heading, ruling, proposal }, under);
