// The timeline: the latest step first, and a slider that shows the table as it stood after any of them.

import { button, byId, classes, fill, h } from "./dom.js";
import { lookAt, page } from "./ledger.js";
import { openStep } from "./rulings.js";

const MOST_FLAGGED = 6;
const scrubber = byId("scrubber");

// At the far end it is live again, and follows new steps.
export const scrubTo = (at) => lookAt({ at: at < page.table.fight.length ? at : null });

scrubber.addEventListener("input", () => scrubTo(scrubber.valueAsNumber));

export function showTimeline(fight) {
  const { steps, at, length } = fight;
  scrubber.max = length;
  scrubber.value = page.look.at ?? length;
  scrubber.setAttribute("aria-valuetext", moment(fight));
  const [first, last] = [steps[0]?.at ?? 1, steps.at(-1)?.at ?? 0];
  const list = byId("steps");
  fill(
    list,
    last < length && h("li", {}, button("Later steps", () => scrubTo(last + 1), { class: "quiet" })),
    steps.map((step) => stepRow(step, fight)).reverse(),
    first > 1 && h("li", {}, button("Earlier steps", () => scrubTo(first - 1), { class: "quiet" })),
    !length && h("li", { class: "empty" }, "Each step will be here. Click one to see why it went so."),
  );
  const current = list.querySelector("[aria-current]");
  list.scrollTop = at < length && current ? current.offsetTop - list.clientHeight / 3 : 0;
  fill(byId("business"), flags(fight.disputes, "dispute"), flags(fight.conflicts, "conflict"));
}

export function moment({ steps, at, length }) {
  if (at === length) return "Now";
  return at ? `After step ${steps.find((step) => step.at === at).number}` : "Before the first step";
}

const flags = (numbers, kind) =>
  numbers.slice(0, MOST_FLAGGED).map((number) => button(`${kind} ${number}`, () => openStep(number), { class: `chip ${kind}` }));

function stepRow(step, { at, length, disputes }) {
  const attributes = {
    type: "button",
    class: classes("step", step.outcome, step.verb === "next" && "passing", step.at > at && "later"),
    "data-key": `step ${step.number}`,
    "aria-current": at < length && step.at === at && "step",
    onclick: () => openStep(step.number),
  };
  const told = h(
    "span",
    {},
    h("b", {}, step.headline),
    disputes.includes(step.number) && [" ", h("span", { class: "chip dispute" }, "in dispute")],
    step.details.length > 0 && [" ", h("small", {}, step.details.join(" "))],
  );
  return h("li", {}, h("button", attributes, h("span", { class: "number" }, step.number), " ", told));
}
