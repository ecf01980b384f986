// One cell on the page: its editor or its box, its buttons, and its result.
/* global LESSONS */

import { add, addButton, write } from "../../widgets/view/dom.js";
import { showLab } from "./lab.js";
import * as notebook from "./notebook.js";
import { notify } from "./notices.js";
import { addPrinted, excuse, figure, showOutputs } from "./outputs.js";
import { pose, record } from "./practice.js";
import { asPython, makeBox } from "./question.js";
import { entries, load, save } from "./store.js";
import { WORDS } from "./words.js";

const { NO_RESULT, asked, edit, isTask, keep, lesson, saved } = notebook;

// The Python that the reader's text stands for.
function sourceOf({ kind, name, source, form }, text) {
  if (kind === "question") return source.replace(/\.\.\.\)$/, () => `${asPython(text, form)})`);
  // A function that was pasted over the whole cell is still to be checked.
  const lacksCheck = kind === "exercise" && !/^[^#\n]*\b(check|answer)\(/m.test(text);
  const defines = new RegExp(`^(def )?${name}\\b *[(=]`, "m").test(text);
  return lacksCheck && defines ? `${text.trimEnd()}\n\n\ncheck("${name}", ${name})` : text;
}

// The cell for the reader's own function starts with their answer, and their functions that it calls.
function opening(cell) {
  if (cell.kind !== "own") return cell.kind === "question" ? "" : cell.source;
  const home = LESSONS.findLast(({ name }) => load(name, cell.exercise).text)?.name;
  if (!home) return cell.source;
  const texts = entries(home).map(([, { text }]) => text ?? "");
  const used = new Set([load(home, cell.exercise).text]);
  for (const user of used) {
    const names = user.match(/\w+(?=\()/g)?.filter((name) => !user.includes(`def ${name}(`)) ?? [];
    for (const text of texts)
      if (names.some((name) => text.includes(`def ${name}(`))) used.add(text);
  }
  const parts = [...used].reverse().map((text) => text.replace(/^check\(.*/gm, "").trim());
  return [...parts, cell.ending].join("\n\n\n");
}

export function addCell(after) {
  const key = `added:my-${Date.now().toString(36)}${Math.random().toString(36).slice(2, 6)}`;
  save(lesson, key, { after, text: "", source: "", at: Date.now() });
  return key;
}

// Returns the function that brings the element up to date.
export function showCell(cell, element) {
  const stored = element.querySelector(".stored") ?? add(element, "div", { className: "stored" });
  const [note, area, bench] = ["note", "outputs", "bench"].map((className) =>
    Object.assign(document.createElement("div"), { className }),
  );
  area.ariaLive = isTask(cell) ? "polite" : "off";
  stored.before(note);
  stored.after(area, bench);
  const helps = element.querySelector(".helps");
  if (helps) element.append(helps);
  const stills = [...stored.querySelectorAll(".still")];
  cell.built.scenes?.forEach((scene, k) =>
    stills[k] ? stills[k].replaceWith(figure(scene)) : stored.append(figure(scene)),
  );
  if (cell.built.lab) stills.at(-1)?.remove();
  const showControls = element.querySelector(".entry") ? addControls(cell, element) : () => {};

  new IntersectionObserver((seen) => seen.at(-1).isIntersecting && notebook.renew(cell)).observe(
    element,
  );

  let [shown, lab, printing] = [null, null, null];
  cell.onPrint = (text) => {
    if (!printing) area.replaceChildren();
    (printing ??= addPrinted(area, "")).append(text);
    [shown, stored.hidden, element.dataset.stale] = [null, true, false];
  };

  return function show() {
    showControls();
    if (cell.running) return;
    const { result } = cell;
    const usesStored = result.isBuilt || (result.skipped && result.skipped.why !== "error");
    const version = JSON.stringify([result.basis, result.isBuilt, result.outputs]);
    if (shown !== version) {
      [shown, printing, stored.hidden] = [version, null, !usesStored];
      area.replaceChildren();
      const isGarbled = cell.kind === "question" && result.outputs?.some(({ ename }) => ename);
      showOutputs(area, isGarbled ? [{ text: WORDS.unreadable }] : (result.outputs ?? []));
    }
    const basis = result.lab && result.basis;
    if (basis !== lab?.basis) {
      lab?.close();
      lab = basis ? { basis, close: showLab(bench, cell, result) } : null;
    }
    const hasStored = usesStored && stored.childElementCount > 0;
    const isEdited = (result.isBuilt ? undefined : saved(cell).checked) !== saved(cell).text;
    const isStale = cell.stale && (hasStored || area.hasChildNodes() || Boolean(lab));
    const notes = [
      cell.trouble,
      result.skipped && excuse(result.skipped),
      result.skipped && hasStored && !isStale && WORDS.stored,
      isStale && !result.skipped && (isEdited ? WORDS.edited : WORDS.outdated),
    ];
    write(note, notes.filter(Boolean).join(" "));
    element.dataset.stale = isStale || (hasStored && cell.basis !== cell.original);
  };
}

function addControls(cell, element) {
  const label = isTask(cell) ? WORDS.check : cell.kind === "own" ? WORDS.train : WORDS.run;
  const bar = Object.assign(document.createElement("div"), { className: "actions" });
  const text = () => saved(cell).text ?? opening(cell);
  const typed = () =>
    edit(
      cell,
      entry.get(),
      sourceOf(cell, entry.get()),
      cell.kind === "own" && { after: cell.after },
    );
  let entry = null;

  async function submit(event) {
    event?.preventDefault();
    if (entry && (isTask(cell) || cell.kind === "own") && saved(cell).text === undefined) typed();
    if (asked.has(cell)) return;
    const isFirstTry = !saved(cell).outputs;
    await notebook.run(cell);
    const status = cell.result.verdicts?.[cell.name];
    if (cell.form?.varies && status && (isFirstTry || status === "wrong"))
      record(cell.name, status === "right");
  }
  // What is undone is kept, and so is the loser when loaded work meets this browser's.
  function swap() {
    const { text, other } = saved(cell);
    const next = isChanged() && other === undefined ? undefined : other;
    cell.latest = cell.trouble = null;
    const source = next === undefined ? next : sourceOf(cell, next);
    edit(cell, next, source, { ...NO_RESULT, other: isChanged() ? text : undefined });
  }
  function undo() {
    keep(cell, { other: undefined });
    swap();
  }
  function remove() {
    if (text().trim() && !confirm(WORDS.reallyRemove)) return;
    keep(cell, Object.fromEntries(Object.keys(saved(cell)).map((part) => [part, undefined])));
    notebook.settle();
  }
  const isChanged = () => text() !== opening(cell);

  element.querySelector(".entry").after(bar);
  element.onsubmit = submit;
  const primary = addButton(bar, label, element.elements ? null : submit, { className: "primary" });
  if (element.elements) primary.type = "submit";
  const stop = addButton(bar, WORDS.stop, notebook.stopAll);
  const showAdvice = offerAdvice(cell, element, bar);
  if (cell.form?.varies) offerPractice(cell, element, bar);
  const rest = addButton(bar, WORDS.runAll, notebook.runAll);
  const quiet = { className: "quiet" };
  const isAdded = cell.kind === "added";
  const back = addButton(
    bar,
    isAdded ? WORDS.removeCell : WORDS.undo,
    isAdded ? remove : undo,
    quiet,
  );
  const other = addButton(bar, WORDS.swap, swap, quiet);
  const insert = () => {
    const key = addCell(isAdded ? cell.after : cell.id);
    notebook.cells.find((each) => each.key === key).wantsFocus = true;
  };
  if (cell.kind === "question") entry = makeBox(element, typed);
  else addButton(bar, WORDS.addCell, insert, quiet);

  function show() {
    const isBusy = asked.has(cell) || Boolean(cell.running && asked.size);
    if (entry && entry.get() !== text()) entry.set(text());
    element.ariaBusy = `${isBusy}`;
    write(primary, isBusy ? WORDS.running : label);
    showAdvice();
    stop.hidden = !isBusy;
    rest.hidden =
      isTask(cell) || isAdded || isBusy || cell.kind === "own" || !(cell.stale || isChanged());
    back.hidden = cell.kind === "question" || !(isAdded || isChanged());
    other.hidden = saved(cell).other === undefined;
  }

  if (cell.kind === "question") element.dataset.ready = true;
  else
    cell.ready = import("./editor.js").then(
      ({ makeEditor }) => {
        entry = makeEditor(element.querySelector(".entry"), {
          text: text(),
          onEdit: typed,
          onRun: submit,
        });
        if (cell.wantsFocus) entry.focus();
        element.dataset.ready = true;
      },
      () => notify("script", WORDS.lost),
    );
  if (isChanged()) element.querySelector("details.setup")?.setAttribute("open", "");
  return show;
}

function offerPractice({ name }, element, bar) {
  const place = Object.assign(document.createElement("div"), { className: "practice" });
  const another = () => pose(place, name, [WORDS.another, another]);
  element.after(place);
  addButton(bar, WORDS.another, another);
}

// The last hint is the checker's mend for the reader's own code, if it has found one.
function offerAdvice(cell, element, bar) {
  const answer = element.querySelector('[data-shows="solution"]');
  if (!answer) return () => {};
  const mend = Object.assign(document.createElement("div"), { className: "advice", hidden: true });
  mend.dataset.shows = "hint";
  answer.before(mend);
  let text;
  const hidden = () =>
    [...element.querySelectorAll('[data-shows="hint"][hidden]')].find((it) => it !== mend || text);
  const hint = addButton(bar, WORDS.hint, () => ((hidden().hidden = false), show()));
  const toggle = () => (solution.ariaExpanded = `${!(answer.hidden = !answer.hidden)}`);
  const solution = addButton(bar, WORDS.solution, toggle, { ariaExpanded: "false" });
  function show() {
    if (text !== cell.result.mend) {
      Object.assign(mend, { hidden: true }).replaceChildren();
      if ((text = cell.result.mend)) showOutputs(mend, [{ data: { "text/markdown": text } }]);
    }
    const hasBegun = element.querySelector('[data-shows="hint"]:not([hidden])');
    write(hint, hidden() && hasBegun ? WORDS.nextHint : WORDS.hint);
    hint.disabled = !hidden();
  }
  return show;
}
