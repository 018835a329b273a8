// A creature's buttons, what waits for an answer, and its pools.

import { classes, html } from "../html.js";
import { arrowKeys, Button } from "./parts.js";

const MOST_PIPS = 10;

// Buttons that are `told` alike share a row.
export function Prompts({ waiting, press }) {
  const button = (each) => html`
    <${Button} data-home=${!each.optional || undefined} kind="small" aria-label=${each.heading} onClick=${() => press(each)}>
      ${each.title} ${each.odds && html` <span class="chance">${each.odds}</span>`}
    <//>`;
  const prompt = (told) => html`
    <div class="prompt"><p>${told}</p><div class="row">${waiting.filter((each) => each.told === told).map(button)}</div></div>`;
  const all = [...new Set(waiting.map((each) => each.told))];
  return all.length > 0 && html`<section class="prompts" aria-label="Waiting">${all.map(prompt)}</section>`;
}

export const Action = ({ action, minor = true, press }) => html`
  <${Button} kind=${classes("action", action.refusal && "barred", minor && "small")} title=${action.refusal ?? action.summary}
    data-home=${(!minor && !action.refusal) || undefined} onClick=${() => press(action)}>
    ${action.title} ${action.hint && html` <small>${action.hint}</small>`}
  <//>`;

export function ActionGroups({ groups, press }) {
  const group = ({ title, minor, buttons }) => html`
    <div class="group" key=${title} role="group" aria-label=${title}>
      <h3>${title}</h3>
      <div class="row">
        ${buttons.map((each) => html`<${Action} key=${each.title} action=${each} minor=${minor} press=${press} />`)}
      </div>
    </div>`;
  return html`<div onKeyDown=${arrowKeys}>${groups.map(group)}</div>`;
}

// A tap on a full pip spends one, and on an empty one gives one back. `play` is given the draft that does it.
export const Pools = ({ pools, play = undefined }) =>
  pools.length > 0 &&
  html`<div class="pools">${pools.map((each) => html`<${Pool} key=${each.title} ...${each} play=${play} />`)}</div>`;

function Pool({ title, left, max, taps, play }) {
  const tap = (by, kind, text = "") =>
    taps
      ? html`<${Button} kind=${kind} tabindex="-1" data-repeats disabled=${left + by < 0 || left + by > max}
          aria-label="${by < 0 ? "Spend" : "Regain"} one of ${title}"
          onClick=${() => play({ ...taps, words: { ...taps.words, left: String(left + by) } })}>${text}<//>`
      : !text && html`<span class=${kind} />`;
  return html`
    <div class="pool" role="group" aria-label="${title}: ${left} of ${max} left">
      <span>${title}</span>
      ${
        max > MOST_PIPS
          ? html`${tap(-1, "small quiet", "−")}<b>${left}/${max}</b>${tap(1, "small quiet", "+")}`
          : Array.from({ length: max }, (_, place) => (place < left ? tap(-1, "pip full") : tap(1, "pip")))
      }
    </div>`;
}
