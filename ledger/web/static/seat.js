// A player's seat: the players' page, with their own character's buttons. What they send is a proposal to the GM.

import { swap } from "./follow.js";
import { html, render, useEffect, useState } from "./html.js";
import { ActionGroups, Pools, Prompts } from "./kit/actions.js";
import { Body } from "./kit/body.js";
import { ignoreDoubleClicks, Layers } from "./kit/layers.js";
import { drawWith, goHome, open, page, update } from "./kit/page.js";
import { Button, Form, Panel, Problem, TextField, usePlay } from "./kit/parts.js";
import { amend, start, useAnswer } from "./kit/server.js";
import { Creature, Step, setTitle } from "./roster.js";
import { Table, Top, Waiting } from "./watch.js";

const DONE_MS = 5000;
const STATUSES = {
  waiting: "Sent. The GM has yet to answer.",
  accepted: "Done.",
  edited: "The GM changed it, and played it.",
  declined: "The GM declined it.",
  withdrawn: "You took it back.",
  lost: "The ledger started again before the GM answered. If it is not among the steps, send it again.",
};

// By this the server knows a proposal that arrives twice.
const ticket = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

function Page() {
  const { table, trouble, locked } = page;
  if (locked)
    return html`<${Top} /><main class="welcome" role="alert"><h2>This seat is closed</h2><p>${trouble}</p></main>`;
  const fight = table?.fight;
  setTitle(table?.name);
  const dispute = (step) =>
    table.seat &&
    !step.disputed &&
    html`<${Button} kind="small quiet" aria-label="Dispute step ${step.number}" onClick=${() => open(Dispute, { step })}>Dispute<//>`;
  return html`
    <${Top} fight=${fight} trouble=${trouble}>${table && html`<span class="chip effect">${table.name}'s seat</span>`}<//>
    ${
      fight
        ? html`<${Table} fight=${fight} stale=${Boolean(trouble)} beside=${dispute}>
            <div id="stage">
              ${table.seat ? html`<${Layers}><${Seat} ...${table} /><//>` : html`<section>${table.name} is not in this fight.</section>`}
            </div>
          <//>`
        : html`<${Waiting} />`
    }`;
}

function Seat({ seat, fight, proposal }) {
  const [problem, attempt] = usePlay();
  const press = ({ draft, heading, atOnce }) =>
    atOnce ? attempt({ drafts: [draft], ticket: ticket() }) : open(Proposal, { draft, title: heading });
  const waiting = proposal?.status === "waiting";
  const [asked, ending] = [false, true].map((atOnce) => seat.prompts.filter((each) => Boolean(each.atOnce) === atOnce));
  const own = fight.board.creatures.find((each) => each.name === seat.name);
  const actor = ({ name, groups }) => html`
    ${name !== seat.name && html`<h2>${name}</h2>`}
    <${ActionGroups} groups=${groups} press=${press} />`;
  return html`
    ${proposal && html`<${Status} key=${proposal.status + proposal.heading} ...${proposal} />`}
    ${!waiting && html`<${Prompts} waiting=${asked} press=${press} />`}
    <section aria-label="Your character" class=${seat.ownTurn ? "own-turn" : ""}>
      <div class="creature"><${Creature} creature=${own} /></div>
      ${seat.effects.map((text) => html`<p class="hint">${text}</p>`)}
      <${Pools} pools=${seat.pools} />
      <div class="moves" inert=${waiting} hidden=${fight.board.ended}>
        ${seat.actors.map(actor)}
        <${Problem} text=${problem} />
        ${ending.map((each) => html`<${Button} kind="primary" onClick=${() => press(each)}>${each.title}<//>`)}
      </div>
    </section>`;
}

// The step itself is in view by then, so the news that it was played does not stay.
function Status({ heading, status, reason }) {
  const [gone, setGone] = useState(false);
  useEffect(() => {
    const timer = status === "accepted" ? setTimeout(() => setGone(true), DONE_MS) : undefined;
    return () => clearTimeout(timer);
  }, []);
  return html`
    <section class="status ${status}" role="status" hidden=${gone}>
      <p><b>${heading}.</b> ${STATUSES[status]} ${reason && html` <q>${reason}</q>`}</p>
      ${status === "waiting" && html`<${Button} kind="small" onClick=${() => amend("withdraw", {})}>Take it back<//>`}
    </section>`;
}

function Proposal({ draft: first, title }) {
  const [draft, setDraft] = useState(first);
  const [own] = useState(ticket);
  const [problem, attempt] = usePlay();
  // The numbers change nothing in the form, so typing them asks the server nothing.
  const rolls = Object.entries(draft.rolls ?? {}).filter(([, { adv, dis }]) => adv || dis);
  const edged = Object.fromEntries(rolls.map(([key, { adv, dis }]) => [key, { adv, dis }]));
  const form = useAnswer("form", {}, { draft: { ...draft, rolls: edged, amounts: {} } });
  return html`
    <${Panel} title=${title} ready=${form}>
      <${Form} submit=${() => attempt({ drafts: [draft], ticket: own })}>
        ${form?.ok && html`<${Body} form=${form} draft=${draft} change=${setDraft} />`}
        <div class="finish">
          <${Problem} text=${problem || form?.text || form?.refusal} />
          ${form?.rolls?.length + form?.amounts?.length > 0 && html`<p class="outlook hint">What you leave blank is rolled for you.</p>`}
          <button class="primary" disabled=${!form?.ok || form.unaimed}>
            ${page.table.trusted && page.table.seat.ownTurn ? "Play it" : "Send to the GM"}
          </button>
        </div>
      <//>
    <//>`;
}

function Dispute({ step }) {
  const [reason, setReason] = useState("");
  const [problem, setProblem] = useState("");
  async function submit() {
    const answer = await amend("dispute", { step: step.number, reason });
    if (answer.ok) goHome();
    else setProblem(answer.text);
  }
  return html`
    <${Panel} title="Dispute step ${step.number}">
      <div class="step ${step.outcome}"><${Step} step=${step} /></div>
      <${Form} submit=${submit}>
        <div class="fields">
          <${TextField} label="What went wrong" wide required data-first maxlength="300" value=${reason} set=${setReason} />
        </div>
        <div class="finish"><${Problem} text=${problem} /><button class="primary">Send to the GM</button></div>
      <//>
    <//>`;
}

// A proposal lasts only as long as the server does. What was open in another fight is closed.
function hear(news) {
  const { table } = news;
  if (!table) return update(news);
  const before = swap("proposal", table.proposal);
  const lost = before?.status === "waiting" ? { ...before, status: "lost" } : null;
  const same = page.table?.fight?.name === table.fight?.name;
  update({ ...news, table: { ...table, proposal: table.proposal ?? lost }, panels: same ? page.panels : [] });
}

ignoreDoubleClicks();
drawWith(() => render(html`<${Page} />`, document.body));
start(hear);
