// The turn order. A click on a creature opens it or, while a form wants targets, picks it.

import { classes, html, useLayoutEffect } from "../html.js";
import { isPast, open, topPanel } from "../kit/page.js";
import { arrowKeys, Button, useElement } from "../kit/parts.js";
import { Creature, rowClass } from "../roster.js";
import { CreaturePanel } from "./creature.js";
import { openForm } from "./form.js";

export function Creatures({ fight }) {
  const { board } = fight;
  const [list, panel] = [useElement(), topPanel()];
  // Only the list scrolls, so that nothing else moves under the GM's hand.
  useLayoutEffect(() => {
    const [all, row] = [list.current, list.current.querySelector(".turn")];
    if (!row) return;
    all.scrollTop = row.offsetTop - (all.clientHeight - row.offsetHeight) / 3;
    all.scrollLeft = row.offsetLeft - 24;
  }, [board.turn, board.round, board.creatures.length]);
  const click = (id) => () => {
    const pick = topPanel()?.pick;
    if (pick) pick(id);
    else open(CreaturePanel, { id });
  };
  const marked = panel?.picked ?? [panel?.props.id];
  const stop = board.turn ?? board.creatures[0]?.id;
  const row = (each) => html`
    <li key=${each.id}>
      <button type="button" class=${classes(rowClass(each, board), marked.includes(each.id) && "marked")}
        aria-current=${each.id === board.turn} tabindex=${each.id === stop ? 0 : -1} onClick=${click(each.id)}>
        <${Creature} creature=${each} />
      </button>
    </li>`;
  const tool = (verb, label) => html`
    <${Button} kind="small" disabled=${isPast()} onClick=${() => openForm(fight.roster[verb], undefined, [])}>${label}<//>`;
  return html`
    <section id="roster" class=${classes(board.creatures.length > 8 && "crowd")} aria-labelledby="roster-title">
      <div class="heading">
        <h2 id="roster-title">Turn order</h2>
        <div class="row">${tool("add", "Add")} ${fight.cast.length > 0 && tool("order", "Order")}</div>
      </div>
      <ol class="roster" ref=${list} onKeyDown=${arrowKeys}>${board.creatures.map(row)}</ol>
    </section>`;
}
