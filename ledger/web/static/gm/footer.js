// The foot of the page: progress, the latest answer, and the command line.

import { classes, html, useEffect, useRef, useState } from "../html.js";
import { page, update } from "../kit/page.js";
import { Box, Button, useElement } from "../kit/parts.js";
import { ask, send } from "../kit/server.js";
import { Prose } from "./prose.js";

const PAUSE_MS = 300;

export const Footer = () => html`
  <footer>
    <${Progress} />
    <div id="answer" class=${classes("answer", page.answer?.ok === false && "refused")} role="status">
      ${page.answer && html`<${Answer} key=${page.answer.after} ...${page.answer} />`}
    </div>
    <${Console} />
  </footer>`;

// A small screen has only the result, until the rest is asked for.
function Answer({ text, rows, columns }) {
  const [whole, setWhole] = useState(false);
  return html`
    <div tabindex="0" role="group" aria-label="The latest answer" class=${classes(!whole && "brief")}>
      ${rows && !columns ? html`<${Prose} rows=${rows} />` : html`<p class=${columns && "columns"}>${text}</p>`}
    </div>
    ${!whole && rows?.some((each) => each.detail) && html`<${Button} kind="small quiet more" onClick=${() => setWhole(true)}>More<//>`}
    <${Button} kind="small quiet" aria-label="Dismiss the answer" onClick=${() => update({ answer: null })}>×<//>`;
}

function Progress() {
  const [progress, setProgress] = useState(/** @type {any} */ (null));
  const busy = page.slow;
  useEffect(() => {
    if (!busy) return;
    let going = true;
    const timer = setInterval(() => ask("progress").then((found) => going && setProgress(found)), PAUSE_MS);
    return () => {
      going = false;
      clearInterval(timer);
      setProgress(null);
    };
  }, [busy]);
  if (!progress) return null;
  const { label, done, total } = progress;
  return html`
    <label class="progress">
      ${label || "Working"}${total ? `: ${done.toLocaleString("en")} of ${total.toLocaleString("en")}` : "…"}
      ${total ? html`<progress key="counted" max=${total} value=${done} />` : html`<progress key="endless" />`}
    </label>`;
}

function Console() {
  const [line, setLine] = useState("");
  const form = useElement();
  const { current: memory } = useRef({ typed: /** @type {string[]} */ ([]), place: 0 });

  async function submit(event) {
    event.preventDefault();
    const input = form.current.elements.line;
    const sent = input.value.trim();
    if (!sent) return;
    input.value = "";
    setLine("");
    memory.place = memory.typed.at(-1) === sent ? memory.typed.length : memory.typed.push(sent);
    const answer = await send({ line: sent, pressed: false });
    if (answer.ok || input.value) return;
    input.value = sent;
    setLine(sent);
    input.select(); // An arrow key mends it, and typing replaces it.
  }

  function recall(event) {
    const way = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!way) return;
    event.preventDefault();
    memory.place = Math.min(Math.max(memory.place + way, 0), memory.typed.length);
    setLine(memory.typed[memory.place] ?? "");
  }

  return html`
    <form class="console" ref=${form} onSubmit=${submit}>
      <${Box} id="line" aria-label="Command line" placeholder="Or type a line, such as: grapple bo 14 vs 9" value=${line}
        set=${setLine} onKeyDown=${recall} autocapitalize="off" autocorrect="off" enterkeyhint="send" />
      <button class="small">Send</button>
    </form>`;
}
