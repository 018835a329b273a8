// Initiative: numbers from the table, a roll for the blanks, and arrows to settle it by hand.

import { html } from "../html.js";
import { Box, Button } from "../kit/parts.js";

// The draft's `targets` are the order by hand. Without them, the numbers decide.
export function OrderForm({ form, draft, change, ruling }) {
  const scores = draft.scores ?? {};
  const byHand = draft.targets?.length > 0;
  const place = ({ id }) => (draft.targets.includes(id) ? draft.targets.indexOf(id) : form.order.length);
  const rows = byHand ? [...form.order].sort((a, b) => place(a) - place(b)) : form.order;
  const shown = (row) => scores[row.id] ?? row.init ?? "";
  const score = (row) => (shown(row) === "" ? -Infinity : Number(shown(row)));

  function move(row, by) {
    const ids = (byHand ? rows : [...rows].sort((a, b) => score(b) - score(a) || 0)).map((each) => each.id);
    const from = ids.indexOf(row.id);
    ids.splice(Math.max(from + by, 0), 0, ...ids.splice(from, 1));
    change((old) => ({ ...old, targets: ids }));
  }

  const setScore = (row) => (typed) =>
    change((old) => ({ ...old, targets: [], scores: { ...old.scores, [row.id]: typed } }));
  const arrow = (row, sign, way, by) => html`
    <${Button} aria-label="Move ${row.name} ${way}" tabindex=${byHand || row === rows.at(-1) ? 0 : -1}
      onClick=${() => move(row, by)}>${sign}<//>`;
  return html`
    <p class="hint">
      ${byHand ? "They will go in this order." : "Type what the table rolled. The ledger rolls the blanks, and sorts."}
      ${byHand && ruling && " A ruling keeps either the numbers or an order by hand, so the numbers are dropped."}
    </p>
    <ol class="order">
      ${rows.map(
        (row) => html`
          <li key=${row.id}>
            <span>${row.name}</span>
            <${Box} aria-label="${row.name}'s initiative" inputmode="numeric" pattern="-?[0-9]+" placeholder="roll"
              data-first=${row === rows[0] || undefined} value=${shown(row)} set=${setScore(row)} />
            ${arrow(row, "↑", "up", -1)} ${arrow(row, "↓", "down", 1)}
          </li>`,
      )}
    </ol>`;
}
