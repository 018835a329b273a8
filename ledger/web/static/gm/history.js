// Every ruling, dispute and bookmark, and the way back to each.

import { html, useState } from "../html.js";
import { openOver } from "../kit/page.js";
import { Answered, Button, Check, Form, Problem, TextField, usePlay } from "../kit/parts.js";
import { quoted, useAnswer } from "../kit/server.js";
import { Comparison, Preview } from "./preview.js";
import { Advice } from "./prose.js";

const AT_A_TIME = 100;

export function History() {
  const [all, setAll] = useState(false);
  const [most, setMost] = useState(AT_A_TIME);
  const answer = useAnswer("history", { all: all ? "yes" : null, most });
  return html`
    <${Answered} title="History" answer=${answer}>
      ${({ bookmarks, operations, total }) => html`
        <${NewBookmark} />
        <ol class="entries">${bookmarks.map((each) => html`<${Bookmark} key=${each.name} ...${each} />`)}</ol>
        <div class="heading">
          <h3>${all ? "Everything" : "Rulings and disputes"}, newest first</h3>
          <${Check} label="Show plain steps too" value=${all} set=${setAll} />
        </div>
        ${!operations.length && html`<p class="empty">There has been no ruling or dispute.</p>`}
        <ol class="entries">${operations.map((each) => html`<${Operation} key=${each.number} ...${each} />`)}</ol>
        ${total > operations.length && html`<${Button} onClick=${() => setMost(most + AT_A_TIME)}>Show more<//>`}`}
    <//>`;
}

function NewBookmark() {
  const [name, setName] = useState("");
  const [problem, attempt] = usePlay();
  return html`
    <${Form} submit=${() => attempt({ line: `bookmark ${quoted(name.trim())}` }, () => setName(""))}>
      <div class="inline">
        <${TextField} label="Name how things stand now" value=${name} set=${setName} />
        <button disabled=${!name.trim()}>Bookmark</button>
      </div>
      <${Problem} text=${problem} />
    <//>`;
}

const restore = (what) => () => openOver(Preview, { line: `restore ${what}` });

const Bookmark = ({ name, about }) => html`
  <li class="item">
    <p><span class="chip">bookmark</span> <b>${name}</b> <span class="hint">${about}</span></p>
    <${Button} kind="small" aria-label="Compare ${name}" onClick=${() => openOver(Compared, { name })}>Compare<//>
    <${Button} kind="small" aria-label="Restore ${name}" onClick=${restore(quoted(name))}>Restore<//>
  </li>`;

const Operation = ({ number, before, told, about, reason, by, time, undone, step, open }) => html`
  <li>
    <p>
      <b>${told}</b> ${by && html` <span class="chip effect">from ${by}'s seat</span>`} ${undone && html` <span class="chip">undone</span>`}
      ${open && html` <span class="chip warn">open</span>`} <span class="hint"> ${time}</span>
    </p>
    ${about.map((text) => html`<p class="hint">${text}</p>`)}
    ${reason && html`<p><q>${reason}</q></p>`}
    <div class="row" role="group" aria-label=${told}>
      ${step && html`<${Advice} title="Open step ${step}" step=${step} />`}
      ${before > 0 && html`<${Button} kind="small" onClick=${restore(before)}>Restore to before<//>`}
      <${Button} kind="small" onClick=${restore(number)}>Restore to after<//>
    </div>
  </li>`;

function Compared({ name }) {
  const answer = useAnswer("compared", { name });
  return html`
    <${Answered} title="From ${name} to now" answer=${answer}>${(found) => html`<${Comparison} ...${found} />`}<//>`;
}
