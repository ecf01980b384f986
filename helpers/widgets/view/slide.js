// Save the picture as a slide that explains itself, in the browser's own fonts.

import { add, update } from "./dom.js";
import { FONT, drawScene, textWidth } from "./picture.js";

const [SLIDE, BORDER, DENSITY] = [{ width: 1140, em: 18, tallest: 420 }, 30, 2];

function wrap(text) {
  const lines = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    if (lines.length && textWidth(longer, SLIDE.em) <= SLIDE.width)
      lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

export async function saveSlide(root, { name, colours, fontRule }, state) {
  const holder = document.createElement("div");
  update(holder, [drawScene(state.scene, SLIDE).picture]);
  const picture = holder.firstChild;
  for (const [role, colour] of Object.entries(colours))
    picture.style.setProperty(`--m-${role}`, colour);
  if (fontRule) add(picture, "style", {}, await fontRule()); // An image cannot use the page's fonts.
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(picture))}`;
  await image.decode();

  const numbers = state.numbers.map((pair) => pair.join(" ")).join(" · ");
  const lines = [numbers, state.sentence, state.note, state.settings].filter(Boolean).flatMap(wrap);
  const [width, height] = [
    SLIDE.width + 2 * BORDER,
    image.height + 1.5 * SLIDE.em * lines.length + 2 * BORDER,
  ];
  const canvas = Object.assign(document.createElement("canvas"), {
    width: DENSITY * width,
    height: DENSITY * height,
  });
  const pen = canvas.getContext("2d");
  pen.scale(DENSITY, DENSITY);
  pen.fillStyle = colours.paper;
  pen.fillRect(0, 0, width, height);
  pen.drawImage(image, BORDER, BORDER);
  Object.assign(pen, { fillStyle: colours.ink, font: `${SLIDE.em}px ${FONT}` });
  lines.forEach((line, k) =>
    pen.fillText(line, BORDER, BORDER + image.height + 1.5 * SLIDE.em * (k + 1)),
  );

  // Some hosts download only from a link that is on the page.
  const link = add(root, "a", { href: canvas.toDataURL(), download: `${name}.png` });
  link.click();
  link.remove();
}
