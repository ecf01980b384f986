// Questions with fresh numbers: one like a lesson's, and the review that mixes the lessons.
/* global LESSONS */

import { add, addButton, write } from "../../widgets/view/dom.js";
import { PRELUDE, asked } from "./notebook.js";
import { showMarkdown, showOutputs } from "./outputs.js";
import { ask } from "./python.js";
import { asPython } from "./question.js";
import { HOME, changed, entries, load, save } from "./store.js";
import { WORDS, say } from "./words.js";

const REMEMBERED = 4; // tries at each question, so that an old mistake is forgotten
const tries = (name) => load("practice", name).tries ?? [];

export function record(name, isRight) {
  save("practice", name, { tries: [...tries(name), isRight].slice(-REMEMBERED) });
}

// The share of wrong tries, drawn towards a half: one never tried comes between weak and strong.
function weakness(name) {
  return (tries(name).filter((isRight) => !isRight).length + 1) / (tries(name).length + 2);
}

// Python gives up a job that needs a module which it has yet to fetch.
async function fromPython(job, form) {
  form.ariaBusy = "true";
  asked.add(form);
  changed();
  let reply;
  do reply = await ask(job, { seconds: 15, place: { number: 1, count: 1 } });
  while (reply.wanted?.length && !reply.unfetched);
  form.ariaBusy = "false";
  asked.delete(form);
  changed();
  return reply;
}

// Fill `place` with the question `name`, in new numbers. `next` is the last button's words and job.
export async function pose(place, name, [words, next]) {
  const seed = Math.floor(Math.random() * 1e6);
  const posed = await fromPython({ kind: "practice", name, seed }, place);
  place.replaceChildren();
  if (posed.error) return [add(place, "p", {}, posed.error), addButton(place, words, next)];
  await showMarkdown(add(place, "div", { className: "prompt" }), posed.prompt);
  const form = add(place, "form", { className: "cell task question", innerHTML: posed.box });
  Object.assign(form.dataset, { name, seed });
  const [bar, area, helps] = ["actions", "outputs", "helps"].map((className) =>
    add(form, "div", { className, ariaLive: className === "actions" ? "off" : "polite" }),
  );
  let isCounted = false; // only the first try counts, and one after the solution as wrong
  const count = (isRight) => isCounted || ((isCounted = true), record(name, isRight));
  addButton(bar, WORDS.check, null, { type: "submit", className: "primary" });
  for (const kind of ["hint", "solution"]) {
    const button = addButton(bar, WORDS[kind], () => {
      button.disabled = true;
      if (kind === "solution") count(false);
      showMarkdown(add(helps, "div", { className: "advice" }), posed[kind]);
    });
  }
  addButton(bar, words, next);
  form.oninput = () => area.replaceChildren();
  form.onsubmit = async (event) => {
    event.preventDefault();
    const value = asPython(form.elements.value.value, posed.form);
    const source = `answer("${name}", ${value}, seed=${seed})`;
    const job = { kind: "run", cell: "practice", source, prelude: PRELUDE };
    const { error, outputs, verdicts = {} } = await fromPython(job, form);
    const [status] = Object.values(verdicts);
    area.replaceChildren();
    showOutputs(area, status ? outputs : [{ text: error ?? WORDS.unreadable }]);
    if (["right", "wrong"].includes(status)) count(status === "right");
  };
  form.querySelector("input").focus({ preventScroll: true });
  place.scrollIntoView({ block: "nearest" });
}

// A round asks each question once. It takes them from every lesson that the reader has worked in.
export function showReview(element) {
  const [heading, place] = [add(element, "p"), add(element, "div", { className: "practice" })];
  let [round, done] = [[], 0];
  function next() {
    if (done === round.length) [round, done] = [newRound(), 0];
    if (!round.length) return write(heading, WORDS.nothingToReview);
    const { name, key, lesson } = round[done++];
    const words = say(WORDS.review, { number: done, count: round.length }).split("{lesson}");
    const href = new URL(`${encodeURIComponent(lesson.name)}.html#${key}`, HOME);
    heading.replaceChildren(words[0], add(heading, "a", { href }, lesson.title), words[1]);
    pose(place, name, [WORDS.next, next]);
  }
  next();
}

function newRound() {
  const isBegun = ({ name, tasks }) => entries(name).some(([key, it]) => tasks[key] && it.outputs);
  return LESSONS.filter(isBegun)
    .flatMap((lesson) => Object.entries(lesson.tasks).map(([key, it]) => ({ ...it, key, lesson })))
    .filter(({ varies }) => varies)
    .map((it) => ({ ...it, rank: weakness(it.name) + Math.random() / 100 }))
    .sort((a, b) => b.rank - a.rank);
}
