// One function for each kind of mark in helpers/scenes/marks.py.

import { svg } from "./dom.js";

export const paint = (role) => (role ? `var(--m-${role})` : "none");

const DASHES = { "-": [], "--": [3.7, 1.6], ":": [1, 1.65], "-.": [6.4, 1.6, 1, 1.6] };
const CLASS_SHAPES = "o^sDvPX<>*";
// Corners, turn in degrees, radius, and for a star the radius between its arms.
const POLYGONS = {
  "^": [3, 0, 1.35],
  v: [3, 180, 1.35],
  "<": [3, 270, 1.35],
  ">": [3, 90, 1.35],
  s: [4, 45, 1.28],
  D: [4, 0, 1.3],
  P: [8, 0, 1.45, 0.55],
  X: [8, 45, 1.45, 0.55],
  "*": [10, 0, 1.45, 0.6],
};

function outline(shape, x, y, r) {
  if (shape === "x") return `M${x - r},${y - r}l${2 * r},${2 * r}m0,${-2 * r}l${-2 * r},${2 * r}`;
  if (!POLYGONS[shape])
    return `M${x - r},${y}a${r},${r} 0 1 0 ${2 * r},0a${r},${r} 0 1 0 ${-2 * r},0`;
  const [count, turn, outer, inner = outer] = POLYGONS[shape];
  const corners = Array.from({ length: count }, (_, k) => {
    const [angle, reach] = [2 * Math.PI * (k / count + turn / 360), r * (k % 2 ? inner : outer)];
    return `${(x + reach * Math.sin(angle)).toFixed(2)},${(y - reach * Math.cos(angle)).toFixed(2)}`;
  });
  return `M${corners.join("L")}Z`;
}

function trace({ x, y }, box, end = "") {
  const steps = x.map((across, k) => {
    if (across === null || y[k] === null) return "";
    const place = `${box.x(across).toFixed(2)},${box.y(y[k]).toFixed(2)}`;
    const [starts, ends] = [k - 1, k + 1].map((j) => (x[j] ?? null) === null || y[j] === null);
    return `${starts ? "M" : "L"}${place}${ends ? end : ""}`;
  });
  return steps.join("");
}

const path = (d, style) => svg("path", { d, style: `stroke-linejoin:round;${style}` });
const stroke = (role, width) => `stroke:${paint(role)};stroke-width:${width}`;

// Each gets the mark, its panel's box, and the pixels in a point (`box.unit`) and in a line of text.
export const MARKS = {
  area(mark, box) {
    const rings = trace(mark, box, "Z");
    const fill = (role) => `fill:${paint(role)};fill-opacity:${mark.opacity};fill-rule:evenodd`;
    return [
      ...(mark.outside ? [path(`M-1e4,-1e4H1e4V1e4H-1e4Z${rings}`, fill(mark.outside))] : []),
      path(rings, `${fill(mark.colour)};${stroke(mark.edge, mark.width * box.unit)}`),
    ];
  },

  line(mark, box) {
    const width = mark.width * box.unit;
    const dashes = DASHES[mark.dash].map((length) => length * width).join(" ") || "none";
    return [
      path(trace(mark, box), `fill:none;${stroke(mark.colour, width)};stroke-dasharray:${dashes}`),
    ];
  },

  dots(mark, box) {
    return mark.x.flatMap((across, k) => {
      if (across === null || mark.y[k] === null) return [];
      const label = mark.classes?.[k] % 10;
      const [role, shape] = mark.classes
        ? [`class${label}`, CLASS_SHAPES[label]]
        : [mark.colour, mark.shape];
      const radius = ((mark.size[k] ?? mark.size[0] ?? mark.size) * box.unit) / 2;
      const style = ["ring", "x"].includes(shape)
        ? `fill:none;${stroke(role, 1.3 * box.unit)}`
        : `fill:${paint(role)};${stroke("paper", 0.6 * box.unit)}`;
      return path(outline(shape, box.x(across), box.y(mark.y[k]), radius), style);
    });
  },

  text(mark, box) {
    const [right, up] = mark.offset.map((lines) => lines * box.em);
    const place = { x: box.x(mark.x[0]) + right, y: box.y(mark.y[0]) - up, dy: "0.35em" };
    const style = `fill:${paint(mark.colour)};text-anchor:${mark.anchor};font-size:${box.type}px`;
    return [svg("text", { ...place, style }, mark.text)];
  },

  image({ pixels, size: [height, width] }, box) {
    const bytes = Uint8ClampedArray.from(atob(pixels), (letter) => letter.charCodeAt(0));
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    canvas.getContext("2d").putImageData(new ImageData(bytes, width), 0, 0);
    const place = { x: box.left, y: box.top, width: box.width, height: box.height };
    return [
      svg("image", { ...place, href: canvas.toDataURL(), style: "image-rendering:pixelated" }),
    ];
  },
};
