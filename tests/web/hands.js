// The page's side of hands.py. Doing it all here takes a fraction of the time that Playwright's own search and click do.

const until = async (found, what) => {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await new Promise((done) => setTimeout(done, 8))) {
    const result = found();
    if (result) return result;
  }
  throw new Error(`Still waiting for ${what}, in: ${document.body.innerText}`);
};
const kit = (name) => import(new URL(`kit/${name}.js`, document.querySelector("script").src));
const said = (each) => (each.getAttribute("aria-label") ?? each.textContent).replace(/\s+/g, " ").trim();
const shown = (within, kinds) =>
  [...document.querySelectorAll(`:is(${within}) :is(${kinds})`)].filter((each) => each.checkVisibility());

// Two quiet moments in a row, since an answer that is drawn may ask for another.
async function rest() {
  const { page } = await kit("page");
  let calm = 0;
  await until(() => (calm = page.working ? 0 : calm + 1) > 1, "the server");
}

// It must be what a finger there would touch.
function click(target) {
  target.scrollIntoView({ block: "nearest", inline: "nearest" });
  const { x, y, width, height } = target.getBoundingClientRect();
  const covered = () => !target.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  if (covered()) {
    target.scrollIntoView({ block: "center" });
    const now = target.getBoundingClientRect();
    const top = document.elementFromPoint(now.x + now.width / 2, now.y + now.height / 2);
    if (!target.contains(top)) throw new Error(`${said(target)} is under ${top?.outerHTML.slice(0, 200)}`);
  }
  target.focus();
  target.click();
  return rest();
}

function box(within, label) {
  const named = (each) => each.getAttribute("aria-label") ?? said(each.labels[0].querySelector("span") ?? each.labels[0]);
  return shown(within, "input, select, textarea").find((each) => named(each) === label);
}

window.hands = {
  rest,
  catchUp: async () => (await kit("server")).lookAt({}).then(rest),
  // The one with just that name, or else the first whose name has it.
  async press(within, name) {
    const find = (all) => all.find((each) => said(each) === name) ?? all.find((each) => said(each).includes(name));
    await click(await until(() => find(shown(within, "button:enabled")), name));
  },
  async row(within, part, text) {
    const find = () => shown(within, "button").find((each) => each.querySelector(part)?.textContent === text);
    await click(await until(find, text));
  },
  async unfold(within, title) {
    const summary = await until(() => shown(within, "summary").find((each) => said(each) === title), title);
    if (summary.parentElement.open) return 0;
    await click(summary);
    return 1;
  },
  // Sets a tick or a choice. For a box of text it says how many Tabs away that is, or else clicks on it.
  async reach(within, label, value) {
    const found = await until(() => box(within, label), label);
    if (found.type === "checkbox") return { clicks: found.checked === value ? 0 : await click(found).then(() => 1) };
    if (found.type === "select-one") {
      found.value = [...found.options].find((each) => each.text === String(value)).value;
      found.dispatchEvent(new Event("change"));
      return rest().then(() => ({ clicks: 2 }));
    }
    const all = shown("body", "input, select, button, summary");
    const stops = all.filter((each) => each.tabIndex >= 0 || each === document.activeElement);
    const from = stops.indexOf(document.activeElement);
    const tabs = stops.indexOf(found) - from;
    const near = from >= 0 && tabs >= 0 && tabs <= 2;
    if (!near) await click(found);
    return { clicks: Number(!near), tabs: near ? tabs : 0, full: Boolean(found.value) };
  },
  typedIn: (within, label) => rest().then(() => box(within, label)?.value),
  alerts: (within) => shown(within, "[role=alert]").map(said),
};
