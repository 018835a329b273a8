// Choosing creatures, by their buttons here or by their rows in the turn order.

import { classes, html, useContext, useLayoutEffect } from "../html.js";
import { update } from "../kit/page.js";
import { arrowKeys, Button, ThisPanel, Toggle } from "../kit/parts.js";

// `most` is 1, 2 for a pair in order, or null for any number. With `repeats`, each click aims one more of so many.
export function Targets({ targets: { label, most, among, roles, repeats }, chosen, set }) {
  const panel = useContext(ThisPanel);
  function pick(id) {
    if (!among.some((each) => each.id === id)) return;
    if (repeats) set([...(chosen.length < most ? chosen : []), id]);
    else if (chosen.includes(id)) set(chosen.filter((each) => each !== id));
    else set([...(most ? chosen.slice(0, most - 1) : chosen), id]);
  }
  useLayoutEffect(() => {
    panel.pick = pick;
  });
  useLayoutEffect(() => {
    panel.picked = chosen;
    update();
  }, [chosen.join()]);
  const aimedAt = (id) => chosen.filter((each) => each === id).length + (id === chosen[0] ? most - chosen.length : 0);
  const stop = chosen[0] ?? among[0]?.id;
  const button = ({ id, name, odds, refusal, pc }) => html`
    <${Toggle} key=${id} on=${chosen.includes(id)} kind=${classes("target", pc ? "pc" : "npc", refusal && "barred", among.length > 8 && "small")}
      title=${refusal} tabindex=${id === stop ? 0 : -1} data-first=${(id === stop && !chosen.length) || undefined}
      onClick=${() => pick(id)}>
      ${name} ${odds && html` <span class="chance">${odds}</span>`}
      ${repeats && chosen.includes(id) && html` <small>×${aimedAt(id)}</small>`}
      ${roles && chosen.includes(id) && html` <small>${roles[chosen.indexOf(id)]}</small>`}
    <//>`;
  return html`
    <fieldset>
      <legend>${label}</legend>
      <div class="row targets" onKeyDown=${arrowKeys}>${among.map(button)}
        ${repeats && chosen.length > 0 && html`<${Button} kind="small quiet" onClick=${() => set([])}>Aim again<//>`}
      </div>
    </fieldset>`;
}
