// The page's line to Python: a queue of jobs, and a new worker whenever one has to be stopped.
/* global WORKER */

import { LANGUAGE, WORDS, say } from "./words.js";

const STALL = 8; // seconds without a byte. Even a very slow line brings some.
const waiting = [];
const listeners = [];
let [worker, current, heard] = [null, null, 0];
export const status = { ready: false, loaded: 0, total: 0, broken: "", life: 0 };

function announce(change) {
  Object.assign(status, change);
  listeners.forEach((listener) => listener());
}

function start() {
  end("");
  heard = performance.now();
  try {
    worker = new Worker(new URL(WORKER, import.meta.url), { type: "module", name: LANGUAGE });
  } catch (error) {
    return broke(error.message);
  }
  worker.onerror = (event) => broke(event.message ?? WORKER);
  worker.onmessage = ({ data }) => {
    heard = performance.now();
    if ("broken" in data) broke(data.broken);
    else if ("reply" in data) finish(data.reply);
    else if ("printed" in data) current.onPrint?.(data.printed);
    else announce(data);
    next();
  };
  announce({});
}

// Whatever this Python held is gone, as its new `life` tells.
function end(broken) {
  if (worker) Object.assign(worker, { onmessage: null }).terminate();
  worker = null;
  announce({ ready: false, loaded: 0, total: 0, broken, life: status.life + 1 });
}

function broke(why) {
  if (current) return stop(WORDS.crashed);
  end(say(WORDS.broken, { why }));
  for (const { resolve } of waiting.splice(0)) resolve({ error: status.broken });
}

function next() {
  if (current || !status.ready || !waiting.length) return;
  current = { ...waiting.shift(), began: performance.now() };
  worker.postMessage(current.job);
}

function finish(reply) {
  const error = reply.unfetched && say(WORDS.unfetched, { why: reply.unfetched });
  current.resolve({ ...reply, ...(error && { error }) });
  current = null;
  announce({});
}

// A static site cannot interrupt Python, but it can replace it.
export function stop(why = WORDS.stopped) {
  for (const { resolve } of waiting.splice(0)) resolve({ error: WORDS.stopped });
  if (!current) return;
  finish({ error: why, stopped: true });
  start();
}

// After a stall or a failure. Whatever was waiting for Python goes on waiting.
export function tryAgain() {
  if (current) finish({ wanted: [true] });
  start();
}

// Resolves with Python's reply, or with { error }. The `options` are { seconds, onPrint, place }.
export function ask(job, options = {}) {
  return new Promise((resolve) => {
    waiting.push({ job, ...options, resolve });
    if (!worker) start();
    next();
  });
}

// What the reader is waiting for, if anything: { text, share, stuck, running }.
export function activity() {
  const { ready, loaded, total, broken } = status;
  const since = (time) => Math.floor((performance.now() - time) / 1000);
  if (broken) return { text: broken, stuck: true };
  if (worker && (loaded < total || (!ready && !total))) {
    const [seconds, share] = [since(heard), total && loaded / total];
    if (seconds >= STALL) return { text: say(WORDS.stalled, { seconds }), share, stuck: true };
    const sizes = { loaded: (loaded / 1e6).toFixed(1), total: (total / 1e6).toFixed(1) };
    const text = total ? say(ready ? WORDS.fetchingMore : WORDS.fetching, sizes) : WORDS.starting;
    return { text, share };
  }
  if (worker && !ready) return { text: WORDS.starting, share: 1 };
  const seconds = current && since(current.began);
  return seconds || current?.place?.many
    ? { text: say(WORDS.busy, { ...current.place, seconds }), running: true }
    : null;
}

export function onStatus(listener) {
  listeners.push(listener);
  listener();
}

setInterval(() => {
  const { seconds, began } = current ?? {};
  if (!status.total && performance.now() - began > 1000 * seconds)
    stop(say(WORDS.tooLong, { seconds }));
  if (current || !status.ready) announce({});
}, 500);
addEventListener("online", () => activity()?.stuck && tryAgain());
