/** Modal dialogs: the sheets written in the page, and short questions made on the spot. */

import { byId, element } from "./dom.js";

/** @param {HTMLDialogElement} dialog */
function closeOnRequest(dialog) {
  dialog.addEventListener("click", ({ target }) => {
    // A click on the backdrop has the dialog itself as its target.
    if (target === dialog || (target instanceof Element && target.closest("[data-closes]"))) {
      dialog.close("");
    }
  });
}

/** @param {string} id */
export function sheet(id) {
  const dialog = byId(id, HTMLDialogElement);
  closeOnRequest(dialog);
  return dialog;
}

/**
 * Asks a question. The first answer has the focus.
 * @param {string} heading
 * @param {string} detail
 * @param {HTMLButtonElement[]} answers
 * @param {Element[]} pictures
 * @returns {Promise<string>} The value of the button pressed, or "" for none.
 */
export function question(heading, detail, answers, ...pictures) {
  const form = element(
    "form",
    { method: "dialog" },
    element("h2", {}, heading),
    ...pictures,
    ...(detail ? [element("p", { id: "question-detail" }, detail)] : []),
    element("div", { class: "answers" }, ...answers),
  );
  const dialog = element("dialog", { class: "question", "aria-label": heading }, form);
  if (detail) dialog.setAttribute("aria-describedby", "question-detail");
  closeOnRequest(dialog);
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => {
      dialog.remove();
      resolve(dialog.returnValue);
    });
  });
}

/**
 * @param {string} heading
 * @param {string} detail
 * @param {Element[]} pictures
 */
export async function tell(heading, detail, ...pictures) {
  await question(heading, detail, [element("button", { class: "primary" }, "OK")], ...pictures);
}
