// Making elements. A string is always a text node, so nobody's name or note can become markup.

export const byId = (id) => document.getElementById(id);

export const h = (tag, attributes, ...children) => dressed(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  dressed(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

function dressed(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (value !== false && value != null) element.setAttribute(name, value === true ? "" : value);
  }
  element.append(...present(children));
  return element;
}

export const classes = (...names) => names.filter(Boolean).join(" ");

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

// `data-key` names a button across redraws, so that the keyboard keeps its place.
export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", "data-key": attributes["aria-label"] ?? label, onclick, ...attributes }, label);

// Redraw a region. If the focused control is gone afterwards, the region itself takes the focus.
export function fill(region, ...children) {
  const focused = region.contains(document.activeElement) ? document.activeElement : null;
  region.replaceChildren(...present(children));
  if (!focused || focused === region) return;
  const again = [...region.querySelectorAll("[data-key]:not(:disabled)")].find((each) => each.dataset.key === focused.dataset.key);
  if (!again && !region.hasAttribute("tabindex")) region.tabIndex = -1;
  (focused.isConnected ? focused : (again ?? region)).focus({ preventScroll: true });
}
