// The middle of a page: what is at home there, and the panels that are open over it.

import { html } from "../html.js";
import { page, topPanel } from "./page.js";
import { ThisPanel } from "./parts.js";

const DOUBLE_CLICK_MS = 250;

export const Layers = ({ children }) => html`
  <div class="layer" hidden=${page.panels.length > 0}>${children}</div>
  ${page.panels.map(
    (panel) => html`
      <div class="layer" key=${panel.id} hidden=${panel !== topPanel()}>
        <${ThisPanel.Provider} value=${panel}><${panel.View} ...${panel.props} /><//>
      </div>`,
  )}`;

// The page may redraw within a double click, whose second half would then press something that nobody has seen.
export function ignoreDoubleClicks() {
  let last = -Infinity;
  const onClick = (event) => {
    const repeated = event.detail > 1 && event.timeStamp - last < DOUBLE_CLICK_MS;
    last = event.timeStamp;
    if (!repeated || !event.target.closest("button:not([data-repeats])")) return;
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("click", onClick, true);
}
