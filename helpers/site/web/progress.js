// How many of each lesson's tasks are right, beside its name in the contents.
/* global LESSONS */

import { add, write } from "../../widgets/view/dom.js";
import { HOME, entries, follow, isCurrent } from "./store.js";
import { WORDS, say } from "./words.js";

// As in `margins progress`, a task is right if it is right in any cell of any lesson.
function solved() {
  const verdicts = LESSONS.flatMap(({ name, tasks }) =>
    entries(name)
      .filter(([, entry]) => isCurrent(entry))
      .flatMap(([key, it]) => Object.entries(it.verdicts ?? { [tasks[key]?.name]: it.status })),
  );
  return new Set(verdicts.filter(([, status]) => status === "right").map(([name]) => name));
}

export function showProgress() {
  const links = [...document.querySelectorAll(".sidebar-tree a, .card > a")];
  const badges = LESSONS.flatMap(({ name, tasks }) => {
    const page = new URL(`${encodeURIComponent(name)}.html`, HOME);
    const names = [...new Set(Object.values(tasks).map(({ name }) => name))];
    return links
      .filter(({ pathname }) => names.length && pathname === page.pathname)
      .map((link) => [add(link, "span", { className: "progress", role: "img" }), names]);
  });
  let pending = 0;
  const count = () => {
    const done = solved();
    for (const [badge, names] of badges) {
      const [right, count] = [names.filter((name) => done.has(name)).length, names.length];
      write(badge, `${right === count ? "✓ " : ""}${right}/${count}`);
      badge.ariaLabel = say(WORDS.score, { right, count });
      badge.style.setProperty("--share", `${(100 * right) / count}%`);
    }
  };
  follow(() => (clearTimeout(pending), (pending = setTimeout(count, 50))));
}
