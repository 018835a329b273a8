// A box for each word that the server says a line may take.

import { capital, html, useState } from "../html.js";
import { arrowKeys, Button, Check, ChoiceField, Folded, TextField, Toggle } from "../kit/parts.js";
import { useAnswer } from "../kit/server.js";

/**
 * A line in parts, as `drafts.py` has it. The server writes the line.
 * @typedef {{verb: string, actor?: string | null, targets?: string[], words?: Record<string, any>,
 *   own?: Record<string, any>, options?: Record<string, any>, rolls?: Record<string, any>, rolled?: string}} Draft
 */

const OF_ONE_POWER = ["level", "choice", "into", "summons", "count"]; // They go when another is named.
const NUMBERS = ["number", "total"];
const LEVELS = Array.from({ length: 20 }, (_, place) => [place + 1, place + 1]);

// The draft with one word changed. A word that is put back to what it is `now` is left out of the line.
export function withWord(draft, { place = "words", name, now = undefined }, value) {
  const gone = place === "words" && draft.actor && ["name", "using"].includes(name) ? [name, ...OF_ONE_POWER] : [name];
  const others = Object.fromEntries(Object.entries(draft[place] ?? {}).filter(([each]) => !gone.includes(each)));
  const unchanged = now === undefined || now === null ? !value : value === now;
  return { ...draft, [place]: unchanged ? others : { ...others, [name]: value } };
}

export function Field({ field, draft, change }) {
  const { name, kind, label, choices, hint, place = "words" } = field;
  const value = draft[place]?.[name] ?? field.now;
  const [searching, setSearching] = useState(false);
  const set = (typed) => change((old) => withWord(old, field, typed));
  function choose(found) {
    setSearching(false);
    change((old) => {
      const { from: _, ...words } = old.words ?? {};
      return withWord({ ...old, words: { ...words, ...found.words } }, field, found.name);
    });
  }
  if (field.classes) return html`<${Classes} classes=${field.classes} value=${value} set=${set} />`;
  if (kind === "flag") return html`<${Check} label=${label} value=${value} set=${set} />`;
  if (field.toggles) return html`<${Toggles} ...${field} value=${value} set=${set} />`;
  const common = { label, value, set, required: field.required, about: field.about };
  if (choices.length) {
    const options = field.now ? choices : [["", hint || "—"], ...choices];
    return html`<${ChoiceField} ...${common} options=${options} />`;
  }
  return html`
    <${TextField} ...${common} wide=${field.wide} placeholder=${hint} autocapitalize="off"
      inputmode=${NUMBERS.includes(kind) && name !== "init" ? "numeric" : undefined}
      onFocus=${() => setSearching(true)} />
    ${field.known && (searching || (field.wide && !value)) && html`<${Suggestions} field=${field} draft=${draft} text=${value} choose=${choose} />`}`;
}

// What the library and the bestiary have with that text in its name.
function Suggestions({ field, draft, text, choose }) {
  const found = useAnswer("known", { what: field.known, verb: draft.verb, actor: draft.actor, text }, undefined, true);
  const button = (each, place) => html`
    <${Button} key=${each.name + each.about} kind="small action" tabindex=${place ? -1 : 0} onClick=${() => choose(each)}>
      ${each.name} ${each.about && html` <small>${each.about}</small>`}
    <//>`;
  return html`
    <div class="row suggestions" role="group" aria-label="Suggestions" onKeyDown=${arrowKeys}>
      ${found?.known?.map(button)} ${found?.more > 0 && html`<span class="hint">and ${found.more} more. Type to search.</span>`}
    </div>`;
}

// A row for each class and its level, as in `fighter:3,rogue:2`.
function Classes({ classes, value, set }) {
  const rows = value ? value.split(",").map((each) => each.split(":")) : [];
  const put = (place, row) => {
    const changed = Object.assign([...rows], { [place]: row }).filter(([name]) => name);
    set(changed.map(([name, level]) => `${name}:${level}`).join());
  };
  const row = ([name, level = "1"], place) => html`
    <${ChoiceField} label=${place ? "Another class" : "Class"} value=${name} options=${[["", "—"], ...classes]}
      set=${(chosen) => put(place, [chosen, level])} />
    ${
      name &&
      html`<${ChoiceField} label=${place ? `${capital(name)} level` : "Level"} value=${level} options=${LEVELS}
        set=${(chosen) => put(place, [name, chosen])} />`
    }`;
  return [...rows, [""]].map(row);
}

// A button for each value, of which several may be on unless it is `single`.
function Toggles({ label, toggles, single, value, set }) {
  const on = value ? value.split(",") : [];
  const flip = (name) =>
    set((on.includes(name) ? on.filter((each) => each !== name) : [...(single ? [] : on), name]).join());
  const titles = new Map([
    ...toggles,
    ...on.filter((each) => !toggles.some(([name]) => name === each)).map((each) => [each, each]),
  ]);
  return html`
    <div class="field toggles" role="group" aria-label=${label}>
      <span>${label}</span>
      <div class="row">
        ${[...titles].map(
          ([name, title]) =>
            html`<${Toggle} key=${name} on=${on.includes(name)} onClick=${() => flip(name)}>${title}<//>`,
        )}
      </div>
    </div>`;
}

export function Fields({ fields, ...form }) {
  const [flags, boxes] = [true, false].map((wanted) => fields.filter((each) => (each.kind === "flag") === wanted));
  const one = (field) => html`<${Field} key=${field.name} field=${field} ...${form} />`;
  return html`
    ${boxes.length > 0 && html`<div class="fields">${boxes.map(one)}</div>`}
    ${flags.length > 0 && html`<div class="checks">${flags.map(one)}</div>`}`;
}

// The rarer words, folded away by subject. A group starts open if the draft has one of its words.
export function Groups({ groups, draft, change }) {
  const given = ({ place = "words", name }) => draft[place]?.[name] !== undefined;
  const group = ({ title, fields }) => html`
    <${Folded} key=${title} title=${title} open=${fields.some(given)}>
      <${Fields} fields=${fields} draft=${draft} change=${change} />
    <//>`;
  const all = html`<div class="groups">${groups.map(group)}</div>`;
  const used = groups.some(({ fields }) => fields.some(given));
  return groups.length > 3 ? html`<${Folded} title="More options" open=${used}>${all}<//>` : all;
}
