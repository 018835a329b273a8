// The GM's page.

import { swap } from "./follow.js";
import { Bar } from "./gm/bar.js";
import { Creatures } from "./gm/creatures.js";
import { Footer } from "./gm/footer.js";
import { StepForm } from "./gm/form.js";
import { Mend } from "./gm/mend.js";
import { Party } from "./gm/party.js";
import { Preview } from "./gm/preview.js";
import { Proposals } from "./gm/proposals.js";
import { FollowAdvice } from "./gm/prose.js";
import { NewFight } from "./gm/start.js";
import { StepPanel } from "./gm/step.js";
import { Past, Timeline } from "./gm/timeline.js";
import { Moves, Turn } from "./gm/turn.js";
import { Grips } from "./grips.js";
import { html, render } from "./html.js";
import { ignoreDoubleClicks, Layers } from "./kit/layers.js";
import { back, drawWith, isPast, openOver, page, topPanel, update } from "./kit/page.js";
import { Button } from "./kit/parts.js";
import { lookAt, refresh, secret, send, start } from "./kit/server.js";
import { setTitle, Trouble } from "./roster.js";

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
  const { movedFrom } = page;
  const other = current !== fight.number && encounters.find((each) => each.number === current);
  const button = (label, act) => html`<${Button} kind="small" onClick=${act}>${label}<//>`;
  const notice = (text, label, line, more = html``) => html`
    <aside class="banner" aria-label=${label}><p>${text}</p>${button(label, () => send({ line }))}${more}</aside>`;
  return html`
    ${
      movedFrom &&
      notice(
        `This page was on ${movedFrom.name}. Another tab or a restart has moved it to ${fight.name}.`,
        `Back to ${movedFrom.name}`,
        `use ${movedFrom.number}`,
        button("Stay here", () => update({ movedFrom: null })),
      )
    }
    ${other && notice(`The ledger's current fight is ${other.name}.`, "Go to it", `use ${current}`)}
    ${fight.secret && notice("The players cannot see this fight.", "Show it to the players", "reveal")}`;
}

const Table = ({ fight, stale }) => html`
  <main id="table" inert=${stale}>
    <div id="stage">
      <${Layers}>${isPast() ? html`<${Past} fight=${fight} />` : html`<${Turn} fight=${fight} panels=${{ Party, NewFight }} />`}<//>
      ${showsGrips(fight) && html`<section aria-label="Who holds whom"><${Grips} board=${fight.board} /></section>`}
    </div>
    <${Creatures} fight=${fight} />
    <div id="side">
      ${(page.table.proposals > 0 || fight.disputes.length > 0) && html`<${Proposals} />`}
      <${Timeline} fight=${fight} />
    </div>
  </main>`;

// Under a ruling's panels they would mislead, since they are of the present.
function showsGrips({ board }) {
  const panel = topPanel();
  return board.grips.length > 0 && (!panel || (panel.View === StepForm && !panel.props.ruling));
}

function follow({ line, step, actor, settles, previewed }) {
  if (settles) openOver(Mend);
  else if (actor) openOver(Moves, { title: `Before step ${step}`, actor, ruling: { kind: "insert", step } });
  else if (step) openOver(StepPanel, { number: step });
  else if (previewed) openOver(Preview, { line });
  else send({ line });
}

// `own` says that this page's own line may be the cause.
function hear(news, own) {
  const [was, now] = [page.table, news.table];
  if (!now || was?.head === now.head) return update(news);
  const answer = page.answer?.after === now.head ? page.answer : null;
  const { number, name } = now.fight ?? {};
  const before = swap("fight", now.fight && { number, name });
  if (!before || before.number === number) return update({ ...news, answer });
  // What was open belongs to the other fight.
  update({ ...news, answer, movedFrom: own ? null : before, panels: [], homecomings: page.homecomings + 1 });
  lookAt({});
}

// A server has a new secret at each start. The tab that is opened with it brings the older tabs along.
function keepTabsTogether() {
  const tabs = new BroadcastChannel("gm");
  tabs.onmessage = async ({ data }) => {
    await refresh();
    if (page.locked && data !== secret) location.search = String(new URLSearchParams({ secret: data }));
  };
  tabs.postMessage(secret);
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
start(hear);
keepTabsTogether();
