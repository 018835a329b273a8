// Templates. Whatever stands in a ${} becomes text or a property, and never markup.

import htm from "./vendor/htm.js";
import { h } from "./vendor/preact.js";

export { useContext, useEffect, useLayoutEffect, useRef, useState } from "./vendor/hooks.js";
export { createContext, render } from "./vendor/preact.js";

export const html = htm.bind(h);

export const classes = (...names) => names.filter(Boolean).join(" ");

export const reversed = (items) => [...items].reverse();

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const counted = (number, noun) => `${number.toLocaleString("en")} ${noun}${number === 1 ? "" : "s"}`;
