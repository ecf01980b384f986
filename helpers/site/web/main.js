// Bring a page to life. Without this it is still a whole text, with still pictures.

import { add, addButton } from "../../widgets/view/dom.js";
import { showCell } from "./cell.js";
import { addDropZone, fetchFiles } from "./files.js";
import { fontLoaded } from "./font.js";
import { printHandout } from "./handout.js";
import { sharedWith } from "./lab.js";
import { asked, cells, lesson, refresh, runAll, settle, stopAll } from "./notebook.js";
import { addActivity, board, notify } from "./notices.js";
import { keepDrawn } from "./outputs.js";
import { showPlace } from "./place.js";
import { showReview } from "./practice.js";
import { showProgress } from "./progress.js";
import { activity, onStatus, tryAgain } from "./python.js";
import { mendSearch, showFirstMatch } from "./search.js";
import { follow, rescue } from "./store.js";
import { WORDS } from "./words.js";
import { showWritten } from "./written.js";

const work = (use) => import("./work.js").then(use, () => notify("script", WORDS.lost));
const views = new Map(); // each cell's element, and the function that brings it up to date

function addButtons(bar) {
  const input = add(bar, "input", { type: "file", multiple: true, hidden: true });
  input.onchange = () => work((it) => it.loadWork([...input.files])).then(() => (input.value = ""));
  const all = () => work((it) => it.downloadAll());
  rescue[WORDS.downloadAll] = all;
  if (lesson) addButton(bar, WORDS.runAll, runAll);
  if (lesson) addButton(bar, WORDS.download, () => work((it) => it.downloadOne(lesson)));
  else addButton(bar, WORDS.downloadAll, all);
  addButton(bar, WORDS.load, () => input.click());
  if (lesson) addButton(bar, WORDS.print, () => printHandout(false));
  if (lesson) addButton(bar, WORDS.printAnswers, () => printHandout(true));
}

function showCells() {
  refresh();
  let previous = null;
  for (const cell of cells) {
    if (!views.has(cell)) {
      let element = document.querySelector(`[data-cell="${CSS.escape(cell.id)}"]`);
      if (cell.kind === "added") {
        element = Object.assign(document.createElement("div"), { className: "cell added" });
        element.dataset.cell = cell.id;
        add(add(element, "div", { className: "code" }), "div", { className: "entry" });
        previous.after(element);
      }
      views.set(cell, element && { element, show: showCell(cell, element) });
    }
    views.get(cell)?.show();
    previous = views.get(cell)?.element ?? previous;
  }
  for (const [cell, view] of views)
    if (!cells.includes(cell)) views.delete(cell) && view.element.remove();
}

// What the reader is waiting for, wherever on the page they are.
function showWaiting() {
  const line = add(board, "div", { className: "notice waiting", hidden: true });
  const showActivity = addActivity(line, { [WORDS.tryAgain]: tryAgain });
  addButton(line, WORDS.stop, stopAll);
  const show = () => {
    const now = activity();
    line.hidden = !(now && (asked.size || now.running));
    showActivity(now ?? undefined);
  };
  onStatus(show);
  follow(show);
}

function showSharedLab() {
  const { element } = views.get(cells.find(sharedWith)) ?? {};
  element?.querySelector(".frame")?.scrollIntoView({ behavior: "instant" });
}

// In an iframe, the picture takes the height that the controls leave.
function fitAlone(lab) {
  const fit = () => {
    const plots = [...lab.querySelectorAll(".margins-picture svg svg")].at(-1);
    if (!plots || innerWidth < 500 || !lab.querySelector(".share").hidden) return;
    const spare = innerHeight - 8 - lab.getBoundingClientRect().bottom - scrollY;
    const allowed = lab.querySelector(".margins-gauge").clientHeight;
    const from = spare < 0 && !lab.querySelector("image") ? plots.height.baseVal.value : allowed;
    const height = Math.min(Math.max(from + spare, 120), 0.7 * innerHeight);
    if (spare < 0 || spare > 8)
      lab.style.setProperty("--margins-plot-height", `${Math.floor(height)}px`);
  };
  new ResizeObserver(() => requestAnimationFrame(fit)).observe(lab);
  addEventListener("resize", fit);
}

document.documentElement.classList.add("alive");
// Or an iPhone zooms in at every touch of an editor. It still allows a pinch.
if (CSS.supports("-webkit-touch-callout", "none"))
  document.querySelector('[name="viewport"]').content += ",maximum-scale=1";
mendSearch();
// The Enter that ends an input method's syllable sends nothing off.
addEventListener(
  "keydown",
  (it) => it.key === "Enter" && it.isComposing && it.target.form && it.preventDefault(),
);
await fontLoaded();
document.querySelectorAll(".bar").forEach(addButtons);
for (const element of document.querySelectorAll(".sketch")) {
  const scene = { rows: [JSON.parse(element.dataset.panels)], key: [] };
  if (scene.rows[0].length) keepDrawn(element, (width) => [scene, { width, em: 9, tallest: 128 }]);
}
showProgress();
refresh();
const takesFile = lesson && cells.find(({ source }) => source.includes("load_table("));
if (takesFile) await fetchFiles();
follow(showCells);
if (takesFile) addDropZone(takesFile, views.get(takesFile).element);
settle();
showWaiting();
document.querySelectorAll("[data-written]").forEach(showWritten);
document.querySelectorAll(".review").forEach(showReview);
document.querySelectorAll(".embed .frame").forEach(fitAlone);
addEventListener("hashchange", showSharedLab);
showPlace();
// Whatever stands above the lab has to have its height first.
await Promise.all([document.fonts.ready, ...cells.map(({ ready }) => ready)]);
requestAnimationFrame(() =>
  requestAnimationFrame(() => [showFirstMatch(), showSharedLab(), showPlace()]),
);
