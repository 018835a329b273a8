// The ledger's plain text, set as paragraphs. Its indents become layout, and the lines that it advises become buttons.

import { classes, createContext, html, useContext } from "../html.js";
import { Button } from "../kit/parts.js";

// What pressing a piece of advice does. The page supplies it, since the panels that advice opens show advice too.
export const FollowAdvice = createContext((_advice) => {});

// With `inert`, the advice is left out, as in a preview, where the fight that it speaks of is not there yet.
export const Prose = ({ rows, inert = false }) =>
  html`<div class="prose">${rows.map((each) => row(each, inert))}</div>`;

function row({ text, depth, advice, detail }, inert) {
  const sum = text.match(/^([+-]?\d+) {2}(.*)$/);
  if (sum) return html`<p class="sum"><b>${sum[1]}</b><span>${sum[2]}</span></p>`;
  const kind = classes(
    `depth-${depth}`,
    detail && !advice && "detail",
    !text && !advice && "gap",
    !depth && !advice && text.endsWith(":") && "lead",
  );
  if (advice && inert) return html`<p class=${kind}>${text.replace(/[^.]*:$/, "")}</p>`;
  return html`<p class=${kind}>${text} ${advice && html` <${Advice} ...${advice} />`}</p>`;
}

export function Advice(advice) {
  const follow = useContext(FollowAdvice);
  return html`<${Button} kind="small" onClick=${() => follow(advice)}>${advice.title}<//>`;
}
