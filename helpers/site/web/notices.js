// What the reader has to know about the whole page, kept in sight at its foot.

import { add, addButton, write } from "../../widgets/view/dom.js";
import { WORDS } from "./words.js";

export const board = add(document.body, "div", { className: "notices" });
const shown = {};

// One notice for each topic. No text takes it away.
export function notify(topic, text, actions = {}) {
  if (shown[topic]?.isConnected && shown[topic].firstChild.textContent === text) return;
  shown[topic]?.remove();
  if (!text) return;
  const element = (shown[topic] = add(board, "div", { className: "notice", role: "alert" }));
  add(element, "span", {}, text);
  for (const [words, action] of Object.entries({ ...actions, [WORDS.close]: null }))
    addButton(element, words, () => [element.remove(), action?.()]);
}

// A line that says what Python is doing, with a bar for a download, and a way out of a stall.
export function addActivity(element, waysOut) {
  const words = add(element, "span");
  const bar = add(element, "progress", { ariaLabel: WORDS.starting });
  const buttons = Object.entries(waysOut).map(([text, action]) => addButton(element, text, action));
  return ({ text = "", share, stuck } = {}) => {
    write(words, text);
    Object.assign(bar, { hidden: share === undefined, value: share ?? 0 });
    buttons.forEach((button) => (button.hidden = !stuck));
  };
}
