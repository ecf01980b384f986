// A lab on the page: the view that Jupyter uses, on a model whose Python is in the worker.

import { add, addButton, write } from "../../widgets/view/dom.js";
import view from "../../widgets/view/view.js";
import { fontRule } from "./font.js";
import { moveLab } from "./notebook.js";
import { addActivity, notify } from "./notices.js";
import { arrival, moved } from "./place.js";
import { activity, onStatus, status, tryAgain } from "./python.js";
import { HOME } from "./store.js";
import { WORDS, say } from "./words.js";

const isAlone = Boolean(document.querySelector(".bare.embed"));
const isDeck = Boolean(document.querySelector(".bare.deck"));

// The settings in the page's address, if they are for this cell's lab.
export function sharedWith({ anchor }) {
  const parts = new URLSearchParams(location.hash.slice(1));
  const isMeant = isAlone ? parts.has("settings") : anchor && parts.get("lab") === anchor;
  return isMeant ? { shared: parts.get("settings") ?? "" } : null;
}

// It opens on the scene that its cell gave. Returns the function that takes it away.
export function showLab(parent, cell, { basis, lab }) {
  const element = add(parent, "div", { className: "frame" });
  const listeners = new Set();
  const isTheLessons = basis === cell.original && cell.built.lab;
  const { outline, ahead = {} } = isTheLessons ? cell.built.lab : lab;
  let { state, settings, problem } = lab;
  let [asked, live, opening, link] = [null, false, false, isTheLessons && sharedWith(cell)];
  if (isTheLessons && arrival?.moved[cell.anchor]) link = { shared: arrival.moved[cell.anchor] };

  function show(next, changes = {}) {
    settings = next.settings;
    state = JSON.stringify({ ...JSON.parse(next.state), ...changes });
    if (isTheLessons && !JSON.parse(state).veiled) moved[cell.anchor] = settings;
    listeners.forEach((listener) => listener());
  }

  // Python may be a new one, so each job says where the lab stands.
  const send = (extra) =>
    moveLab(cell, basis, { settings, veiled: JSON.parse(state).veiled, ...extra });

  async function open() {
    if (opening) return;
    opening = true;
    const [sent, before] = [link, state];
    const reply = await send(sent);
    if (!status.broken) link = null; // even if it hung Python, so that it cannot do so again
    [opening, live, problem] = [false, !reply.error, reply.error];
    if (reply.refused) notify("link", say(WORDS.refused, { why: reply.refused }));
    if (live && sent) show(reply, { answers: JSON.parse(before).answers });
    showSign();
  }

  async function request({ id, steps }) {
    // Until Python is there, the build's scenes answer for the presets.
    const ready = !live && steps.length === 1 && ahead[JSON.stringify(steps[0])];
    if (ready) return queueMicrotask(() => show(ready, { answers: id }));
    const reply = await send({ request: { id, steps } });
    [live, problem] = [!reply.error, reply.error];
    // After an error the controls go back to the settings of the picture.
    show(live ? reply : { state, settings }, live ? {} : { answers: id, note: reply.error });
    showSign();
  }

  const sign = add(element, "div", { className: "sign" });
  const showActivity = addActivity(sign, {
    [WORDS.tryAgain]: () => (status.broken || !activity()?.stuck ? open() : tryAgain()),
  });
  let wasBroken = false;
  function showSign() {
    if (wasBroken && !status.broken && !live) open();
    [wasBroken, parent.closest(".cell").dataset.live] = [Boolean(status.broken), live];
    const waitsFor = opening
      ? { text: WORDS.starting }
      : { text: problem ?? WORDS.notLive, stuck: problem };
    showActivity(live ? { text: WORDS.live } : (activity() ?? waitsFor));
  }

  const model = {
    get: (name) => ({ outline: { ...outline, no_answer: WORDS.noAnswer, fontRule }, state })[name],
    on: (event, listener) => event === "change:state" && listeners.add(listener),
    off: (_, listener) => listeners.delete(listener),
    send(next) {
      if (next.id !== asked) request(next); // the view repeats itself, but a worker loses nothing
      asked = next.id;
    },
  };
  const close = view.render({ model, el: element });
  const closed = new AbortController();
  onStatus(() => closed.signal.aborted || showSign());
  if (isTheLessons && cell.built.page) addShare(element, cell, () => settings, listeners);
  addEventListener("hashchange", () => isTheLessons && (link = sharedWith(cell)) && open(), closed);

  // A lab that needs no other cell opens at once, as does the deck's first. The rest wait to be near.
  const isEager = isDeck
    ? element === document.querySelector(".frame")
    : isTheLessons && !cell.built.reads.length;
  const isNear = ({ isIntersecting }) => isIntersecting && !element.closest("[inert]");
  const watcher = new IntersectionObserver((seen) => seen.some(isNear) && !live && open(), {
    rootMargin: "1500px",
  });
  const watch = () => [watcher.disconnect(), watcher.observe(element)];
  if (isEager || link || cell.latest?.lab === lab) queueMicrotask(open);
  else if (cell.kind === "lab") watch();
  if (isDeck) addEventListener("hashchange", watch, closed);
  return () => [close(), closed.abort(), watcher.disconnect(), element.remove()];
}

function addShare(element, cell, settings, moves) {
  const panel = add(element, "div", { className: "share", hidden: true });
  const button = addButton(element.querySelector(".margins-tools"), WORDS.share, () => {
    const hash = (more) => `#${new URLSearchParams({ ...more, settings: settings() })}`;
    const alone = new URL(cell.built.page + hash(), HOME).href;
    const lesson = new URL(location.pathname + hash({ lab: cell.anchor }), location.href).href;
    const frame = `<iframe src="${alone}" title="${cell.name.replace(/\W/g, " ")}" width="100%" height="620" style="border: 0"></iframe>`;
    panel.replaceChildren();
    for (const [kind, value] of Object.entries({ ...(!isAlone && { lesson }), alone, frame })) {
      const row = add(panel, "div");
      const box = add(add(row, "label", {}, WORDS.links[kind]), "input", { readOnly: true, value });
      const copy = addButton(row, WORDS.copy, async () => {
        box.select(); // for a page that may not use the clipboard
        await navigator.clipboard?.writeText(value).then(
          () => write(copy, WORDS.copied),
          () => {},
        );
      });
    }
    button.ariaExpanded = `${!(panel.hidden = !panel.hidden)}`;
    panel.scrollIntoView({ block: "nearest" });
  });
  moves.add(() => (button.ariaExpanded = `${!(panel.hidden = true)}`)); // a link is of its moment
}
