// The reader's own hand on the picture: tips everywhere, and in some labs points to edit.

import { add, addButton, clamp } from "./dom.js";
import { GRID } from "./picture.js";
import { say } from "./words.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const HOLD = 200; // ms for which a finger rests on a point before it can drag it up or down
const isEditable = (panel) => panel?.marks.some((mark) => mark.editable);
const toGrid = (value, { limits: [low, high] }) => (GRID * (value - low)) / (high - low);

// Under an input method a letter's key gives "ㅜ" or "Process", so it goes by its place instead.
export const keyOf = ({ key, code }) =>
  /^[ -~]$/.test(key) ? key : (code.match(/^Key(.)$/)?.[1] ?? key);

// The scene, with its points where the reader has put them and Python has yet to.
export function withPoints(scene, rows) {
  const moved = (panel, mark) => ({
    ...mark,
    x: rows.map((row) => toGrid(row[0], panel.x)),
    y: rows.map((row) => Math.min(toGrid(row[1], panel.y), GRID)),
    classes: rows.map((row) => row[2]),
  });
  const edited = (panel) => ({
    ...panel,
    marks: panel.marks.map((m) => (m.editable ? moved(panel, m) : m)),
  });
  return { ...scene, rows: scene.rows.map((row) => row.map(edited)) };
}

// `points` is { most, get, set }, or nothing in a lab without any. Returns the handler of keys.
export function takeHand(stage, tools, points) {
  const { element } = stage;
  const canEdit = (panel) => points && isEditable(stage.box(panel)?.panel);
  const canAdd = points?.most > 1; // a lone point can only be moved
  let [label, grab, selected] = [1, null, null];
  let selectedRow; // as it was when selected

  function select(place) {
    stage.choose(place);
    selected = stage.chosen();
    selectedRow = canEdit(selected?.panel) && points.get()[selected.index];
    if (canAdd) remove.disabled = !selectedRow;
  }

  // A preset, Reset or a second view may have taken the selected point away. A lone one stays.
  function follow() {
    if (!canAdd || !selectedRow || `${points.get()[selected.index]}` === `${selectedRow}`) return;
    grab = null;
    select(null);
  }

  function pointAt({ x, y }, panel) {
    const { panel: axes, left, top, width, height } = stage.box(panel);
    const along = ({ limits: [low, high] }, fraction) => low + fraction * (high - low);
    return [along(axes.x, (x - left) / width), along(axes.y, 1 - (y - top) / height)];
  }

  function put({ panel, index }, [x1, x2], itsLabel = points.get()[index][2]) {
    if (index >= points.most) return;
    const within = (value, { limits }) =>
      clamp(+value.toFixed(2), ...limits.map((end) => Math.trunc(100 * end) / 100));
    const { x, y } = stage.box(panel).panel;
    points.set(
      Object.assign([...points.get()], { [index]: [within(x1, x), within(x2, y), itsLabel] }),
    );
    select({ panel, index });
  }

  // A second finger, or a palm, must not take the point from the first.
  const isStranger = (event) => grab && grab.pointer !== event.pointerId;

  element.onpointerdown = (event) => {
    if (event.button !== 0 || isStranger(event)) return;
    const [at, before] = [stage.locate(event), selected];
    select(at.place);
    if (!canEdit(at.panel)) return;
    const [held, under] = [points.get()[at.place?.index], pointAt(at, at.panel)];
    grab = {
      at,
      pointer: event.pointerId,
      // A finger may be there to scroll, unless it is on the point that it has already chosen.
      doubtUntil:
        event.pointerType === "touch" &&
        before?.index !== at.place?.index &&
        event.timeStamp + HOLD,
      offset: held && under.map((value, k) => held[k] - value),
    };
    element.setPointerCapture(event.pointerId);
  };
  element.onpointermove = (event) => {
    if (isStranger(event)) return;
    const at = stage.locate(event);
    if (grab?.offset && grab.doubtUntil) {
      const [across, down] = [at.x - grab.at.x, at.y - grab.at.y].map(Math.abs);
      if (Math.max(across, down) < 4) return;
      if (down > across && event.timeStamp < grab.doubtUntil) {
        grab = null;
        return select(null);
      }
      grab.doubtUntil = false;
    }
    if (grab?.offset) {
      put(
        grab.at.place,
        pointAt(at, grab.at.panel).map((value, k) => value + grab.offset[k]),
      );
    } else {
      stage.choose(at.place ?? selected);
      element.style.cursor = canEdit(at.panel)
        ? at.place
          ? "grab"
          : at.inside
            ? "crosshair"
            : ""
        : "";
    }
  };
  element.onpointerup = (event) => {
    if (isStranger(event)) return;
    const at = stage.locate(event);
    if (grab?.at.inside && !grab.offset && Math.hypot(at.x - grab.at.x, at.y - grab.at.y) < 6) {
      put({ panel: at.panel, index: points.get().length }, pointAt(at, at.panel), label);
    }
    grab = null;
  };
  element.onpointercancel = (event) => isStranger(event) || (grab = null);
  element.onpointerleave = () => stage.choose(selected);
  // A finger that has taken hold of a point drags it; any other scrolls the page.
  element.oncontextmenu = () => !grab?.offset;
  element.addEventListener("touchmove", (e) => grab?.offset && e.preventDefault(), {
    passive: false,
  });

  let keys = say("Keys: N and P, or the arrows, read the picture's values.");
  if (points) keys = say("Keys: N and P select a point, arrows move it.");
  if (canAdd)
    keys = say("Keys: N and P select a point, arrows move it, A adds one, Delete removes it.");
  element.ariaLabel = keys;
  let remove;
  if (canAdd) {
    const isTouch = matchMedia("(pointer: coarse)").matches;
    add(
      tools,
      "span",
      {},
      isTouch ? say("Hold and drag a point, or tap to add") : say("Drag a point, or click to add"),
    );
    const choose = (k) =>
      adders.forEach((button, j) => (button.ariaPressed = `${j === (label = k)}`));
    const adders = [say("Add circles"), say("Add triangles")].map((ariaLabel, k) =>
      addButton(tools, "●▲"[k], () => choose(k), { className: `margins-class-${k}`, ariaLabel }),
    );
    choose(label);
    remove = addButton(
      tools,
      say("Remove point"),
      () => {
        points.set(points.get().filter((_, index) => index !== selected.index));
        select(null);
        element.focus({ preventScroll: true });
      },
      { disabled: true },
    );
  }
  add(tools, "span", { className: "margins-keys", ariaHidden: "true" }, keys);

  // True if the key was ours.
  function onKey(event) {
    const [key, { shiftKey, target }] = [keyOf(event), event];
    const [arrow, held] = [target === element && ARROWS[key], canEdit(selected?.panel)];
    const by = { n: 1, p: -1 }[key.toLowerCase()];
    if (arrow && held) {
      put(
        selected,
        arrow.map((way, k) => points.get()[selected.index][k] + way * (shiftKey ? 0.5 : 0.1)),
      );
    } else if (by || arrow) {
      stage.walk((by ?? arrow[0] + arrow[1]) * (shiftKey ? 10 : 1));
      select(stage.chosen());
    } else if (canAdd && key.toLowerCase() === "a") {
      put({ panel: 0, index: points.get().length }, [0, 0], label);
      element.focus({ preventScroll: true });
    } else if (canAdd && ["Delete", "Backspace"].includes(key)) remove.click();
    else return false;
    return true;
  }
  return { onKey, follow };
}
