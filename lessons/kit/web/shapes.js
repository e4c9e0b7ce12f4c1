// The SVG path of each kind of mark. `at(name, i)` gives a point's coordinate in pixels.

const finite = (...values) => values.every(Number.isFinite);
const xy = (x, y) => `${x.toFixed(1)},${y.toFixed(1)}`;

function polylines(mark, { at, count, row, upto, box }, ending = "") {
  // One bit for each edge that a point lies beyond. Stroking far outside the plot is slow.
  const beyond = (x, y) => (x < box.left - 9) | ((x > box.right + 9) << 1) | ((y < box.top - 9) << 2) | ((y > box.bottom + 9) << 3);
  let d = "";
  for (let first = 0; first < count; first += row) {
    let pen = "M", before = 0;
    for (let i = first; i < first + Math.min(row, upto); i++) {
      const x = at("x", i), y = at("y", i), now = ending ? 0 : beyond(x, y);
      if (finite(x, y)) d += (before & now ? "M" : pen) + xy(x, y);
      [pen, before] = [finite(x, y) ? "L" : "M", now];
    }
    if (pen === "L") d += ending;
  }
  return d;
}

function each(names, draw) {
  return (mark, points) => {
    let d = "";
    for (let i = 0; i < Math.min(points.count, points.upto); i++) {
      const coordinates = names.map((name) => points.at(name, i));
      if (finite(...coordinates)) d += draw(mark, points.zoom, ...coordinates);
    }
    return d;
  };
}

export const DOT_SHAPES = {
  circle: (x, y, r) => `M${xy(x - r, y)}a${r},${r} 0 1,0 ${2 * r},0a${r},${r} 0 1,0 ${-2 * r},0`,
  square: (x, y, r) => `M${xy(x - 0.9 * r, y - 0.9 * r)}h${1.8 * r}v${1.8 * r}h${-1.8 * r}z`,
  diamond: (x, y, r) => `M${xy(x, y - 1.3 * r)}L${xy(x + 1.3 * r, y)}L${xy(x, y + 1.3 * r)}L${xy(x - 1.3 * r, y)}z`,
  triangle: (x, y, r) => `M${xy(x, y - 1.3 * r)}L${xy(x + 1.2 * r, y + r)}L${xy(x - 1.2 * r, y + r)}z`,
};

function arrow(mark, zoom, x0, y0, x1, y1) {
  const shaft = `M${xy(x0, y0)}L${xy(x1, y1)}`;
  const size = Math.min(9 * zoom, Math.hypot(x1 - x0, y1 - y0) / 2);
  const angle = Math.atan2(y0 - y1, x0 - x1);
  const barb = (turn) => xy(x1 + size * Math.cos(angle + turn), y1 + size * Math.sin(angle + turn));
  return mark.head ? `${shaft}M${barb(0.45)}L${xy(x1, y1)}L${barb(-0.45)}` : shaft;
}

export const SHAPES = {
  Line: polylines,
  Area: (mark, points) => polylines(mark, points, "z"),
  Band(mark, { at, count, upto }) {
    const kept = [...Array(Math.min(count, upto)).keys()].filter((i) => finite(at("x", i), at("low", i), at("high", i)));
    const edge = (name) => kept.map((i) => xy(at("x", i), at(name, i)));
    return kept.length ? `M${[...edge("low"), ...edge("high").reverse()].join("L")}z` : "";
  },
  Dots: each(["x", "y"], (mark, zoom, x, y) => DOT_SHAPES[mark.shape](x, y, mark.size * zoom)),
  Rects: each(["x0", "y0", "x1", "y1"], (mark, zoom, x0, y0, x1, y1) =>
    `M${xy(x0, y0)}L${xy(x1, y0)}L${xy(x1, y1)}L${xy(x0, y1)}z`),
  Arrows: each(["x0", "y0", "x1", "y1"], arrow),
  Rule(mark, points) {
    const { left, right, top, bottom } = points.box;
    const vertical = each(["x"], (_, __, x) => `M${xy(x, top)}V${bottom}`);
    const horizontal = each(["y"], (_, __, y) => `M${xy(left, y)}H${right}`);
    return (mark.x === undefined ? horizontal : vertical)(mark, points);
  },
  Label: () => "",
};

export function pathStyle(mark, zoom) {
  const solid = (mark.kind === "Dots" || mark.kind === "Rects") && !mark.hollow;
  const width = mark.width * zoom;
  return {
    fill: solid || mark.fill ? "currentColor" : "none",
    "fill-opacity": mark.fill,
    stroke: solid || mark.kind === "Band" ? "none" : "currentColor",
    "stroke-width": width,
    "stroke-linejoin": "round",
    "stroke-linecap": mark.dash === "dashed" ? "butt" : "round",
    "stroke-dasharray": { dashed: `${3 * width + 1} ${2 * width + 1}`, dotted: `0.1 ${2 * width + 1}` }[mark.dash],
    opacity: mark.opacity,
  };
}
