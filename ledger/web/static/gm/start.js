// Starting a fight: its rules, the table's own house rules, and the party from an earlier one.

import { html, useState } from "../html.js";
import { Groups } from "../kit/fields.js";
import { page } from "../kit/page.js";
import { Answered, Button, Check, ChoiceField, Folded, Form, Problem, TextField, usePlay } from "../kit/parts.js";
import { ask, quoted, useAnswer, working } from "../kit/server.js";
import { Coming } from "./party.js";
import { pasted, Upload } from "./upload.js";

export function NewFight() {
  const answer = useAnswer("rulesets");
  return html`<${Answered} title="A new fight" answer=${answer}>${(found) => html`<${Setup} ...${found} />`}<//>`;
}

function Setup({ rulesets, party }) {
  const [name, setName] = useState("");
  const [rules, setRules] = useState(rulesets[0].key);
  const [house, setHouse] = useState(/** @type {any} */ (null));
  const [draft, setDraft] = useState(/** @type {any} */ ({}));
  const [text, setText] = useState("");
  const [bringing, setBringing] = useState(true);
  const [tableDice, setTableDice] = useState(Boolean(page.table.fight?.tableDice));
  const [secret, setSecret] = useState(false);
  const [seed, setSeed] = useState("");
  const [problem, attempt, setProblem] = usePlay();
  const chosen = house ?? rulesets.find((each) => each.key === rules);

  async function submit() {
    const meant = !house && text.trim() ? await working(ask("house", {}, pasted("House rules", text))) : chosen;
    if (meant.ok === false) return setProblem(meant.text);
    const changed = Object.entries({ ...meant.start, ...draft.options }).filter(([, value]) => value !== "");
    const options = changed.map(([option, value]) => `${option}=${quoted(value)}`);
    const flags = [tableDice && "dice=table", secret && "secret", seed && `seed=${seed}`].filter(Boolean);
    const line = ["encounter", quoted(name.trim()), meant.words, ...options, ...flags].join(" ");
    return attempt({ line, drafts: party && bringing ? [party.draft] : [] });
  }

  function choose(set) {
    return (value) => {
      set(value);
      setDraft({});
    };
  }

  return html`
    <${Form} submit=${submit}>
      <div class="fields">
        <${TextField} label="Name" wide value=${name} set=${setName} required data-first placeholder="The bridge" />
        ${
          !house &&
          !text.trim() &&
          html`<${ChoiceField} label="Rules" wide value=${rules} set=${choose(setRules)}
            options=${rulesets.map((each) => [each.key, each.title])} />`
        }
      </div>
      <${HouseRules} house=${house} set=${choose(setHouse)} text=${text} setText=${setText} />
      <div class="checks">
        <${Check} label="Table dice: roll nothing unless I ask" value=${tableDice} set=${setTableDice} />
        <${Check} label="Prepare it unseen by the players" value=${secret} set=${setSecret} />
        ${party && html`<${Check} label="Bring the party" value=${bringing} set=${setBringing} />`}
      </div>
      ${party && bringing && html`<${Coming} ...${party} />`}
      <${Groups} groups=${[{ title: "Rule options", fields: chosen.options }]} draft=${draft} change=${setDraft} />
      <${Folded} title="Fix the ledger's dice">
        <div class="fields"><${TextField} label="Seed" value=${seed} set=${setSeed} pattern="[0-9]+" /></div>
      <//>
      <div class="finish"><${Problem} text=${problem} /><button class="primary">Start the fight</button></div>
    <//>`;
}

function HouseRules({ house, set, text, setText }) {
  const [problem, setProblem] = useState("");
  async function read(file) {
    const answer = await working(ask("house", {}, file));
    setProblem(answer.ok ? "" : answer.text);
    if (answer.ok) set(answer);
  }
  if (house) {
    return html`<div class="item">
      <p>House rules: <b>${house.title}</b></p>
      <${Button} kind="small" onClick=${() => set(null)}>Use other rules<//>
    </div>`;
  }
  return html`
    <${Folded} title="Use a house-rules file" open=${Boolean(text)}>
      <${Upload} what="house rules" read=${read} text=${text} setText=${setText} />
      <${Problem} text=${problem} />
    <//>`;
}
