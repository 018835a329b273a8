// What a monster's stat block has besides its buttons.

import { html } from "../html.js";
import { useAnswer } from "../kit/server.js";

// With `framed`, it is a section of its own.
export function Traits({ id, framed = false }) {
  const { played = [], left = [] } = useAnswer("traits", { id }, undefined, framed) ?? {};
  const group = (title, traits) =>
    traits.length > 0 &&
    html`<div class="group">
      <h3>${title}</h3>
      <div>${traits.map(([name, text]) => html`<p><b>${name}</b> <span class="hint">${text}</span></p>`)}</div>
    </div>`;
  const all = [group("Traits", played), group("Left to you", left)];
  return framed && all.some(Boolean) ? html`<section aria-label="Traits">${all}</section>` : all;
}
