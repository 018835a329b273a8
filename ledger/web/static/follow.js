// Keeping a page up to date. It asks again and again, and holds no stream open: a browser allows only six
// connections to one server over all its tabs, and a phone that has slept needs no reconnecting this way.

const PAUSE_MS = 550;
const PATIENCE_MS = 15000;
export const UNREACHABLE = "The ledger is not answering. Is it still running on the GM's computer?";

/**
 * Calls `show` with the `table` that `address()` gives whenever that changes, and with any change in the `trouble`
 * of getting it. `locked` says that the server no longer takes the address. It returns a function that looks at once.
 * @param {() => string} address
 * @param {(news: {table?: any, trouble: string, locked: boolean}) => void} show
 */
export function follow(address, show) {
  let seen = { url: "", tag: "" };
  let [run, troubleShown] = ["", ""];
  let last = Promise.resolve();
  /** @type {Promise<void> | null} */
  let waiting = null;

  async function fetched() {
    const url = address();
    const headers = seen.url === url ? { "If-None-Match": seen.tag } : undefined;
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
    const response = await fetch(url, { headers, signal: patience.signal }).finally(() => clearTimeout(timer));
    if (response.status === 403) return { trouble: await response.text(), locked: true };
    // A server that has started again may be a newer release, whose pages differ.
    const now = response.headers.get("Ledger-Run") ?? "";
    if (run && now && run !== now) {
      location.reload();
      return { trouble: troubleShown, locked: false };
    }
    run ||= now;
    if (response.status === 304) return { trouble: "", locked: false };
    if (!response.ok) return { trouble: await response.text(), locked: false };
    const table = await response.json();
    seen = { url, tag: response.headers.get("ETag") ?? "" };
    return { table, trouble: "", locked: false };
  }

  async function look() {
    waiting = null;
    const news = await fetched().catch(() => ({ trouble: UNREACHABLE, locked: false }));
    if ("table" in news || news.trouble !== troubleShown) show(news);
    troubleShown = news.trouble;
  }

  // One request at a time, so answers cannot cross. Calls made meanwhile share the next one.
  function refresh() {
    if (!waiting) waiting = last = last.then(look).catch(reportError);
    return waiting;
  }

  const forever = () => refresh().then(() => setTimeout(forever, PAUSE_MS));
  document.addEventListener("visibilitychange", refresh);
  forever();
  return refresh;
}

// What this tab last had under that key, which is now `value`. It outlasts a reload, such as a restart brings.
export function swap(key, value) {
  try {
    const old = JSON.parse(sessionStorage.getItem(key) ?? "null");
    sessionStorage.setItem(key, JSON.stringify(value));
    return old;
  } catch {
    return null; // The browser is set to store nothing.
  }
}
