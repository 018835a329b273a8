// The small forms. Each makes one ordinary line, shows it, and sends it.

import { button, h } from "./dom.js";
import { page, play, tell } from "./ledger.js";

// Only one is open at a time. `focus` is the control to start on.
export function openDialog(title, content, { wide = false, focus = null } = {}) {
  closeDialog();
  const dialog = h(
    "dialog",
    { class: wide && "wide", "aria-labelledby": "dialog-title", onclose: () => dialog.remove() },
    h("h2", { id: "dialog-title" }, title),
    content,
    button("×", () => dialog.close(), { class: "close", "aria-label": "Close" }),
  );
  // The browser would give the focus back to the opener, but a redraw may have replaced that.
  const { key } = document.activeElement.dataset;
  const region = document.activeElement.closest("[id]:not(button)");
  dialog.addEventListener("close", () => refocus(key, region));
  document.body.append(dialog);
  dialog.showModal();
  focus?.focus({ preventScroll: wide }); // A tall comparison would scroll its own title away.
  return dialog;
}

export function closeDialog() {
  const dialog = document.querySelector("dialog");
  dialog?.close();
  dialog?.remove();
}

function refocus(key, region) {
  if (document.querySelector("dialog") || document.activeElement !== document.body) return;
  const again = [...document.querySelectorAll("[data-key]:enabled")].find((each) => each.dataset.key === key);
  if (!again && region) region.tabIndex = -1;
  (again ?? region)?.focus({ preventScroll: true });
}

// `line(choice)` writes the line, given the value of the submit button. `buttons` are [label, value] pairs,
// the first of them the default. `submit` does something other than play it, and gives back an answer.
export function lineForm({ fields, line, buttons, submit = null, onStale = null, problem = "", head = page.table.head }) {
  const shown = h("code", { class: "line" });
  const showLine = () => (shown.textContent = line(buttons[0][1]));
  const alert = h("p", { class: "problem", role: "alert" }, problem);
  const form = h(
    "form",
    { autocomplete: "off", oninput: showLine, onchange: showLine, onsubmit },
    fields,
    h(
      "div",
      { class: "finish" },
      alert,
      shown,
      buttons.map(([label, value], place) => h("button", { class: !place && "primary", value }, label)),
    ),
  );
  showLine();

  async function onsubmit(event) {
    event.preventDefault();
    if (page.writing) return;
    const written = line(event.submitter?.value || buttons[0][1]);
    const answer = await (submit ?? play)(written, head);
    alert.textContent = answer.ok ? "" : answer.text;
    // The GM has now been told that the fight moved on, so a second try is meant.
    if (answer.stale && onStale) await onStale();
    else if (answer.stale) head = page.table.head;
    if (answer.ok && !submit) {
      tell(answer, written);
      form.closest("dialog")?.close();
    }
  }

  return form;
}

export const more = (title, ...content) => h("details", {}, h("summary", {}, title), content);

export const hint = (text) => h("p", { class: "hint" }, text);
