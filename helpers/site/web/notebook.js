// The page as one notebook: its cells in order, what each shows, and what has to run before it.
//
// A cell's `basis` is a signature of its code and of all the code that its variables come from.
// A result holds the basis that it was made on, and is stale when the cell's is another.

import { ask, status, stop } from "./python.js";
import { askToKeep, changed, entries, load, save } from "./store.js";
import { LANGUAGE, WORDS } from "./words.js";

const SECONDS = 15; // that a task's code may take
const MOST_LETTERS = 200_000; // of a result that is stored
const page = JSON.parse(document.getElementById("lesson-data")?.textContent ?? '{"cells":[]}');
export const lesson = page.name;
export const files = {}; // the reader's own, by name: { stamp, content }
export let cells = [];

export const isTask = ({ kind }) => kind === "exercise" || kind === "question";
// A translated cell's own code is stored and signed as the English, so neither counts as an edit.
const swapped = (entry, from, to) =>
  from && to
    ? Object.fromEntries(Object.entries(entry).map(([part, it]) => [part, it === from ? to : it]))
    : entry;
export const saved = (cell) =>
  lesson ? swapped(load(lesson, cell.key), cell.english, cell.source) : {};
export const keep = (cell, changes) =>
  lesson ? save(lesson, cell.key, swapped(changes, cell.source, cell.english)) : changed();
const sourceOf = (cell) => saved(cell).source ?? cell.source;

export function signature(text) {
  let sum = 2166136261;
  for (let k = 0; k < text.length; k++) sum = Math.imul(sum ^ text.charCodeAt(k), 16777619);
  return (sum >>> 0).toString(36);
}

// What the lesson's own code reads and changes is known from the build, and the rest from its run.
const traceOf = (cell, source) =>
  (source === cell.source && cell.built.reads ? cell.built : saved(cell).trace) ?? cell.built;

function basisOf(cell, source, { reads = [] }, makers, given = files) {
  if (source === cell.source) source = cell.english ?? source;
  const stamps = Object.keys(given).map((name) => (source.includes(name) ? given[name].stamp : ""));
  return signature([source, stamps.join(""), ...reads.map((name) => makers.get(name))].join("\n"));
}

function sign(list, part, sourceOf, given) {
  const makers = new Map();
  for (const cell of list) {
    const [source, above] = [sourceOf(cell), new Map(makers)];
    const trace = traceOf(cell, source);
    Object.assign(cell, { [part]: basisOf(cell, source, trace, makers, given), above });
    for (const name of trace.changes ?? []) makers.set(name, cell[part]);
  }
}

const known = new Map();
for (const cell of page.cells) {
  const isNamed = isTask(cell) || cell.kind === "own";
  known.set((cell.key = isNamed ? cell.anchor : `cell:${cell.id}`), cell);
}
sign(page.cells, "original", (cell) => cell.source, {});

// A result from the other language keeps its tick, and the rest waits for `renew`.
function inOurWords(entry) {
  if ((entry.language ?? "en") === LANGUAGE) return entry;
  const statuses = Object.values(entry.verdicts ?? [entry.status]).filter(Boolean);
  const told = statuses.map((status) => ({ text: WORDS[status] ?? "" })).filter(({ text }) => text);
  const outputs = statuses.length ? told : entry.outputs;
  return { ...entry, outputs, lab: null, mend: null, isForeign: Boolean(entry.basis) };
}

