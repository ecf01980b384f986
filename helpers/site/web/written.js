// A box for an answer in words. Its text becomes that Markdown cell of the downloaded notebook.

import { addButton } from "../../widgets/view/dom.js";
import { lesson } from "./notebook.js";
import { askToKeep, follow, load, save } from "./store.js";
import { WORDS } from "./words.js";

export function showWritten(box) {
  const key = `cell:${box.dataset.written}`;
  const keep = (text, more) => save(lesson, key, { text, source: text, at: Date.now(), ...more });
  const bar = Object.assign(document.createElement("div"), { className: "actions" });
  addButton(bar, WORDS.swap, () => keep(load(lesson, key).other, { other: box.value }));
  box.after(bar);
  box.oninput = () => keep(box.value);
  box.onchange = askToKeep;
  follow(() => {
    const { text = "", other } = load(lesson, key);
    if (box.value !== text) box.value = text;
    bar.hidden = other === undefined;
  });
}
