// A cell's editor. It is loaded only by pages that have one.

import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { python } from "@codemirror/lang-python";
import {
  bracketMatching,
  indentOnInput,
  indentUnit,
  syntaxHighlighting,
} from "@codemirror/language";
import { EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { add } from "../../widgets/view/dom.js";
import { WORDS } from "./words.js";

export function makeEditor(parent, { text, onEdit, onRun }) {
  const run = () => (onRun(), true);
  let quiet = false;
  let isPassing = true; // a reader who only tabs through the page has not come to indent
  const enter = () => (isPassing = false);
  const editor = new EditorView({
    parent,
    doc: text,
    extensions: [
      keymap.of([
        { key: "Shift-Enter", run },
        { key: "Mod-Enter", run },
      ]),
      EditorView.domEventObservers({
        keydown: ({ key }) => (isPassing &&= ["Tab", "Shift"].includes(key)),
        pointerdown: enter,
        blur: () => (isPassing = true),
      }),
      keymap.of([...closeBracketsKeymap, ...defaultKeymap, ...historyKeymap]),
      keymap.of([
        {
          key: "Tab",
          run: (view) => !isPassing && indentWithTab.run(view),
          shift: (view) => !isPassing && indentWithTab.shift(view),
        },
      ]),
      [python(), indentUnit.of("    "), indentOnInput(), syntaxHighlighting(classHighlighter)],
      [lineNumbers(), EditorView.lineWrapping, history(), bracketMatching(), closeBrackets()],
      EditorView.contentAttributes.of({
        tabindex: "0",
        "aria-label": WORDS.editor,
      }),
      EditorView.updateListener.of((update) => update.docChanged && !quiet && (enter(), onEdit())),
    ],
  });
  add(parent, "div", { className: "way-out" }, WORDS.leave);
  return {
    focus: () => (editor.focus(), enter()),
    get: () => editor.state.doc.toString(),
    set(insert) {
      quiet = true;
      editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert } });
      quiet = false;
    },
  };
}
