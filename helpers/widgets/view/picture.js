// Lay out a scene from helpers/scenes/export.py, and draw it as one SVG.

import { clamp, svg } from "./dom.js";
import { MARKS, paint } from "./marks.js";

export const GRID = 4000;
// Only the website's Korean pages have the font Hangul, for a device that lacks the others.
const KOREAN = "'Apple SD Gothic Neo', 'Malgun Gothic', 'Noto Sans CJK KR', Hangul";
export const FONT = `system-ui, 'Segoe UI', Helvetica, Arial, ${KOREAN}, sans-serif`;
const ruler = document.createElement("canvas").getContext("2d");
const isPicture = (panel) => panel.marks[0]?.kind === "image";
const total = (values) => values.reduce((sum, value) => sum + value, 0);

export function textWidth(text, em, weight = 400) {
  ruler.font = `${weight} 16px ${FONT}`;
  return (ruler.measureText(text).width * em) / 16;
}

// Text that gets a little smaller, and then shorter, to fit its room.
function fitted(text, room, em, attributes) {
  const weight = attributes["font-weight"];
  const size = clamp((em * room) / textWidth(text, em, weight), 0.8 * em, em);
  let letters = [...text];
  while (letters.length > 1 && textWidth(letters.join(""), size, weight) > room + 1) {
    letters = [...letters.slice(0, -2), "…"];
  }
  return svg("text", { "font-size": size, ...attributes }, letters.join(""));
}

// The further height that long names take, when they stand aslant under an axis.
const slanted = ({ slant, ticks }, em) =>
  slant ? 0.72 * Math.max(...ticks.map(([, text]) => textWidth(text, em))) : 0;

function margins({ x, y, title, bare }, em) {
  const top = (title ? 1.9 : 0.7) * em;
  if (bare) return { left: 0.25 * em, right: 0.25 * em, top, bottom: 0.4 * em };
  const ticks = Math.max(0, ...y.ticks.map(([, text]) => textWidth(text, em)));
  const bottom = ((x.ticks.length ? 1.7 : 0.4) + (x.label ? 1.4 : 0)) * em + slanted(x, em);
  return { left: ticks + (y.label ? 2.2 : 0.9) * em, right: 1.1 * em, top, bottom };
}

// Side by side with one height. Equal axes take the width that suits it, and the rest share out.
function placeRow(panels, top, { width, em, tallest }) {
  const edges = panels.map((panel) => margins(panel, em));
  const room = width - total(edges.map(({ left, right }) => left + right));
  const shares = total(panels.map((panel) => panel.share));
  const heights = panels.map(({ share, aspect }) => (room * share) / shares / (aspect ?? 0.7));
  const alone = panels.length === 1 && !panels[0].aspect;
  const height = Math.min(tallest, ...heights, alone ? 0.62 * room : Infinity);
  const spare = room - total(panels.map(({ aspect }) => aspect * height));
  const free = total(panels.map(({ share, aspect }) => (aspect ? 0 : share)));
  const gap = free ? 0 : spare / (panels.length + 1);
  const [above, below] = ["top", "bottom"].map((side) => Math.max(...edges.map((e) => e[side])));
  let right = 0;
  const boxes = panels.map((panel, k) => {
    const box = { panel, em, height, top: top + above, left: right + gap + edges[k].left };
    box.width = panel.aspect ? panel.aspect * height : (spare * panel.share) / free;
    box.unit = (em / 11) * clamp(Math.sqrt(height / (18 * em)), 0.75, 1);
    box.type = panel.bare && width < 28 * em ? 0.8 * em : em; // a diagram's words must fit its boxes
    box.x = (across) => box.left + (box.width * across) / GRID;
    box.y = (up) => box.top + box.height * (1 - up / GRID);
    box.margin = edges[k].left;
    right = box.left + box.width + edges[k].right;
    return box;
  });
  return { boxes, bottom: top + above + height + below };
}

function placeLines(lines, top, page) {
  const boxes = [];
  for (const panels of lines) {
    const placed = placeRow(panels, top, page);
    boxes.push(...placed.boxes);
    top = placed.bottom;
  }
  return { boxes, bottom: top };
}

// On a narrow page, pictures wrap. Plots must still fit one screen, so they take whichever
// arrangement leaves the smallest of them largest.
function arrange(panels, top, page, isOnlyRow) {
  const { width, em, tallest } = page;
  const count = Math.ceil((panels.length * (isPicture(panels[0]) ? 3.6 : 15) * em) / width);
  if (isPicture(panels[0])) {
    const each = Math.ceil(panels.length / count);
    const lines = panels.flatMap((_, k) => (k % each ? [] : [panels.slice(k, k + each)]));
    return placeLines(lines, top, page);
  }
  if (count === 1 || !isOnlyRow) return placeLines([panels], top, page);
  const inTwo = [panels.slice(0, 1), panels.slice(1)].filter((line) => line.length);
  const ways = [
    placeLines([panels], top, page),
    placeLines(inTwo, top, { ...page, tallest: 0.55 * tallest - 2 * em }),
  ];
  const smallest = ({ boxes }) => Math.min(...boxes.flatMap((box) => [box.width, box.height]));
  return ways[+(smallest(ways[1]) > smallest(ways[0]))];
}

