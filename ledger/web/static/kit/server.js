// A page's link to the server: the GM's, or a seat's.

import { follow, UNREACHABLE } from "../follow.js";
import { useLayoutEffect, useState } from "../html.js";
import { isPast, page, update } from "./page.js";

const SLOW_MS = 400;

export const secret = new URLSearchParams(location.search).get("secret");
export let refresh = () => Promise.resolve();

export function address(route, query = {}) {
  const given = Object.entries({ ...query, secret }).filter(([, value]) => value != null);
  return `${location.pathname}/${route}?${new URLSearchParams(given.map(([name, value]) => [name, String(value)]))}`;
}

// `hear` is given each piece of news, and whether a line of this page's own may have caused it.
export function start(hear) {
  refresh = follow(
    () => address("table", page.look),
    (news) => hear(news, queued > 0),
  );
}

/** @param {typeof page.look} look */
export function lookAt(look) {
  page.look = look;
  return refresh();
}

/**
 * What a route answers, or `ok: false` and the reason. With a `body`, it is a POST: of bytes, or else of JSON.
 * @param {any} [body]
 * @returns {Promise<any>}
 */
export async function ask(route, query = {}, body = undefined) {
  const bytes = body instanceof Blob;
  const headers = { "Content-Type": bytes ? "application/octet-stream" : "application/json" };
  const post = body && { method: "POST", headers, body: bytes ? body : JSON.stringify(body) };
  try {
    const response = await fetch(address(route, query), post);
    return response.ok ? { ok: true, ...(await response.json()) } : { ok: false, text: await response.text() };
  } catch {
    return { ok: false, text: UNREACHABLE };
  }
}

// The page is drawn again, to show progress, only if the work turns out to be long.
export async function working(work) {
  const slow = setTimeout(() => update({ slow: true }), SLOW_MS);
  page.working += 1;
  try {
    return await work;
  } finally {
    clearTimeout(slow);
    page.working -= 1;
    if (page.slow && !page.working) update({ slow: false });
  }
}

/**
 * A route's answer, asked for again whenever the fight or the question changes. The last one stays meanwhile.
 * One that is `steady` does not depend on how the fight stands.
 * @param {any} [body]
 * @returns {any}
 */
export function useAnswer(route, query = {}, body = undefined, steady = false) {
  const [answer, setAnswer] = useState(/** @type {any} */ (null));
  const question = JSON.stringify([route, query, body]);
  useLayoutEffect(() => {
    let wanted = true;
    working(ask(route, query, body)).then((found) => wanted && setAnswer({ ...found, question }));
    return () => {
      wanted = false;
    };
  }, [question, steady || page.table.stamp]);
  return answer && Object.assign(answer, { fresh: answer.question === question });
}

let writes = Promise.resolve();
let [queued, headLeft] = [0, ""];

/**
 * Play `{line}`, or `{drafts}` as one. It writes only if the fight is still as the GM saw it: at `head`, or as it is
 * drawn, or as the GM's own clicks that are still waiting their turn will leave it.
 * @param {string} [head]
 * @returns {Promise<any>}
 */
export function play(sent, head = undefined) {
  if (!queued) headLeft = page.table.head;
  queued += 1;
  const done = writes.then(async () => {
    const answer = await ask("line", {}, { pressed: true, past: isPast(), ...sent, head: head ?? headLeft });
    if (answer.ok) {
      if (answer.wrote) [headLeft, page.look] = [answer.after, { back: page.look.back }];
      page.answer = answer;
    }
    await refresh();
    update();
    queued -= 1;
    return answer;
  });
  writes = done;
  return working(done);
}

// Change something outside the present fight's history, and show the page as that leaves it.
export const amend = (route, sent) => working(ask(route, {}, sent).then((answer) => refresh().then(() => answer)));

// As `play`, for a button that has no form to show a refusal in.
export async function send(sent) {
  const answer = await play(sent);
  if (!answer.ok) update({ answer });
  return answer;
}

export const quoted = (text) => (text.includes('"') ? `“${text.replaceAll("”", '"')}”` : `"${text}"`);

export const because = (reason) => (reason.trim() ? ` because ${quoted(reason.trim())}` : "");

export function download(name, text) {
  const link = Object.assign(document.createElement("a"), { download: name });
  link.href = URL.createObjectURL(new Blob([text]));
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
