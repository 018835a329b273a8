// The boxes for what the table rolled. The numbers come first for Tab, and what adjusts them afterwards.

import { capital, html, useState } from "../html.js";
import { withWord } from "../kit/fields.js";
import { Box, Button, Choose, Toggle } from "../kit/parts.js";

// `strikes` are the headings, if there are several. Each has its own rolls and totals under it.
export function Rolls({ rolls, amounts, strikes, draft, change }) {
  const parts = [...strikes.map((title, strike) => ({ title, strike })), ...rolls, ...amounts];
  parts.sort((one, other) => (one.strike ?? strikes.length) - (other.strike ?? strikes.length));
  const at = (part) => ({ "--row": parts.indexOf(part) + 1 });
  const row = (roll) => ({
    key: roll.key,
    roll,
    style: at(roll),
    given: draft.rolls?.[roll.key] ?? {},
    set: (changes) =>
      change((old) => ({ ...old, rolls: { ...old.rolls, [roll.key]: { ...old.rolls?.[roll.key], ...changes } } })),
  });
  function numbers(part) {
    if (part.title)
      return html`<h3 key="strike ${part.strike}" style=${at(part)}>${part.strike + 1}. ${part.title}</h3>`;
    if (part.key) return html`<${Numbers} ...${row(part)} />`;
    const label = strikes.length && part.place ? `${part.label} ${part.strike + 1}` : part.label;
    return html`<${Amount} key=${part.name} field=${part} label=${label} style=${at(part)}
      value=${draft[part.place ?? "words"]?.[part.name]} set=${(typed) => change((old) => withWord(old, part, typed))} />`;
  }
  const adjusted = rolls.filter((each) => each.adjustable || each.flags.length);
  return html`
    <div class="rolls">${parts.map(numbers)} ${adjusted.map((roll) => html`<${Adjustments} ...${row(roll)} />`)}</div>`;
}

function Numbers({ roll, given, set, style }) {
  const faces = given.faces ?? [];
  const setFace = (place) => (typed) =>
    set({ total: "", faces: [0, 1].map((each) => (each === place ? typed : (faces[each] ?? ""))) });
  const die = (place) => html`
    <${Box} class="die" aria-label="${roll.label} ${place ? "second d20" : roll.die}" placeholder=${roll.die} inputmode="numeric"
      value=${faces[place]} set=${setFace(place)} onFocus=${selectAll} />`;
  return html`
    <div class="numbers" style=${style}>
      <span class="roller"><b>${roll.name}</b> <small>${roll.what}</small></span>
      ${
        roll.d20s > 0 &&
        html`${die(0)} ${roll.d20s > 1 && die(1)} <span class="hint">or</span>
        <${Box} class="die total" aria-label="${roll.label} total" placeholder="total" inputmode="numeric"
          tabindex=${faces[0] ? -1 : 0} value=${given.total} set=${(total) => set({ total, faces: [] })}
          onFocus=${selectAll} />`
      }
    </div>`;
}

const selectAll = (event) => event.target.select();

const Amount = ({ field, label, value, set, style }) => html`
  <div class="numbers" style=${style}>
    <span class="roller"><b>${field.label}</b> <small>${field.about}</small></span>
    <${Box} class="die amount" aria-label=${label} placeholder=${field.hint} value=${value} set=${set}
      inputmode=${field.place ? "numeric" : undefined} onFocus=${selectAll} />
  </div>`;

function Adjustments({ roll, given, set, style }) {
  const flags = given.flags ?? [];
  const [more, setMore] = useState(Boolean(given.bonus || given.skill || flags.length));
  const toggle = (label, on, changes) =>
    html`<${Toggle} on=${on} aria-label="${roll.label} ${label}" onClick=${() => set(changes)}>${capital(label)}<//>`;
  const flag = ([name, label]) =>
    toggle(label, flags.includes(name), {
      flags: flags.includes(name) ? flags.filter((each) => each !== name) : [...flags, name],
    });
  const skills = [["", "Best skill"], ...roll.skills];
  return html`
    <div class="adjustments" style=${style}>
      ${roll.adjustable && toggle("advantage", given.adv, { adv: !given.adv, dis: false })}
      ${roll.adjustable && toggle("disadvantage", given.dis, { dis: !given.dis, adv: false })}
      ${
        more
          ? html`
            ${
              roll.adjustable &&
              html`<${Box} class="bonus" aria-label="${roll.label} bonus" placeholder="bonus" value=${given.bonus}
                set=${(bonus) => set({ bonus })} />`
            }
            ${
              roll.skills.length > 0 &&
              html`<${Choose} aria-label="${roll.label} skill" options=${skills} value=${given.skill}
                set=${(skill) => set({ skill })} />`
            }
            ${roll.flags.map(flag)}`
          : !roll.plain &&
            html`<${Button} kind="small quiet" aria-label="More for ${roll.label} roll"
              onClick=${() => setMore(true)}>More<//>`
      }
    </div>`;
}
