// The browser's own inputs. Each builder returns the function that shows its control's state.

import { add, addButton, clamp, write } from "./dom.js";
import { say } from "./words.js";

function labelled(parent, label) {
  const row = add(parent, "label", { className: "margins-control" });
  add(row, "span", {}, label);
  return row;
}

// A finger that lands on a slider may be there to scroll. So it moves nothing until it has gone
// sideways or been lifted, and if the page scrolls instead, the handle goes back.
function onSlide(input, slide) {
  let touch; // { x, value }, while it is undecided
  const accept = () => {
    const hasMoved = touch && touch.value !== input.value;
    touch = null;
    if (hasMoved) slide();
  };
  const handlers = {
    pointerdown: ({ pointerType, clientX: x }) =>
      (touch = pointerType === "touch" && { x, value: input.value }),
    pointermove: ({ clientX }) => touch && Math.abs(clientX - touch.x) > 8 && accept(),
    pointercancel: () => touch && (input.value = touch.value),
    pointerup: () => setTimeout(accept), // after the tap has moved the handle
    keydown: () => (touch = null),
    input: () => touch || slide(),
  };
  for (const [type, handler] of Object.entries(handlers)) input.addEventListener(type, handler);
}

const BUILDERS = {
  slider(parent, { label, stops }, set) {
    const row = labelled(parent, label);
    const input = add(row, "input", { type: "range", max: stops.length - 1, ariaLabel: label });
    const value = add(row, "b", { ariaHidden: "true" });
    const tell = (text) => write(value, (input.ariaValueText = text));
    onSlide(input, () => {
      tell(stops[input.value][1]);
      set(stops[input.value][0]);
    });
    return ({ stop, text, disabled }) => {
      Object.assign(input, { value: stop, disabled });
      tell(text);
    };
  },

  menu(parent, { label, options }, set) {
    const menu = add(labelled(parent, label), "select", { ariaLabel: label });
    for (const option of options) add(menu, "option", { value: option }, say(option));
    menu.onchange = () => set(menu.value);
    return ({ value }) => (menu.value = value);
  },

  switch(parent, { label }, set) {
    const row = add(parent, "label", { className: "margins-control" });
    const box = add(row, "input", { type: "checkbox", onchange: () => set(box.checked) });
    row.append(label);
    return ({ value }) => (box.checked = value);
  },

  pin(parent, { label }, set) {
    let pinned = false;
    const button = addButton(parent, label, () => set(!pinned));
    return ({ value }) => {
      pinned = value;
      write(button, pinned ? say("Unpin") : label);
    };
  },

  timeline(parent, { label, steps }, set) {
    const row = add(parent, "div", { className: "margins-control margins-wide" });
    const pace = () => clamp(5000 / input.max, 1000 / 60, 250); // ms a step, so that a run lasts some 5 s
    let [playing, due, timer] = [false, 0, 0];

    function go(step) {
      input.value = step;
      write(value, input.value);
      due = performance.now() + pace();
      // The end stays the end, even when the next run lasts longer than this one.
      set(input.value === input.max ? steps : input.valueAsNumber);
    }
    function play(on) {
      clearTimeout(timer);
      playing = on;
      write(toggle, on ? "❚❚" : "▶");
      toggle.ariaLabel = toggle.title = on ? say("Pause") : say("Play");
      if (on) go(input.value === input.max ? 0 : input.valueAsNumber + 1);
    }
    function byHand(step) {
      play(false);
      go(step);
    }

    const toggle = addButton(row, "", () => play(!playing), { className: "margins-play" });
    addButton(row, "−1", () => byHand(input.valueAsNumber - 1), {
      ariaLabel: say("−1: one step back"),
    });
    addButton(row, "+1", () => byHand(input.valueAsNumber + 1), {
      ariaLabel: say("+1: one step on"),
    });
    add(row, "span", { ariaHidden: "true" }, label);
    const input = add(row, "input", { type: "range", max: steps, ariaLabel: label });
    const value = add(row, "b", { ariaHidden: "true" });
    onSlide(input, () => byHand(input.valueAsNumber));
    play(false);
    // Each answer brings on the next step, so a slow kernel slows the film and builds no queue.
    return ({ step, last }) => {
      Object.assign(input, { max: last, value: step });
      write(value, `${step}`);
      clearTimeout(timer);
      if (playing && (step === last || !row.isConnected)) play(false);
      else if (playing) timer = setTimeout(() => go(step + 1), due - performance.now());
    };
  },
};

export function buildControls(root, { controls, presets }, link) {
  const bar = add(root, "div", {
    className: "margins-presets",
    role: "group",
    ariaLabel: say("Presets"),
  });
  const buttons = presets.map((name) =>
    addButton(bar, say(name), () => link.ask({ preset: name })),
  );
  addButton(bar, say("Reset"), () => link.ask({ reset: true }), { className: "margins-push" });
  const reveal = () => link.ask({ set: {} });
  addButton(bar, say("I have made my prediction"), reveal, { className: "margins-reveal" });

  const grid = add(root, "div", { className: "margins-controls" });
  const shows = controls.map((control) => {
    const set = (value) => link.ask({ set: { [control.name]: value } });
    return BUILDERS[control.kind]?.(grid, control, set);
  });
  return (state) => {
    buttons.forEach((button, k) => (button.ariaPressed = `${presets[k] === state.preset}`));
    controls.forEach(({ name }, k) => {
      if (link.unconfirmed(name) === undefined) shows[k]?.(state.controls[name]);
    });
  };
}
