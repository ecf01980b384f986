// A whole lab: its controls, its picture and its read-outs. It knows its host only as `model`.

import { buildControls } from "./controls.js";
import { add, addButton, write } from "./dom.js";
import { connect } from "./link.js";
import { keyOf, takeHand, withPoints } from "./points.js";
import { saveSlide } from "./slide.js";
import { buildStage } from "./stage.js";
import { learn, say } from "./words.js";

// The keys that an input or a button uses itself, and so must not reach the notebook.
const INPUT_KEYS = /^(Arrow\w+|Home|End| |Enter)$/;

function buildReadouts(root, screen) {
  const numbers = add(screen, "div", { className: "margins-numbers" });
  const area = add(root, "div", { className: "margins-readout" });
  const sentence = add(area, "div", { className: "margins-sentence", ariaLive: "polite" });
  const note = add(area, "div", { className: "margins-note" });
  return (state) => {
    numbers.replaceChildren();
    for (const [name, value] of state.numbers)
      add(add(numbers, "span", {}, `${name} `), "b", {}, value);
    write(sentence, state.sentence);
    write(note, state.note);
  };
}

function buildTools(root, tools, save) {
  const call = add(root, "code", { className: "margins-call", hidden: true });
  const toggle = addButton(
    tools,
    say("Show the call"),
    () => {
      call.hidden = !call.hidden;
      write(toggle, call.hidden ? say("Show the call") : say("Hide the call"));
    },
    { className: "margins-push" },
  );
  const saver = addButton(tools, say("Save figure"), save);
  return (state) => {
    write(call, state.call);
    saver.disabled = state.failed; // the scene is that of earlier settings
  };
}

function render({ model, el }) {
  const outline = model.get("outline");
  learn(outline.words);
  const root = add(el, "div", { className: "margins-lab mathjax_ignore", lang: outline.language });
  el.classList.add("margins-host");
  const editable = outline.controls.find(({ kind }) => kind === "points");
  let state;

  function showPicture() {
    const rows = editable && link.unconfirmed(editable.name);
    stage.show(rows ? withPoints(state.scene, rows) : state.scene, state.alt);
  }

  const link = connect(model, {
    onState(next) {
      // Under a Predict the focus may be on the button that is about to go.
      if (!next.veiled && root.querySelector(".margins-reveal:focus")) {
        stage.element.focus({ preventScroll: true });
      }
      state = next;
      hand.follow();
      Object.assign(root.dataset, { failed: state.failed, veiled: state.veiled });
      for (const show of [showControls, showPicture, showReadouts, showTools]) show(state);
    },
    onWaiting(why) {
      root.dataset.waiting = why;
      write(
        status,
        { working: say("Working…"), overdue: outline.no_answer, gone: outline.gone }[why] ?? "",
      );
    },
  });
  const showControls = buildControls(root, outline, link);
  const screen = add(root, "div", { className: "margins-screen" });
  const stage = buildStage(screen);
  const status = add(stage.element, "div", { className: "margins-status", role: "alert" });
  const showReadouts = buildReadouts(root, screen);
  const tools = add(root, "div", { className: "margins-tools" });
  const hand = takeHand(
    stage,
    tools,
    editable && {
      most: editable.most,
      get: () => link.unconfirmed(editable.name) ?? state.controls[editable.name].rows,
      set(rows) {
        link.ask({ set: { [editable.name]: rows } });
        showPicture();
      },
    },
  );
  const showTools = buildTools(root, tools, () => saveSlide(root, outline, state));

  root.onkeydown = (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || (event.shiftKey && event.key === "Enter"))
      return;
    const typing = event.target.tagName === "SELECT" && keyOf(event).length === 1;
    if (!typing && hand.onKey(event)) event.preventDefault();
    else if (!typing && !INPUT_KEYS.test(event.key)) return;
    event.stopPropagation();
  };

  link.receive();
  return () => [link, stage].forEach((part) => part.close());
}

export default { render };
