// What a cell gave, on the page.

import { add, update } from "../../widgets/view/dom.js";
import { drawScene } from "../../widgets/view/picture.js";
import { WORDS, say } from "./words.js";

export const SCENE = "application/vnd.margins.scene+json";

export function showOutputs(area, outputs) {
  for (const { text, data = {}, metadata, traceback } of outputs) {
    if (metadata?.lab) continue;
    if (data[SCENE]) area.append(figure(data[SCENE]));
    else if (data["text/markdown"]) showMarkdown(add(area, "div"), data["text/markdown"]);
    else if (data["text/html"])
      showHtml(add(area, "div", { className: "report" }), data["text/html"]);
    else addPrinted(area, text ?? data["text/plain"] ?? traceback?.join("\n") ?? "");
  }
}

export const addPrinted = (area, text) =>
  add(area, "pre", { className: "printed", tabIndex: 0 }, text);

function showHtml(element, html) {
  const hasButton = element.closest(".task") && html.includes("data-verdict");
  element.innerHTML = hasButton
    ? html.replace(/hint\(&quot;\w+&quot;[^)]*\)/g, WORDS.hintButton)
    : html;
}

export async function showMarkdown(element, text) {
  addPrinted(element, text);
  const { toHtml } = await import("./markdown.js").catch(() => ({}));
  if (toHtml) element.innerHTML = await toHtml(text);
}

// Why a cell did not run.
export function excuse({ why, what, name }) {
  const reason = what === "pooch" ? "noDownloads" : why;
  const text = WORDS[name ? `${reason}Above` : reason];
  return say(text, { what, name });
}

// Draw again whenever the width changes. `plan(width)` gives the scene and its page.
export function keepDrawn(element, plan) {
  let drawnAt = 0;
  const draw = () => {
    const width = element.clientWidth;
    if (!width || width === drawnAt) return;
    update(element, [drawScene(...plan((drawnAt = width))).picture]);
    element.firstChild.ariaHidden = "true";
  };
  new ResizeObserver(() => requestAnimationFrame(draw)).observe(element);
  queueMicrotask(draw);
}

export function figure(scene) {
  const element = Object.assign(document.createElement("div"), {
    className: "figure",
    role: "img",
  });
  Object.assign(element, { ariaLabel: scene.alt, tabIndex: 0 });
  const [panels] = scene.rows;
  const [rows, columns] = panels.find(({ grid }) => grid)?.grid ?? [0, 0];
  // A grid of numbers keeps room for each of them, and scrolls if it must.
  for (const panel of panels) if (panel.grid) panel.aspect = (1.3 * columns) / rows;
  keepDrawn(element, (room) => {
    const em = room < 480 ? 12 : 14;
    const tallest = Math.max(scene.height * 80, 1.7 * em * rows);
    const width = Math.max(room, (2.1 * columns + 7) * em);
    if (panels.length === 1 && !panels[0].aspect)
      return [scene, { width: Math.min(room, 620), em, tallest }];
    // Unlike a lab, a figure need not fit one screen, so on a phone its plots stand in a column.
    if (room > 220 * panels.length || panels.length === 1 || panels[0].bare)
      return [scene, { width, em, tallest }];
    return [
      { ...scene, rows: panels.map((panel) => [panel]) },
      { width, em, tallest: 1.3 * tallest },
    ];
  });
  return element;
}
