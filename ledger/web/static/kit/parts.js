// What panels are made of.

import { classes, createContext, html, useContext, useLayoutEffect, useRef, useState } from "../html.js";
import { back, goHome, page } from "../kit/page.js";
import { play } from "./server.js";

// On a touch screen, the focus in a box brings up a keyboard, so only a box that must be filled gets it.
const FIRST = matchMedia("(pointer: coarse)").matches ? "[data-first]:is(button, :required)" : "[data-first]";

export const ThisPanel = createContext(/** @type {any} */ (null));

export const useElement = () => useRef(/** @type {any} */ (null));

// The focus goes to the part marked `data-first`, or else to the title, once the panel is `ready`.
export function Panel({ title, ready = true, tools = null, kind = "", children }) {
  const [element, own] = [useElement(), useContext(ThisPanel)];
  useLayoutEffect(() => {
    const first = (ready && element.current.querySelector(FIRST)) || element.current.querySelector("h2");
    first.focus({ preventScroll: true });
    element.current.scrollIntoView({ block: "nearest" });
  }, [Boolean(ready)]);
  return html`
    <section class="panel ${kind}" aria-label=${title} ref=${element}>
      <div class="heading">
        <h2 class="large" tabindex="-1">${title}</h2>
        ${tools}
        ${own && html`<${Button} kind="small quiet" onClick=${back}>${page.panels[0] === own ? "Close" : "Back"}<//>`}
      </div>
      ${children}
    </section>`;
}

// A panel that shows what the server answered, or why it would not.
export const Answered = ({ answer, children, ...panel }) => html`
  <${Panel} ready=${answer} ...${panel}>
    ${answer && (answer.ok ? children(answer) : html`<${Problem} text=${answer.text} />`)}
  <//>`;

export const Button = ({ kind = "", children, ...rest }) =>
  html`<button type="button" class=${kind} ...${rest}>${children}</button>`;

export const Toggle = ({ on, kind = "small", children, ...rest }) =>
  html`<${Button} kind="toggle ${kind}" aria-pressed=${Boolean(on)} ...${rest}>${children}<//>`;

export const Problem = ({ text }) => text && html`<p class="problem" role="alert">${text}</p>`;

export const Labelled = ({ label, about = "", wide = false, children }) => html`
  <label class=${classes("field", wide && "wide", about && "explained")}>
    <span>${label}</span>${children}${about && html`<small class="hint">${about}</small>`}
  </label>`;

export const Box = ({ value, set, ...rest }) => html`
  <input value=${value ?? ""} onInput=${(event) => set(event.target.value)} autocomplete="off" spellcheck=${false}
    ...${rest} />`;

export const TextField = ({ label, about = "", wide = false, ...box }) =>
  html`<${Labelled} label=${label} about=${about} wide=${wide}><${Box} ...${box} /><//>`;

// `options` are pairs of a value and what it is called.
export const Choose = ({ value, set, options, ...rest }) => html`
  <select value=${value ?? ""} onChange=${(event) => set(event.target.value)} ...${rest}>
    ${options.map(([each, label]) => html`<option value=${each}>${label}</option>`)}
  </select>`;

export const ChoiceField = ({ label, about = "", wide = false, ...choose }) =>
  html`<${Labelled} label=${label} about=${about} wide=${wide}><${Choose} aria-label=${label} ...${choose} /><//>`;

export const Check = ({ label, value, set }) => html`
  <label class="check">
    <input type="checkbox" checked=${Boolean(value)} onChange=${(event) => set(event.target.checked)} />${label}
  </label>`;

// Its content is drawn only while it is open. `open` is how it starts.
export function Folded({ title, open = false, children }) {
  const [shown, setShown] = useState(open);
  return html`
    <details open=${shown} onToggle=${(event) => setShown(event.target.open)}>
      <summary>${title}</summary>
      ${shown && children}
    </details>`;
}

// `submit` is given the value of the button that was pressed. It is not called again until it has finished.
export function Form({ submit, children }) {
  const busy = useRef(false);
  async function onSubmit(event) {
    event.preventDefault();
    if (busy.current) return;
    busy.current = true;
    try {
      await submit(event.submitter?.value);
    } finally {
      busy.current = false;
    }
  }
  return html`<form onSubmit=${onSubmit}>${children}</form>`;
}

/**
 * The refusal to show; a function that plays and then goes on, by default to the turn; and one that sets the refusal.
 * @returns {[string, (sent: any, then?: (answer: any) => void) => Promise<void>, (text: string) => void]}
 */
export function usePlay() {
  const [problem, setProblem] = useState("");
  async function attempt(sent, then = (_answer) => goHome()) {
    const answer = await play(sent);
    setProblem(answer.ok ? "" : answer.text);
    if (answer.ok) then(answer);
  }
  return [problem, attempt, setProblem];
}

// For a long list of buttons that is one stop for Tab: the arrow keys move within it.
export function arrowKeys(event) {
  const way = { ArrowUp: -1, ArrowLeft: -1, ArrowDown: 1, ArrowRight: 1 }[event.key];
  if (!way) return;
  const buttons = [...event.currentTarget.querySelectorAll("button")];
  event.preventDefault();
  buttons[buttons.indexOf(event.target) + way]?.focus();
}
