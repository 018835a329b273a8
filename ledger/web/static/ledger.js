// The GM's page's link to the server: what it shows, and the lines that it sends.

import { byId } from "./dom.js";
import { follow, UNREACHABLE } from "./follow.js";

const secret = new URLSearchParams(location.search).get("secret");

// `table` is what is drawn now. `look` is where the GM has asked to look: after which step, and at whose actions.
export const page = { table: null, grammar: null, look: {}, writing: false };

export function address(route, query = {}) {
  const given = Object.entries({ ...query, secret }).filter(([, value]) => value != null);
  return `/gm/${route}?${new URLSearchParams(given)}`;
}

// What a route gives, or null once the GM has been told why not.
export async function get(route, query) {
  try {
    const response = await fetch(address(route, query));
    if (response.ok) return await response.json();
    tell({ text: await response.text() });
  } catch {
    tell({ text: UNREACHABLE });
  }
  return null;
}

let refresh;

export async function start(draw) {
  page.grammar = await get("grammar");
  refresh = follow(
    () => address("table", page.look),
    (table) => {
      const [was, now] = [page.table?.fight, table.fight];
      const elsewhere = was && was.number !== now?.number;
      const newTurn = was && was.turn !== now?.turn;
      page.table = table;
      draw(table);
      if (elsewhere || (newTurn && page.look.actor)) lookAt(elsewhere ? {} : { at: page.look.at });
    },
  );
}

export function lookAt(look) {
  page.look = look;
  return refresh();
}

export const rules = () => page.grammar[page.table.fight.rules];

// Send a line, and give back the server's answer. It writes only if the encounter is still at `head`.
export async function ask(line, head = page.table.head) {
  try {
    const response = await fetch(address("line"), {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ line, head }),
    });
    return response.ok ? await response.json() : { ok: false, text: await response.text() };
  } catch {
    return { ok: false, text: `${UNREACHABLE} Check the timeline before you send that again.` };
  }
}

// As `ask`, and then the page catches up.
export async function play(line, head = page.table.head) {
  page.writing = true;
  const answer = await ask(line, head);
  await lookAt(answer.wrote ? { ...page.look, at: null } : page.look);
  page.writing = false;
  return answer;
}

export function tell({ ok, text }, line = "") {
  const box = byId("answer");
  box.className = ok ? "answer" : "answer refused";
  box.textContent = text || (line && "Done.");
  box.dataset.line = line;
  box.scrollTop = 0;
}

// What a button does when it has nothing to ask.
export async function send(line, head) {
  const answer = await play(line, head);
  tell(answer, line);
  return answer;
}

export const quoted = (text) => (text.includes('"') ? `“${text.replaceAll("”", '"')}”` : `"${text}"`);

export const lineOf = (...parts) => parts.flat(Infinity).filter(Boolean).join(" ");
