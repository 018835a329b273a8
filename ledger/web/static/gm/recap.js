// The recap, to read, copy or download. The players' copy comes first, and the GM's is marked as secret.

import { classes, html, reversed, useState } from "../html.js";
import { page } from "../kit/page.js";
import { Button, Check, ChoiceField, Panel, Problem, Toggle, useElement } from "../kit/parts.js";
import { address, download, useAnswer } from "../kit/server.js";

const FORMATS = { html: "Web page", md: "Markdown", text: "Plain text", discord: "Discord" };

export function Recap({ of = page.table.fight.number }) {
  const [secret, setSecret] = useState(false);
  const [wanted, setFormat] = useState("html");
  const [scope, setScope] = useState(String(of));
  const [dice, setDice] = useState(false);
  // A chat message is always for the players.
  const formats = Object.entries(FORMATS).filter(([each]) => !secret || each !== "discord");
  const format = formats.some(([each]) => each === wanted) ? wanted : "md";
  const query = { for: secret ? "gm" : "players", format, scope, dice: dice ? "yes" : null };
  const recap = useAnswer("recap/file", query);
  const whose = secret ? "the GM's recap" : "the players' recap";
  const scopes = [
    ...reversed(page.table.encounters).map(({ number, name }) => [number, name]),
    ["campaign", "The whole campaign"],
  ];
  return html`
    <${Panel} title="Recap">
      <div class="row">
        <${Toggle} kind="" on=${!secret} data-first onClick=${() => setSecret(false)}>For the players<//>
        <${Toggle} kind="" on=${secret} onClick=${() => setSecret(true)}>For the GM only<//>
      </div>
      <p class=${secret ? "problem" : "safe"}>
        ${secret ? "This copy has your secrets and every number. Do not share it." : "Safe to share. It has only what the players saw."}
      </p>
      <div class="inline">
        <${ChoiceField} label="Of" value=${scope} set=${setScope} options=${scopes} />
        <${ChoiceField} label="As" value=${format} set=${setFormat} options=${formats} />
        <${Check} label="With the dice" value=${dice} set=${setDice} />
      </div>
      ${recap?.fresh && !recap.ok && html`<${Problem} text=${recap.text} />`}
      ${recap?.fresh && recap.ok && html`<${Copy} key=${recap.question} ...${recap} whose=${whose} query=${query} />`}
    <//>`;
}

function Copy({ name, content, plain, head, whose, query }) {
  const [copied, setCopied] = useState(false);
  const box = useElement();
  async function copy() {
    // A page that is served over a network has no clipboard object, but may still copy what is selected.
    if (navigator.clipboard) await navigator.clipboard.writeText(plain);
    else {
      box.current.select();
      document.execCommand("copy");
    }
    setCopied(true);
  }
  const [full, setFull] = useState(false);
  const framed = query.format === "html";
  return html`
    <div class="row">
      <${Button} onClick=${copy}>Copy ${whose}<//>
      <${Button} onClick=${() => download(name, content)}>Download ${whose}<//>
      <span class="hint" role="status">${copied && (framed ? "Copied, as plain text." : "Copied.")}</span>
    </div>
    ${
      framed &&
      html`<div class=${classes("frame", full && "full")}>
        <${Button} kind="small" onClick=${() => setFull(!full)}>${full ? "Back to the table" : "Full size"}<//>
        <iframe key=${head} class="recap" title="The recap" sandbox="allow-scripts" src=${address("recap", query)} />
      </div>`
    }
    <textarea class=${framed ? "unseen" : "recap"} ref=${box} readonly aria-label="The recap's text" value=${plain}
      tabindex=${framed ? -1 : 0} />`;
}
