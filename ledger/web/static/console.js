// The command line.

import { byId } from "./dom.js";
import { send } from "./ledger.js";

const input = byId("line");
const typed = [];
let place = 0;
let sending = Promise.resolve();

// A quick typist's lines wait their turn, each for the head that the one before it left.
byId("console").addEventListener("submit", (event) => {
  event.preventDefault();
  const line = input.value.trim();
  if (!line) return;
  input.value = "";
  place = typed.at(-1) === line ? typed.length : typed.push(line);
  sending = sending.then(async () => {
    const answer = await send(line);
    if (answer.ok || input.value) return;
    input.value = line;
    input.select(); // An arrow key mends it, and typing replaces it.
  }).catch(reportError);
});

input.addEventListener("keydown", (event) => {
  const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (!way) return;
  event.preventDefault();
  place = Math.min(Math.max(place + way, 0), typed.length);
  input.value = typed[place] ?? "";
});

document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target.closest("input:not([type=range]), select, dialog")) return;
  event.preventDefault();
  input.focus();
});
