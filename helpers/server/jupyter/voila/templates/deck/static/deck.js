// Show the notebook one question at a time: its text, then its lab, then its answer.

const WIDGET = "application/vnd.jupyter.widget-view+json";
const say = (text) => window.deckWords?.[text] ?? text;
const LOST = say("This lab has lost its Python. Reload the page, and it will open at this slide.");

const cells = [...document.querySelectorAll("[cell-index]")];

// A heading starts a question. Each output, and each folded answer, is one more step of it.
const questions = [];
for (const cell of cells) {
  const heading = cell.querySelector(".jp-MarkdownCell :is(h1, h2)");
  const isCode = cell.querySelector(".jp-CodeCell");
  if (isCode && !cell.querySelector(".jp-OutputArea-child")) continue;
  if (heading || !questions.length) {
    heading?.querySelector(".anchor-link")?.remove();
    questions.push({ title: heading?.textContent.trim() ?? say("Start"), steps: [[cell]] });
    cell.dataset.part = isCode ? "lab" : "question";
    continue;
  }
  const { steps } = questions.at(-1);
  const answer = cell.querySelector(".jp-MarkdownCell details");
  if (answer) unfold(answer, steps[0][0]);
  cell.dataset.part = isCode ? "lab" : answer ? "answer" : "text";
  // A lab takes the place of the one before it. All else joins what is on the screen.
  const kept = steps.at(-1).filter((other) => !isCode || other.dataset.part === "question");
  if (isCode || answer) steps.push([...kept, cell]);
  else steps.at(-1).push(cell);
}
const slides = questions.flatMap(({ steps }, question) =>
  steps.map((shown, step) => ({ shown, address: `#${question}${step ? `.${step}` : ""}` })),
);

// An answer that begins with one of the choices, in bold, gets the letter that the room voted on.
function unfold(answer, question) {
  answer.open = true;
  const plain = (element) => element?.textContent.trim().replace(/\.$/, "");
  const first = answer.querySelector("strong");
  const choice = [...question.querySelectorAll("ol > li")].map(plain).indexOf(plain(first));
  if (choice >= 0) first.dataset.letter = String.fromCharCode(65 + choice);
}

// A lab that nobody has touched goes to the first preset that the answer names in bold.
function reveal() {
  const { shown } = slides[place()];
  const lab = shown.map((cell) => cell.querySelector('[data-veiled="true"]')).find(Boolean);
  if (!lab || shown.at(-1).dataset.part !== "answer") return;
  const presets = [...lab.querySelectorAll(".margins-presets [aria-pressed]")];
  const named = [...shown.at(-1).querySelectorAll("strong")].map(({ textContent }) =>
    presets.find((button) => button.textContent === textContent),
  );
  (named.find(Boolean) ?? lab.querySelector(".margins-reveal")).click();
}

// On a busy computer, Voilà can give up on a widget just as it arrives. So we ask for it again.
function keepAlive(output) {
  const bundle = output.querySelector('script[type="application/vnd.voila.cell-output+json"]');
  const id = bundle && JSON.parse(bundle.textContent).data[WIDGET]?.model_id;
  const errors = new MutationObserver(async () => {
    if (!output.textContent.trim().startsWith("Error displaying widget")) return;
    errors.disconnect();
    const holder = output.querySelector(".jp-OutputArea-output");
    try {
      const manager = window.jupyterapp.widgetManager;
      holder.replaceChildren((await manager.create_view(await manager.get_model(id))).el);
    } catch {
      holder.replaceChildren();
      add(holder, "p", { className: "deck-error", textContent: LOST });
    }
  });
  if (id) errors.observe(output, { childList: true, subtree: true });
}

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

const list = add(document.body, "dialog", { className: "deck-list", ariaLabel: say("Questions") });
questions.forEach(({ title }, k) => {
  add(list, "a", { href: `#${k}`, textContent: title, onclick: () => list.close() });
});
const bar = add(document.body, "nav", { className: "deck-bar" });
add(bar, "button", { textContent: "‹", ariaLabel: say("Back"), onclick: () => step(-1) });
const counter = add(bar, "button", { title: say("All questions (L)"), onclick: showList });
add(bar, "button", { textContent: "›", ariaLabel: say("Next"), onclick: () => step(1) });

const place = () => Math.max(0, slides.map(({ address }) => address).indexOf(location.hash));
const question = () => parseInt(slides[place()].address.slice(1));

function step(by) {
  list.close();
  location.replace((slides[place() + by] ?? slides[place()]).address);
}

function showList() {
  list.showModal();
  list.children[question()].focus();
}

function show() {
  const { shown } = slides[place()];
  for (const cell of cells) cell.inert = !shown.includes(cell);
  document.body.dataset.step = shown.at(-1).dataset.part;
  counter.textContent = `${question()} / ${questions.length - 1}`;
  reveal();
  // From here Tab leads into the lab, and the arrow keys step again.
  Object.assign(shown[0], { tabIndex: -1 }).focus({ preventScroll: true });
  fit();
}

// The plots take whatever height the rest of the slide leaves.
function fit() {
  const { shown } = slides[place()];
  const cell = shown.find((it) => it.querySelector(".margins-picture > svg"));
  if (!cell) return;
  const spare = 0.985 * innerHeight - shown.at(-1).getBoundingClientRect().bottom - scrollY;
  const plots = [...cell.querySelectorAll(".margins-picture svg svg")].at(-1).height.baseVal.value;
  const allowed = cell.querySelector(".margins-gauge").clientHeight;
  if (spare > -2 && spare < 6) return;
  // If the width holds the plots back, they have not used all that they are allowed.
  const from = spare < 0 && !cell.querySelector("image") ? plots : allowed;
  const height = Math.min(Math.max(from + spare, 0.16 * innerHeight), 0.7 * innerHeight);
  cell.style.setProperty("--margins-plot-height", `${Math.floor(height)}px`);
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // A clicker sends Page Down and Page Up. The other keys belong to a control, if one has the focus.
  const isFree = !event.target.closest(".margins-lab, dialog");
  const others = { ArrowRight: 1, ArrowDown: 1, " ": 1, ArrowLeft: -1, ArrowUp: -1 };
  const by = { PageDown: 1, PageUp: -1, ...(isFree && others) }[event.key];
  const along = list.open && { ArrowDown: "nextSibling", ArrowUp: "previousSibling" }[event.key];
  const isL = /^[lㅣ]$/i.test(event.key) || (event.key === "Process" && event.code === "KeyL");
  if (by) step(by);
  else if (along) event.target[along]?.focus();
  else if (isL && !event.target.closest("select")) showList();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

addEventListener("keydown", onKey, { capture: true });
addEventListener("hashchange", show);
addEventListener("resize", fit);
const watcher = new ResizeObserver(() => requestAnimationFrame(fit));
cells.forEach((cell) => watcher.observe(cell));
new MutationObserver(reveal).observe(document.body, { subtree: true, attributeFilter: ["data-veiled"] });
document.querySelectorAll(".jp-OutputArea-child").forEach(keepAlive);
show();
