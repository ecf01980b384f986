// The reader's own tables. They are kept in this browser, and given to no one but its Python.

import { createStore, del, entries, set } from "idb-keyval";
import { add, addButton } from "../../widgets/view/dom.js";
import { edit, files, saved, settle } from "./notebook.js";
import { notify } from "./notices.js";
import { PREFIX } from "./store.js";
import { WORDS, say } from "./words.js";

const MOST = 50; // MB
const PATH = /(^path = |load_table\(\s*)(PENGUINS_CSV|"[^"]*"|'[^']*')/m;

// If the browser will not store them, they last until the page is left.
const shelved = (action, ...parts) =>
  Promise.resolve()
    .then(() => action(...parts, createStore(PREFIX, "files")))
    .catch(() => []);

export async function fetchFiles() {
  for (const [name, { stamp, bytes }] of await shelved(entries))
    files[name] = { stamp, content: new Blob([bytes]) };
}

export function addDropZone(cell, element) {
  const zone = Object.assign(document.createElement("div"), { className: "drop" });
  element.before(zone);
  add(zone, "span", {}, WORDS.drop);
  const input = add(zone, "input", { type: "file", hidden: true });
  addButton(zone, WORDS.choose, () => input.click());
  const list = add(zone, "ul");

  function show() {
    list.replaceChildren();
    for (const name of Object.keys(files)) {
      const item = add(list, "li");
      add(item, "code", {}, name);
      addButton(item, WORDS.remove, () => [
        delete files[name],
        shelved(del, name),
        show(),
        settle(),
      ]);
    }
  }

  async function take(file) {
    if (!file) return;
    const name = file.name.normalize();
    notify("file", file.size > MOST * 1e6 && say(WORDS.tooLarge, { file: name, most: MOST }));
    if (file.size > MOST * 1e6) return;
    const [bytes, stamp] = [await file.arrayBuffer(), `${Date.now()}`];
    files[name] = { stamp, content: new Blob([bytes]) };
    await shelved(set, name, { stamp, bytes });
    // A file's name is hard to type on a phone.
    const before = saved(cell).text ?? cell.source;
    const text = before.replace(PATH, (_, start) => start + JSON.stringify(name));
    if (text === before) settle();
    else edit(cell, text);
    input.value = "";
    show();
  }

  input.onchange = () => take(input.files[0]);
  // Anywhere on the page, since a near miss would open the file in its place, or paste it as code.
  const onDrag = (event) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") take(event.dataTransfer.files[0]);
  };
  for (const kind of ["dragover", "drop"]) addEventListener(kind, onDrag, { capture: true });
  show();
}
