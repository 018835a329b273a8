// All that the GM's page or a seat's knows, and the panels that are open on it.

/**
 * A panel stands in the middle of the page, over those before it. While it has `pick`, a click on a creature is its.
 * @typedef {{id: number, View: any, props: any, opener: Element | null, pick?: ((id: string) => void) | null,
 *   picked?: string[]}} Panel
 */

export const page = {
  /** @type {any} What the server last sent. */
  table: null,
  trouble: "",
  locked: false,
  /** @type {{at?: number, back?: number}} After how many steps the table is shown, and how many are listed. */
  look: {},
  /** @type {Panel[]} */
  panels: [],
  /** @type {any} The answer to the latest line, for as long as the fight stands as that line left it. */
  answer: null,
  /** @type {{number: number, name: string} | null} The fight that the page was moved from, by something else. */
  movedFrom: null,
  /** How many requests the GM is waiting for. */
  working: 0,
  slow: false,
  /** It grows whenever the focus should return to the turn's buttons. */
  homecomings: 0,
};

let draw = () => {};
let drawing = false;
let opened = 0;

export function drawWith(painter) {
  draw = painter;
}

/** @param {Partial<typeof page>} changes */
export function update(changes = {}) {
  Object.assign(page, changes);
  if (drawing) return;
  // Never at once, since a part that is being drawn may be what calls this.
  drawing = true;
  queueMicrotask(() => {
    drawing = false;
    draw();
  });
}

export const topPanel = () => page.panels.at(-1);

// Open a panel over the present one, which Back returns to.
export function openOver(View, props = {}, under = page.panels) {
  opened += 1;
  update({ panels: [...under, { id: opened, View, props, opener: document.activeElement }] });
}

export const open = (View, props = {}) => openOver(View, props, []);

export function back() {
  const opener = topPanel()?.opener;
  update({ panels: page.panels.slice(0, -1) });
  queueMicrotask(() => {
    if (opener instanceof HTMLElement && opener.offsetParent) opener.focus();
    else if (!page.panels.length) goHome();
  });
}

export const goHome = () => update({ panels: [], homecomings: page.homecomings + 1 });

export const isPast = () => page.table.fight?.at < page.table.fight?.length;
