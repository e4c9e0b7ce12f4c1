// One mark in one frame, in data units: [plot, series, y axis, y, x axis, x, other y, other x].

export function plotted(frames, panel, mark) {
  const isCursor = mark.kind === "Rule" && !mark.label && !mark.name;
  if (mark.kind === "Label" || isCursor || !frames.number(mark.shown)) return [];
  const columns = ["x", "y", "x0", "y0", "x1", "y1", "low", "high"].filter((name) => name in mark).map((name) => {
    const shift = frames.number(mark[name.startsWith("x") ? "shift_x" : "shift_y"] ?? 0);
    return { name, shift, ...frames.points(mark[name]) };
  });
  const [count, longest] = [(c) => c.values.length, (c) => c.row].map((size) => Math.max(...columns.map(size)));
  const row = mark.kind === "Line" || mark.kind === "Area" ? longest : count, upto = frames.number(mark.upto ?? Infinity);
  const title = frames.words(panel.title), series = seriesName(frames, panel, mark), lines = [];
  const [x, y] = [panel.x, panel.y].map((axis) => (value) => reading(axis, value, frames.payload.sliders));
  for (let i = 0; i < count; i++) {
    const point = Object.fromEntries(columns.map(({ name, values, shift }) => [name, values[i % values.length] + shift]));
    if (i % row >= upto || !Object.values(point).every(Number.isFinite)) continue;
    const [atX, atY, endX, endY] = ends(point, mark, panel), name = row < count ? `${series} (${Math.floor(i / row) + 1})` : series;
    const across = [panel.x.label, x(atX), x(endX)], up = [panel.y.label, y(atY), y(endY)];
    // The value is the number, even where the names run down the side.
    const [value, place] = isList(panel.y) && !panel.x.named ? [across, up] : [up, across];
    lines.push([title, name, value[0], value[1], place[0], place[1], value[2], place[2]]);
  }
  return lines;
}

// A bar that stands on zero is its middle and its height.
function ends({ x, y, x0, y0, x1, y1, low, high }, mark, panel) {
  if (mark.kind === "Band") return [x, low, undefined, high];
  if (x0 === undefined) return [x, y];
  if (mark.kind === "Rects" && mark.y0 === 0 && !panel.y.named) return [(x0 + x1) / 2, y1];
  if (mark.kind === "Rects" && mark.x0 === 0 && !panel.x.named) return [x1, (y0 + y1) / 2];
  return [x0, y0, x1, y1];
}

// One name at each step. Other named axes mix names with numbers, or name whole groups.
function isList({ named, ticks }) {
  return named && ticks.every(([at], i) => Math.abs(at - ticks[0][0]) === i);
}

function reading(axis, value, sliders) {
  if (value === undefined) return "";
  const tick = axis.named && axis.ticks.find(([at]) => Math.abs(at - value) <= (isList(axis) ? 0.5 : 1e-5));
  if (tick) return tick[1];
  // A log axis has no zero, so `on_log_axis` draws it just before the next value.
  const isZero = axis.log && sliders.some(({ values }) => values[0] === 0 && Math.abs((1.1 * value) / values[1] - 1) < 1e-6);
  return isZero ? 0 : Number(value.toPrecision(6));
}

// Its own label; or else its kind and number, after the line or table entry that has its colour.
function seriesName(frames, panel, mark) {
  const { numbers, text } = frames.payload, words = (given) => frames.words(given ?? "");
  const own = (each) => each.name || words(each.label), color = words(mark.color);
  if (own(mark)) return own(mark);
  const lines = panel.marks.filter(({ kind }) => kind === "Line");
  const keys = numbers.flatMap(({ rows, header, colors }) => [
    ...(color.startsWith("series") ? rows : []), // other colours stand for more than one row
    ...colors.map((color, i) => ({ color, label: header[i + 1] })),
  ]);
  const namesAmong = (items) => [...new Set(items.filter((each) => words(each.color) === color).map(own).filter(Boolean))];
  const names = ["ink", "muted"].includes(color) ? [] : [keys, lines].map(namesAmong).find(({ length }) => length === 1);
  return [...(names ?? []), `${text[mark.kind.toLowerCase()]} ${panel.marks.indexOf(mark) + 1}`].join(": ");
}
