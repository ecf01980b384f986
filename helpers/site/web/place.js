// Take the reader's place along to the other language, whose page has the same cells and paragraphs.

import { attempt } from "./store.js";

const KEY = "margins:place";
const folds = [...document.querySelectorAll("article details")];
// The lesson's own parts, before any script has added to them. Each cell begins a new count.
const parts = new Map();
let [cell, count] = ["", 0];
for (const part of document.querySelectorAll(
  "article :is(.cell, :is(h1, h2, h3, p, summary, .equation, .card):not(.cell *))",
)) {
  [cell, count] = part.dataset.cell ? [part.dataset.cell, 0] : [cell, count + 1];
  parts.set(`${cell} ${count}`, part);
}

export const moved = {}; // the settings of each lab that the reader has moved, by its anchor
export let arrival = null;
attempt(() => {
  const place = JSON.parse(sessionStorage.getItem(KEY));
  sessionStorage.removeItem(KEY);
  if (place?.page === location.pathname) arrival = place;
});
arrival?.open.forEach((k) => folds[k]?.setAttribute("open", ""));

function leave({ currentTarget: link }) {
  // A slide's address and a lab's settings mean the same there. A heading's anchor does not.
  link.hash = /^#[\d.]+$|settings=/.test(location.hash) ? location.hash : "";
  link.search = location.search;
  const [name, { top, height } = {}] =
    [...parts]
      .filter(([, part]) => scrollY && !part.closest("details:not([open]) > :not(summary)"))
      .map(([name, part]) => [name, part.getBoundingClientRect()])
      .find(([, { bottom }]) => bottom > 0) ?? [];
  const open = folds.flatMap((fold, k) => (fold.open ? [k] : []));
  const [gap, share] = [Math.max(top, 0), Math.max(-top / height, 0)];
  const place = { page: link.pathname, name, gap, share, open, moved };
  attempt(() => sessionStorage.setItem(KEY, JSON.stringify(place)));
}
document.querySelector(".languages a")?.addEventListener("click", leave);

export function showPlace() {
  const box = parts.get(arrival?.name)?.getBoundingClientRect();
  if (box)
    scrollBy({ top: box.top + arrival.share * box.height - arrival.gap, behavior: "instant" });
}
