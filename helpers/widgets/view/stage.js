// The picture on the page, and what a pointer or a key can learn from it.

import { add, clamp, update, write } from "./dom.js";
import { drawScene } from "./picture.js";
import { say } from "./words.js";

const written = (value) =>
  `${value === null ? say("none") : Math.abs(value) < 1e5 ? value : value.toExponential(1)}`.replaceAll(
    "-",
    "−",
  );

export function buildStage(root) {
  const element = add(root, "div", {
    className: "margins-stage",
    tabIndex: 0,
    role: "application",
  });
  const holder = add(element, "div", { className: "margins-picture", role: "img" });
  const gauge = add(element, "div", { className: "margins-gauge" }); // the style sheet sizes it
  const cursor = add(element, "div", { className: "margins-cursor", hidden: true });
  const tip = add(element, "div", { className: "margins-tip", role: "status" });
  let [scene, page, boxes] = [null, null, []];
  let chosen = null; // { panel, index }: a place on the panel's mark that has tips

  const telling = (box) => box?.panel.marks.find((mark) => mark.tips || mark.editable);

  function redraw() {
    if (!page?.width || !scene) return;
    const drawn = drawScene(scene, page);
    boxes = drawn.boxes;
    update(holder, [drawn.picture]);
    holder.firstElementChild.ariaHidden = "true"; // the holder says it in words
    choose(chosen);
  }

  function choose(place) {
    const [box, k] = [boxes[place?.panel], place?.index];
    const mark = telling(box);
    chosen = (mark?.y[k] ?? null) === null ? null : place;
    cursor.hidden = !chosen;
    if (!chosen) return write(tip, "");
    const [x, y] = [box.x(mark.x[k]), clamp(box.y(mark.y[k]), box.top, box.top + box.height)];
    const facts = Object.entries(mark.tips ?? {}).filter(([, values]) => k < values.length);
    const name = scene.classes[mark.classes?.[k]];
    write(
      tip,
      [name, ...facts.map(([what, values]) => `${what}\u00a0${written(values[k])}`)]
        .filter(Boolean)
        .join(" · "),
    );
    Object.assign(cursor.style, { left: `${x}px`, top: `${y}px` });
    // Slide the tip along with its place, so that it never leaves the picture.
    Object.assign(tip.style, {
      left: `${x}px`,
      top: `${y}px`,
      translate: `${(-100 * x) / page.width}% -170%`,
    });
  }

  // The pointer's place in pixels, the panel there, and the nearest dot or the curve's step.
  function locate(event) {
    const { left, top, width } = holder.getBoundingClientRect();
    const [x, y] = [event.clientX - left, event.clientY - top].map((v) => (v * page.width) / width);
    const reach = event.pointerType === "mouse" ? 12 : 22;
    const beyond = (box) =>
      Math.max(box.left - x, x - box.left - box.width, box.top - y, y - box.top - box.height);
    const panel = boxes.findIndex((box) => beyond(box) <= reach);
    const [box, mark] = [boxes[panel], telling(boxes[panel])];
    const away = mark?.x.map((across, k) =>
      Math.hypot(box.x(across) - x, mark.kind === "line" ? 0 : box.y(mark.y[k]) - y),
    );
    const least = Math.min(...(away ?? []));
    const place = least <= reach ? { panel, index: away.indexOf(least) } : null;
    return { x, y, panel, place, inside: panel >= 0 && beyond(box) <= 0 };
  }

  // N and P walk through every place that has a tip, panel after panel.
  function walk(by) {
    const all = boxes.flatMap(
      (box, panel) => telling(box)?.x.map((_, index) => ({ panel, index })) ?? [],
    );
    const at = all.findIndex(
      ({ panel, index }) => panel === chosen?.panel && index === chosen.index,
    );
    choose(all.at((at < 0 ? Math.min(by, 0) : at + by) % all.length));
  }

  const watcher = new ResizeObserver(() => {
    const em = parseFloat(getComputedStyle(gauge).fontSize);
    page = { width: gauge.clientWidth, tallest: gauge.clientHeight, em };
    requestAnimationFrame(redraw); // not now: that would resize what is being watched
  });
  watcher.observe(gauge);
  return {
    element,
    choose,
    locate,
    walk,
    chosen: () => chosen,
    box: (panel) => boxes[panel],
    show(next, alt) {
      [scene, holder.ariaLabel] = [next, alt];
      redraw();
    },
    close: () => watcher.disconnect(),
  };
}
