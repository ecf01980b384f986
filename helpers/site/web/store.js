// The reader's work, one entry a cell, so that two tabs never overwrite each other's.
// A task's entry goes by its lesson and its name, which outlast a new version of the site.
//
// `text` is what was typed, `at` when, and `source` that as Python. `checked` is the text that gave
// the `outputs` and the `verdicts`. Their `language` is English, unless it is given. An `added` cell has
// `after`. The first site stored just `text`, `source`, `checked`, `outputs` and a `status`.

import { notify } from "./notices.js";
import { WORDS } from "./words.js";

export const ROOT = new URL("../../", import.meta.url);
// That of this language's pages. The work is kept by the site's own, and so is the same in all.
export const HOME = new URL(document.documentElement.dataset.content_root, location.href);
export const PREFIX = `margins:${ROOT.pathname}`;
const unsaved = new Map();
const parsed = new Map(); // every keystroke reads every entry
const listeners = [];
export const rescue = {}; // the buttons of a notice that the work is not safe

export function load(lesson, key) {
  const name = `${PREFIX}${lesson}/${key}`;
  try {
    if (unsaved.has(name)) return unsaved.get(name);
    const text = localStorage.getItem(name);
    if (parsed.get(name)?.text !== text) parsed.set(name, { text, entry: JSON.parse(text) ?? {} });
    return parsed.get(name).entry;
  } catch {
    return {};
  }
}

// Each of a lesson's entries, as [key, entry].
export function entries(lesson) {
  const [start, names] = [`${PREFIX}${lesson}/`, new Set(unsaved.keys())];
  attempt(() => Object.keys(localStorage).forEach((name) => names.add(name)));
  const keys = [...names]
    .filter((name) => name.startsWith(start))
    .map((n) => n.slice(start.length));
  return keys.map((key) => [key, load(lesson, key)]);
}

export function save(lesson, key, changes) {
  const [name, entry] = [`${PREFIX}${lesson}/${key}`, { ...load(lesson, key), ...changes }];
  unsaved.set(name, entry);
  const text = JSON.stringify(entry);
  if (
    attempt(() =>
      text === "{}" ? localStorage.removeItem(name) : localStorage.setItem(name, text),
    )
  )
    unsaved.delete(name);
  else notify("storage", WORDS.refusing, rescue);
  changed();
}

// A verdict counts only while its cell's code is what earned it.
export const isCurrent = ({ text, checked }) => text === checked;

export function attempt(action) {
  try {
    action();
    return true;
  } catch {
    return false;
  }
}

// Once a visit, ask the browser to keep the work for good. If it will not, say so once a day.
let hasAsked = false;
export async function askToKeep() {
  if (hasAsked) return;
  hasAsked = true;
  if (await navigator.storage?.persist?.().catch(() => false)) return;
  if (unsaved.size || Date.now() - load("", "reminded").at < 24 * 3600e3) return;
  save("", "reminded", { at: Date.now() });
  notify("storage", WORDS.forgetful, rescue);
}

// Calls the listener now, and after each change by this tab or by another.
export function follow(listener) {
  listeners.push(listener);
  listener();
}

export const changed = () => listeners.forEach((listener) => listener());
addEventListener("storage", changed);
addEventListener("pageshow", changed); // the Back button can bring back an old page whole
