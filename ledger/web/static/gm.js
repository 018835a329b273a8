// The GM's page.

import { Bar } from "./gm/bar.js";
import { Creatures } from "./gm/creatures.js";
import { Footer } from "./gm/footer.js";
import { StepForm } from "./gm/form.js";
import { back, drawWith, openOver, page, topPanel } from "./gm/page.js";
import { Button, ThisPanel } from "./gm/parts.js";
import { Preview } from "./gm/preview.js";
import { FollowAdvice } from "./gm/prose.js";
import { send, start } from "./gm/server.js";
import { NewFight } from "./gm/start.js";
import { StepPanel } from "./gm/step.js";
import { isPast, Past, Timeline } from "./gm/timeline.js";
import { Turn } from "./gm/turn.js";
import { Grips } from "./grips.js";
import { html, render } from "./html.js";
import { setTitle, Trouble } from "./roster.js";

const DOUBLE_CLICK_MS = 250;

function Page() {
  const { table, trouble, locked, working } = page;
  const fight = table?.fight;
  setTitle(fight?.name);
  if (locked) return html`<${Bar} /><${Locked} />`;
  const stale = Boolean(trouble) && !working;
  return html`
    <${Bar} fight=${fight} stale=${stale} />
    ${stale && html`<${Trouble} text=${trouble} shown=${fight} />`}
    ${fight && !stale && html`<${Notices} ...${table} />`}
    ${fight && html`<${Table} fight=${fight} stale=${stale} />`}
    ${table && !fight && html`<main class="welcome"><${NewFight} /></main>`}
    ${table && html`<${Footer} />`}`;
}

const Locked = () => html`
  <main class="welcome" role="alert">
    <h2>The server has started again</h2>
    <p>Nothing is lost. Open the new address that it printed, and this tab will come back too.</p>
  </main>`;

function Notices({ fight, current, encounters }) {
  const other = current !== fight.number && encounters.find((each) => each.number === current);
  const notice = (text, label, line) => html`
    <aside class="banner" aria-label=${label}>
      <p>${text}</p><${Button} kind="small" onClick=${() => send({ line })}>${label}<//>
    </aside>`;
  return html`
    ${other && notice(`The ledger's current fight is ${other.name}.`, "Go to it", `use ${current}`)}
    ${fight.secret && notice("The players cannot see this fight.", "Show it to the players", "reveal")}`;
}

const Table = ({ fight, stale }) => html`
  <main id="table" inert=${stale}>
    <div id="stage">
      <div class="layer" hidden=${page.panels.length > 0}>
        ${isPast(fight) ? html`<${Past} fight=${fight} />` : html`<${Turn} fight=${fight} />`}
      </div>
      ${page.panels.map(
        (panel) => html`
          <div class="layer" key=${panel.id} hidden=${panel !== topPanel()}>
            <${ThisPanel.Provider} value=${panel}><${panel.View} ...${panel.props} /><//>
          </div>`,
      )}
      ${showsGrips(fight) && html`<section aria-label="Who holds whom"><${Grips} board=${fight.board} /></section>`}
    </div>
    <${Creatures} fight=${fight} />
    <${Timeline} fight=${fight} />
  </main>`;

// Under a ruling's panels they would mislead, since they are of the present.
function showsGrips({ board }) {
  const panel = topPanel();
  return board.grips.length > 0 && (!panel || (panel.View === StepForm && !panel.props.ruling));
}

function follow({ line, step, previewed }) {
  if (step) openOver(StepPanel, { number: step });
  else if (previewed) openOver(Preview, { line });
  else send({ line });
}

// The page may redraw within a double click, whose second half would then press something that the GM has not seen.
function ignoreDoubleClicks() {
  let last = -Infinity;
  const onClick = (event) => {
    const repeated = event.detail > 1 && event.timeStamp - last < DOUBLE_CLICK_MS;
    last = event.timeStamp;
    if (!repeated || !event.target.closest("button:not([data-repeats])")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("click", onClick, true);
}

// A button may take itself away, as Remove and Redo do, and the focus would then fall back to the top of the page.
function keepTheFocus() {
  /** @type {any} */
  let last = null;
  document.addEventListener("focusin", ({ target }) => {
    last = target;
  });
  new MutationObserver(() => {
    if (!last || last.isConnected || document.activeElement !== document.body) return;
    last =
      document.querySelector(".layer:not([hidden]) :is(.panel h2, [data-home])") ?? document.getElementById("next");
    last?.focus({ preventScroll: true });
  }).observe(document.body, { childList: true, subtree: true });
}

function onKey(event) {
  if (event.repeat && event.key === "Enter") event.preventDefault();
  if (event.key === "Escape" && topPanel()) back();
  if (event.ctrlKey || event.metaKey || event.altKey || event.target.closest("input, select, textarea")) return;
  if (event.key === "n" && !event.repeat && !topPanel()) document.getElementById("next")?.click();
  else if (event.key === "/") document.getElementById("line")?.focus();
  else return;
  event.preventDefault();
}

ignoreDoubleClicks();
keepTheFocus();
document.addEventListener("keydown", onKey);
drawWith(() => render(html`<${FollowAdvice.Provider} value=${follow}><${Page} /><//>`, document.body));
start();
