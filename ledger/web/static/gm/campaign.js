// The campaign's fights: going to one, starting one, renaming one, and hiding one from the players.

import { html, useLayoutEffect, useState } from "../html.js";
import { openOver, page } from "../kit/page.js";
import { Answered, Button, Form, Problem, TextField, useElement } from "../kit/parts.js";
import { amend, send, useAnswer } from "../kit/server.js";
import { Bestiary } from "./bestiary.js";
import { Recap } from "./recap.js";
import { NewFight } from "./start.js";

const AT_A_TIME = 30;

export function Campaign() {
  const [most, setMost] = useState(AT_A_TIME);
  const answer = useAnswer("fights", { most });
  return html`
    <${Answered} title="Fights" answer=${answer}>
      ${({ fights, total }) => html`
        <div class="row">
          <${Button} kind="primary" data-first onClick=${() => openOver(NewFight)}>New fight<//>
          <${Button} onClick=${() => openOver(Bestiary)}>Load stat blocks<//>
        </div>
        <ol class="entries">${fights.map((each) => html`<${Fight} key=${each.number} ...${each} />`)}</ol>
        ${total > fights.length && html`<${Button} onClick=${() => setMost(most + AT_A_TIME)}>Show more<//>`}`}
    <//>`;
}

function Fight({ number, name, about, secret, ended }) {
  const [typed, setTyped] = useState(/** @type {string | null} */ (null));
  const [problem, setProblem] = useState("");
  const [element, renaming] = [useElement(), typed !== null];
  useLayoutEffect(() => element.current.querySelector("input")?.select(), [renaming]);
  async function change(changes) {
    const answer = await amend("fight", { number, ...changes });
    setProblem(answer.ok ? "" : answer.text);
    if (!answer.ok || !renaming) return;
    setTyped(null);
    element.current?.querySelector("button").focus();
  }
  const button = (label, act) =>
    html`<${Button} kind="small" aria-label="${label}: ${name}" onClick=${act}>${label}<//>`;
  const here = number === page.table.fight.number;
  return html`
    <li ref=${element}>
      <div class="item fight">
        <p>
          <b>${name}</b> ${here && html` <span class="chip warn">this one</span>`}
          ${secret && html` <span class="chip">hidden</span>`} ${ended && html` <span class="chip">over</span>`} <span class="hint">${about}</span>
        </p>
        ${button("Recap", () => openOver(Recap, { of: number }))}
        ${button("Rename", () => setTyped(renaming ? null : name))}
        ${button(secret ? "Show to players" : "Hide from players", () => change({ secret: !secret }))}
        ${!here && button("Go to", () => send({ line: `use ${number}` }))}
      </div>
      ${
        renaming &&
        html`<${Form} submit=${() => change({ name: typed })}>
          <div class="inline">
            <${TextField} label="New name" value=${typed} set=${setTyped} required pattern=".*\\S.*" />
            <button class="primary">Confirm</button>
          </div>
        <//>`
      }
      <${Problem} text=${problem} />
    </li>`;
}
