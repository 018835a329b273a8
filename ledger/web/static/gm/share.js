// How the players get to their page, and each to a seat of their own.

import { html, useState } from "../html.js";
import { Answered, Button, Check, Problem } from "../kit/parts.js";
import { amend, useAnswer } from "../kit/server.js";

export function Share() {
  const answer = useAnswer("share");
  const [shown, setShown] = useState("");
  const [problem, setProblem] = useState("");
  const change = async (name, changes) => setProblem((await amend("seat", { name, ...changes })).text);
  const button = (label, name, act) =>
    html`<${Button} kind="small" aria-label="${label}: ${name}" onClick=${act}>${label}<//>`;
  // One code is in view at a time, so that nobody scans another's.
  const seat = ({ name, trusted, ...link }) => html`
    <li key=${name}>
      <div class="item seat">
        <p><b>${name}</b></p>
        ${
          link.address
            ? html`
              <${Check} label="Trust ${name} on their own turn" value=${trusted} set=${(on) => change(name, { trusted: on })} />
              ${button(shown === name ? "Hide the link" : "Show the link", name, () => setShown(shown === name ? "" : name))}
              ${button("Revoke", name, () => change(name, { link: false }))}`
            : button("Give a seat", name, () => change(name, { link: true }).then(() => setShown(name)))
        }
      </div>
      ${link.address && shown === name && html`<${Code} of="${name}'s seat" ...${link} />`}
    </li>`;
  return html`
    <${Answered} title="The players" answer=${answer}>
      ${({ seats, local, following, ...link }) => html`
        ${
          local &&
          html`<p class="barrier">
            Only this computer can open these. For phones, stop the server, and start it with <code>--host 0.0.0.0</code>.
          </p>`
        }
        <h3>A seat for each player</h3>
        <p class="hint">From a seat, a player proposes their turn, and you accept it. A trusted seat does not wait for you.</p>
        <${Problem} text=${problem} />
        ${seats.length ? html`<ol class="entries">${seats.map(seat)}</ol>` : html`<p class="empty">This fight has no player character.</p>`}
        <h3>A page for everyone, which only watches</h3>
        <p class="hint">${following ? `It shows ${following}, without your secrets.` : "It shows no fight yet."}</p>
        ${!seats.some((each) => each.address && each.name === shown) && html`<${Code} of="the players' address" ...${link} />`}`}
    <//>`;
}

const Code = ({ of, address, code }) => html`
  <div class="share">
    <svg role="img" aria-label="A QR code of ${of}" viewBox="0 0 ${code.size} ${code.size}"><path d=${code.path} /></svg>
    <a href=${address} target="_blank" rel="noreferrer">${address}</a>
  </div>`;