// Put the reader's added cells among the lesson's, and choose the result that each cell shows.
export function refresh() {
  const added = (lesson ? entries(lesson) : [])
    .filter(([key, { after }]) => key.startsWith("added:") && after !== undefined)
    .sort(([a], [b]) => a.localeCompare(b, "en"))
    .map(([key, { after }]) => {
      const id = key.replace("added:", "");
      if (!known.has(key)) known.set(key, { id, key, after, kind: "added", source: "", built: {} });
      return known.get(key);
    });
  cells = page.cells.flatMap((cell) => [cell, ...added.filter(({ after }) => after === cell.id)]);
  cells.push(...added.filter((cell) => !cells.includes(cell)));
  sign(cells, "basis", sourceOf);
  for (const cell of cells) {
    const entry = saved(cell);
    // An answer that the first site stored, or that was loaded, has only its text to go by.
    const basis = entry.basis ?? (entry.checked === entry.text ? cell.basis : "");
    const built = { ...cell.built, basis: cell.original, isBuilt: true };
    const results = [cell.latest, entry.outputs && { ...inOurWords(entry), basis }, built].filter(
      Boolean,
    );
    cell.result = results.find(({ basis }) => basis === cell.basis) ?? results[0];
    cell.stale = cell.result.basis !== cell.basis;
  }
}

// Tell the store what is stale, for a download from another page.
export function settle() {
  refresh();
  for (const cell of lesson ? cells : []) {
    const entry = saved(cell);
    if (cell.result.isBuilt && !cell.stale && entry.outputs) keep(cell, NO_RESULT);
    if (cell.stale !== Boolean(entry.stale)) keep(cell, { stale: cell.stale || undefined });
  }
  changed();
}

const PARTS = [
  "outputs",
  "verdicts",
  "status",
  "checked",
  "basis",
  "lab",
  "skipped",
  "mend",
  "language",
];
export const NO_RESULT = Object.fromEntries(PARTS.map((part) => [part, undefined]));

export function edit(cell, text, source = text, more = {}) {
  keep(cell, { text, source, at: Date.now(), ...more });
  settle();
}

// What this Python holds: the basis on which each cell last ran, and each open lab's.
let [life, ran, labs] = [0, new Map(), new Map()];
let [queue, stops] = [Promise.resolve(), 0];
export const asked = new Set(); // the cells that the reader is waiting for

function checkLife() {
  if (life !== status.life) [life, ran, labs] = [status.life, new Map(), new Map()];
}

const idsAbove = (cell) => cells.slice(0, cells.indexOf(cell)).map(({ id }) => id);
const placeOf = (cell) => ({ number: cells.indexOf(cell) + 1, count: cells.length });
export const PRELUDE = "import numpy as np\nfrom helpers.exercises import answer";

// A question, or a lab that reads no variable, need not wait for the cells above it.
function preludeOf(cell) {
  if (cell.kind === "question") return PRELUDE;
  if (cell.kind !== "lab" || cell.basis !== cell.original) return undefined;
  return cell.built.prelude ?? (cell.built.reads.length ? undefined : "");
}

const fails = ({ outputs, skipped }) => Boolean(skipped || outputs?.some(({ ename }) => ename));

// Unless it is `loud`, a cell whose result is already on the page runs unseen.
async function execute(cell, { loud, prelude, many }) {
  const [{ text }, source, { above }] = [saved(cell), sourceOf(cell), cell];
  const skip = !loud && cell.hung === source; // or one endless loop would block all below it
  const job = { kind: "run", cell: cell.id, source, above: idsAbove(cell), prelude, skip, files };
  const onPrint = (more) => (loud || cell.stale) && cell.onPrint?.(more);
  Object.assign(cell, { running: true, trouble: skip ? cell.trouble : "" });
  changed();
  const seconds = isTask(cell) ? SECONDS : undefined;
  const reply = await ask(job, { seconds, onPrint, place: { ...placeOf(cell), many } });
  checkLife();
  cell.running = false;
  if (reply.stopped)
    Object.assign(cell, { hung: source !== cell.source && source, trouble: reply.error });
  if (reply.error) return reply;

  const { outputs, verdicts, lab, skipped, mend, reads, changes, alters, wanted } = reply;
  const trace = source === cell.source && cell.built.reads ? cell.built : { reads, changes };
  const basis = basisOf(cell, source, trace, above);
  const isToRepeat = wanted.length || skipped?.name; // it lacked a file, or a variable
  if (prelude === undefined) ran.set(cell.id, { basis: !isToRepeat && basis, alters });
  if (wanted.length || skip) return reply;
  if (lab) labs.set(cell.id, basis);
  cell.hung = null;
  // The build knew that it would fail here, and has put something better in its place.
  if (basis === cell.original && fails(reply) && (cell.built.skipped || cell.built.prelude))
    return reply;
  const isShown = cell.result.basis === basis && !cell.result.isForeign;
  if (!loud && isShown && fails(reply) === fails(cell.result)) return reply;

  cell.latest = { basis, outputs, verdicts, lab, skipped, mend };
  if (basis !== cell.original || isTask(cell)) {
    const fits = JSON.stringify(cell.latest).length < MOST_LETTERS;
    const result = fits ? cell.latest : { basis, outputs: [], verdicts };
    keep(cell, {
      ...NO_RESULT,
      ...result,
      checked: text,
      trace: { reads, changes },
      language: LANGUAGE,
    });
    if (loud) askToKeep();
  }
  settle();
  return reply;
}

