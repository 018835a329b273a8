// The boxes of a form for a step, as the server describes them.

import { html, useLayoutEffect, useRef } from "../html.js";
import { Fields, Groups } from "./fields.js";
import { useElement } from "./parts.js";
import { Rolls } from "./rolls.js";
import { Targets } from "./targets.js";

const ROOMY = "(min-width: 1101px) and (pointer: fine)";
const FIRST_BOXES = [".main :required:invalid", ".die", ".main :is(input, select)"];

export function Body({ form, draft, change, ruling }) {
  // A step that was played opens at its top, and on a small screen its dice may be far below that.
  const [element, aimed] = [useElement(), useRef(ruling?.kind !== "change" || matchMedia(ROOMY).matches)];
  const chosen = draft.targets?.length ? draft.targets : form.implied;
  function choose(targets) {
    aimed.current = form.targets.most === targets.length;
    change((old) => ({ ...old, targets }));
  }
  // Once it is known who rolls, the first die is ready to be typed.
  useLayoutEffect(() => {
    if (!aimed.current || !form.fresh) return;
    aimed.current = false;
    const { current: body } = element;
    const next = FIRST_BOXES.map((each) => body.querySelector(each)).find(Boolean);
    if (!form.unaimed) queueMicrotask(() => (next ?? body.parentElement.querySelector(".primary")).focus());
  }, [form]);
  const fields = html`<div class="main"><${Fields} fields=${form.fields} draft=${draft} change=${change} /></div>`;
  return html`
    <div ref=${element}>
      ${form.summary && html`<p class="hint">${form.summary}</p>`}
      ${form.namedFirst && fields}
      ${form.targets && html`<${Targets} targets=${form.targets} chosen=${chosen} set=${choose} />`}
      ${!form.namedFirst && fields}
      <${Rolls} rolls=${form.rolls} amounts=${form.amounts} strikes=${form.strikes} draft=${draft} change=${change} />
      <${Groups} groups=${form.groups} draft=${draft} change=${change} />
    </div>`;
}
