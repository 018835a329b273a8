// The players' page. It only reads.

import { follow } from "./follow.js";
import { html, render } from "./html.js";
import { setTitle } from "./roster.js";
import { Table, Top, Waiting } from "./watch.js";

/** @type {{table?: any, trouble: string}} */
const page = { trouble: "" };

follow(
  () => "/players/table",
  (news) => {
    const { table, trouble } = Object.assign(page, news);
    const fight = table?.fight;
    setTitle(fight?.name);
    render(
      html`
        <${Top} fight=${fight} trouble=${trouble} />
        ${fight ? html`<${Table} fight=${fight} stale=${Boolean(trouble)} />` : html`<${Waiting} />`}`,
      document.body,
    );
  },
);