// Whether the cells below can do without it.
function isIdle(cell, all) {
  const isTyped = saved(cell).text !== undefined;
  if (cell.kind === "own") return !isTyped;
  if (cell.kind === "question") return !cell.built.binds && !(all && isTyped);
  return cell.kind === "lab" && !cell.built.binds && !all && !isTyped;
}

// Run whatever has not yet run as it now stands, from the top down to the `target`.
async function runDownTo(target, { loud, all }) {
  const [stopsBefore, done] = [stops, new Set()];
  const prelude = all ? undefined : preludeOf(target);
  const hasRun = (cell) => done.has(ran.get(cell.id)) || ran.get(cell.id)?.basis === cell.basis;
  const isDue = (cell) => cell === target || !(isIdle(cell, all) || hasRun(cell));
  while (cells.includes(target) && stops === stopsBefore) {
    checkLife();
    const cell = prelude === undefined ? cells.find(isDue) : target;
    // A value that this cell or a later one has changed in place must be made afresh.
    const isSpoilt = [...ran].some(([id, { alters }]) => alters && !idsAbove(cell).includes(id));
    if (isSpoilt && prelude === undefined) {
      ran.clear();
      continue;
    }
    const isQuiet = isTask(cell) && (saved(cell).text === undefined || cell.hung);
    const reply = await execute(cell, {
      loud: all ? !isQuiet : loud && cell === target,
      prelude,
      many: all,
    });
    if (reply.error || (cell === target && !reply.wanted.length)) return reply;
    if (!reply.wanted.length) done.add(ran.get(cell.id));
  }
  return { error: WORDS.stopped };
}

function inTurn(action) {
  const stopsBefore = stops;
  return (queue = queue.then(() => (stops === stopsBefore ? action() : { error: WORDS.stopped })));
}

async function runForReader(cell, action) {
  asked.add(cell);
  changed();
  const { error } = await inTurn(action);
  asked.delete(cell);
  if (error) cell.trouble = error;
  changed();
}

export const run = (cell) => runForReader(cell, () => runDownTo(cell, { loud: true }));

// Only what has run in this browser, as it now stands, runs again unasked.
export const renew = (cell) =>
  inTurn(() => cell.result.isForeign && !cell.stale && runDownTo(cell, {}));

export function runAll() {
  const last = cells.at(-1);
  return runForReader(last, () => (ran.clear(), runDownTo(last, { all: true })));
}

export function stopAll() {
  stops++;
  stop();
}

// Send a job to the lab that a cell shows, and first open that lab if this Python lacks it.
export async function moveLab(cell, basis, job) {
  for (;;) {
    checkLife();
    if (labs.get(cell.id) !== basis) {
      const opened = await inTurn(() => runDownTo(cell, {}));
      if (opened.error || labs.get(cell.id) !== basis)
        return { error: opened.error ?? WORDS.noLab };
    }
    const reply = await ask({ kind: "lab", cell: cell.id, ...job }, { place: placeOf(cell) });
    if (reply.wanted?.length) labs.delete(cell.id); // its move was cut short
    if (reply.error || !reply.wanted.length) return reply;
  }
}
