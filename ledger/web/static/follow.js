// Keeping a page up to date. It asks again and again, and holds no stream open: a browser allows only six
// connections to one server over all its tabs, and a phone that has slept needs no reconnecting this way.

import { byId } from "./dom.js";

const PAUSE_MS = 550;
const PATIENCE_MS = 15000;
export const UNREACHABLE = "The server is not answering. Is ledger serve still running?";

// Call `show` with what `address()` gives, whenever that changes. It returns a function that looks at once.
export function follow(address, show) {
  let seen = {};
  let last = Promise.resolve();
  let waiting = null;

  async function look() {
    waiting = null;
    const url = address();
    let trouble = "";
    let news = null;
    try {
      const headers = seen.url === url ? { "If-None-Match": seen.tag } : {};
      const response = await fetch(url, { headers, signal: AbortSignal.timeout(PATIENCE_MS) });
      if (response.ok) {
        news = await response.json();
        seen = { url, tag: response.headers.get("ETag") };
      } else {
        trouble = await response.text();
      }
    } catch {
      trouble = UNREACHABLE;
    }
    const banner = byId("trouble");
    banner.hidden = !trouble;
    if (banner.textContent !== trouble) banner.textContent = trouble;
    if (news) show(news);
  }

  // One request at a time, so answers cannot cross. Calls made meanwhile share the next one.
  const refresh = () => (waiting ??= last = last.then(look).catch(reportError));
  const forever = () => refresh().then(() => setTimeout(forever, PAUSE_MS));
  document.addEventListener("visibilitychange", refresh);
  forever();
  return refresh;
}