function drawAxes({ panel: { x, y }, left, top, width, height, em, margin, ...box }) {
  const [bottom, tick] = [top + height, 0.3 * em];
  const lines = (d, role) => svg("path", { d, style: `fill:none;stroke:${paint(role)}` });
  const grid = [
    ...(x.grid ? x.ticks.map(([at]) => `M${box.x(at)},${top}V${bottom}`) : []),
    ...(y.grid ? y.ticks.map(([at]) => `M${left},${box.y(at)}h${width}`) : []),
  ];
  const ticks = [
    ...x.ticks.map(([at]) => `M${box.x(at)},${bottom}v${tick}`),
    ...y.ticks.map(([at]) => `M${left},${box.y(at)}h${-tick}`),
  ];
  const [middle, end] = [{ "text-anchor": "middle" }, { "text-anchor": "end", dy: "0.35em" }];
  const turned = `translate(${left - margin + 1.1 * em},${top + height / 2})rotate(-90)`;
  const under = bottom + (x.ticks.length ? 2.7 : 1.4) * em + slanted(x, em);
  const below = (at) =>
    x.slant
      ? { transform: `translate(${box.x(at)},${bottom + 0.7 * em})rotate(-45)`, ...end }
      : { x: box.x(at), y: bottom + 1.35 * em, ...middle };
  return [
    svg("g", { opacity: 0.6 }, lines(grid.join(""), "faint")),
    lines(`M${left},${top}V${bottom}h${width}${ticks.join("")}`, "muted"),
    ...x.ticks.map(([at, text]) => svg("text", below(at), text)),
    ...y.ticks.map(([at, text]) => svg("text", { x: left - 0.5 * em, y: box.y(at), ...end }, text)),
    fitted(x.label, width + 2 * em, em, { x: left + width / 2, y: under, ...middle }),
    fitted(y.label, height + 3 * em, em, { transform: turned, ...middle }),
  ];
}

function drawPanel(box) {
  const { panel, left, top, width, height, em } = box;
  const drawn = (...kinds) =>
    panel.marks
      .filter((mark) => kinds.includes(mark.kind))
      .map((mark) => svg("g", {}, ...MARKS[mark.kind](mark, box)));
  const viewBox = `${left} ${top} ${width} ${height}`;
  const heading = isPicture(panel)
    ? fitted(panel.title, width + em / 2, em, {
        x: left + width / 2,
        y: top - em / 2,
        "text-anchor": "middle",
      })
    : fitted(panel.title, width + em, 1.05 * em, {
        x: left,
        y: top - 0.7 * em,
        "font-weight": 600,
      });
  // The inner <svg> clips. Dots and text lie outside it, so that one in a corner is whole.
  const clipped = svg(
    "svg",
    { x: left, y: top, width, height, viewBox },
    ...drawn("image", "area", "line"),
  );
  return svg(
    "g",
    {},
    heading,
    ...(panel.bare ? [] : drawAxes(box)),
    clipped,
    ...drawn("dots", "text"),
  );
}

function drawKey(entries, top, { width, em }) {
  const lines = [];
  for (const entry of entries) {
    const sample = (entry.kind === "dots" ? 1.1 : 1.8) * em;
    const item = {
      entry,
      sample,
      width: Math.min(width, sample + textWidth(entry.label, em) + 1.6 * em),
    };
    const used = total(lines.at(-1)?.map((it) => it.width) ?? [Infinity]);
    if (used + item.width > width) lines.push([]);
    lines.at(-1).push(item);
  }
  const parts = lines.flatMap((line, row) => {
    const y = top + (1.5 * row + 0.9) * em;
    let next = (width - total(line.map((item) => item.width))) / 2 + 0.6 * em;
    return line.flatMap(({ entry, sample, width: room }) => {
      const x = next;
      next += room;
      const box = { x: (t) => x + t * sample, y: (t) => y + t * em, unit: em / 11 };
      const places = {
        dots: { x: [0.5], y: [0], size: entry.shape === "ring" ? 11 : 8 },
        line: { x: [0, 1], y: [0, 0] },
        area: { x: [0, 1, 1, 0], y: [-0.4, -0.4, 0.4, 0.4] },
      };
      const label = fitted(entry.label, room - sample - em, em, {
        x: x + sample + 0.4 * em,
        y,
        dy: "0.35em",
      });
      return [...MARKS[entry.kind]({ ...entry, ...places[entry.kind] }, box), label];
    });
  });
  return { parts, bottom: top + (1.5 * lines.length + 0.3) * em };
}

// `page` is { width, em, tallest }, in pixels. Each box says where its panel came to lie.
export function drawScene(scene, page) {
  const boxes = [];
  let top = 0;
  for (const row of scene.rows) {
    const tallest = page.tallest * (scene.rows.length === 1 ? 1 : isPicture(row[0]) ? 0.35 : 0.62);
    const placed = arrange(row, top, { ...page, tallest }, scene.rows.length === 1);
    boxes.push(...placed.boxes);
    top = placed.bottom;
  }
  const { parts, bottom } = drawKey(scene.key, top, page);
  const style = `font:${page.em}px ${FONT};fill:${paint("ink")}`;
  const size = { width: page.width, height: bottom, viewBox: `0 0 ${page.width} ${bottom}` };
  return { boxes, picture: svg("svg", { ...size, style }, ...boxes.map(drawPanel), ...parts) };
}
