// One panel. Axes and still marks are drawn once for its size; moving marks, on every frame.
import { drawAxes, layOut } from "./axes.js";
import { html, paint, setAttribute, setText, svg } from "./dom.js";
import { moves, nearest } from "./frames.js";
import { labelSpot, separate } from "./labels.js";
import { DOT_SHAPES, SHAPES, pathStyle } from "./shapes.js";

const COORDINATES = { x: "x", x0: "x", x1: "x", y: "y", y0: "y", y1: "y", low: "y", high: "y" };
const BASE_EM = 14;
const ruler = document.createElement("canvas").getContext("2d");

export class Plot {
  constructor(panel, frames) {
    Object.assign(this, { panel, frames });
    this.title = html("span", { class: "rl-title" });
    this.canvas = svg("svg", { role: "img", "aria-label": panel.alt });
    // Marks may share a name, so that a step of a story hides them together.
    const legend = panel.marks.filter((mark) => mark.name && mark === panel.marks.find(({ name }) => name === mark.name)).map((mark) => this.legendEntry(mark));
    const area = html("div", { class: "rl-plot" }, this.canvas);
    const heading = html("div", { class: "rl-heading" }, this.title, html("span", { class: "rl-legend" }, legend));
    this.node = html("div", { class: "rl-panel", style: `--weight: ${panel.weight}` }, heading, area);
    this.node.classList.toggle("rl-square", panel.equal);
    this.node.classList.toggle("rl-tall", panel.y.named && panel.y.ticks.length > 8);
    if (panel.drag_x || panel.drag_y) this.canvas.dataset.drag = panel.drag_y ? "xy" : "x";
    setText(this.title, this.frames.words(panel.title));
    this.observer = new ResizeObserver(() => this.fit(area.clientWidth, area.clientHeight));
    this.observer.observe(area);
    // Labels are measured, so measure again once the font has arrived.
    if (document.fonts.status === "loading") document.fonts.ready.then(() => this.fit(area.clientWidth, area.clientHeight));
  }

  legendEntry(mark) {
    const stroke = "M1,7H21", block = "M5,2h12v10h-12z";
    const d = { Dots: DOT_SHAPES[mark.shape]?.(11, 7, 4.5), Rects: block, Band: block, Area: block }[mark.kind];
    const style = { ...pathStyle({ ...mark, width: Math.min(mark.width, mark.dash === "solid" ? 6 : 2) }, 1), opacity: Math.max(mark.opacity, 0.4) };
    const color = `color: ${paint(this.frames.words(mark.color))}`;
    const swatch = svg("svg", { viewBox: "0 0 22 14", style: color, "aria-hidden": true }, svg("path", { d: d ?? stroke, ...style }));
    return html("span", {}, swatch, mark.name);
  }

  measure(text, weight = 400) {
    ruler.font = `${weight} ${this.font}`;
    return ruler.measureText(text).width;
  }

  fit(width, height) {
    if (!width || !height) return;
    const style = getComputedStyle(this.canvas), { fontSize, fontFamily } = style;
    const em = parseFloat(fontSize), measure = (text) => this.measure(text);
    this.font = `${fontSize} ${fontFamily}`;
    this.zoom = em / BASE_EM;
    this.canvas.setAttribute("viewBox", `0 0 ${width} ${height}`); // printing resizes it, and waits for no redraw
    const gutters = [0, 1].map((end) => {
      const lines = this.panel.marks.filter((mark) => mark.kind === "Line" && mark.label && mark.label_at === end);
      return Math.max(0, ...lines.map((mark) => this.measure(this.frames.words(mark.label), 600) + 8));
    });
    const box = (this.box = layOut(this.panel, width, height, em, measure, gutters));
    this.drawn = this.panel.marks.map((mark) => ({
      mark,
      moving: moves(mark),
      path: svg("path", pathStyle(mark, this.zoom * (style.getPropertyValue("--stroke") || 1))),
      text: (mark.label ?? mark.text) === undefined ? null : svg("text", { class: "rl-label" }),
    }));
    const marks = this.drawn.map(({ mark, path }) => this.clipped(path, mark.kind === "Dots" ? 1.3 * mark.size + 2 : mark.width / 2));
    this.canvas.replaceChildren(drawAxes(this.panel, box, measure), ...marks, ...this.drawn.flatMap(({ text }) => text ?? []));
    this.draw(true);
    this.node.dispatchEvent(new Event("rl-fit", { bubbles: true }));
  }

  // The same marks with other numbers, on the axes that are there.
  update({ title, marks }, frames) {
    Object.assign(this, { frames, panel: { ...this.panel, title, marks } });
    this.drawn?.forEach((item, i) => (item.mark = marks[i]));
    this.draw(true);
  }

  // A nested svg clips. The slack keeps a dot or a stroke on the edge whole.
  clipped(path, pixels) {
    const { left, right, top, bottom } = this.box, slack = pixels * this.zoom;
    const [width, height] = [right - left, bottom - top].map((length) => Math.max(0, length + 2 * slack));
    const clip = { x: left - slack, y: top - slack, width, height };
    return svg("svg", { ...clip, viewBox: Object.values(clip).join(" ") }, path);
  }

  points(mark) {
    const columns = {};
    let count = 0, row = 1;
    for (const [name, axis] of Object.entries(COORDINATES)) {
      if (mark[name] === undefined) continue;
      const column = this.frames.points(mark[name]);
      columns[name] = { ...column, place: this.box[axis], shift: this.frames.number(mark[`shift_${axis}`] ?? 0) };
      [count, row] = [Math.max(count, column.values.length), Math.max(row, column.row)];
    }
    const at = (name, i) => {
      const { values, place, shift } = columns[name];
      return place(values[i % values.length] + shift);
    };
    return { at, count, row, upto: this.frames.number(mark.upto ?? Infinity), box: this.box, zoom: this.zoom };
  }

  draw(everything = false) {
    setText(this.title, this.frames.words(this.panel.title));
    if (!this.drawn) return;
    for (const item of this.drawn) if (everything || item.moving) this.drawMark(item);
    const labels = this.drawn.filter((item) => item.spot).map((item) => ({ ...item.spot, text: item.text }));
    separate(labels, this.box);
    for (const { text, x, y } of labels) text.setAttribute("transform", `translate(${x.toFixed(1)},${(y + 0.33 * this.box.em).toFixed(1)})`);
  }

  drawMark(item) {
    const { mark, path, text } = item;
    const points = this.frames.number(mark.shown) ? this.points(mark) : null;
    path.style.color = paint(this.frames.words(mark.color));
    setAttribute(path, "d", points ? SHAPES[mark.kind](mark, points) : "");
    if (!text) return;
    const words = this.frames.words(mark.label ?? mark.text), width = this.measure(words, 600);
    const spot = points && words && labelSpot(mark, points, width);
    item.spot = spot ? { ...spot, width } : null;
    text.style.color = path.style.color;
    setText(text, spot ? words : "");
  }

  // From pixels to data units, on axes that are not logarithmic.
  valuesAt(x, y) {
    const { box, panel } = this, along = ({ low, high }, share) => low + share * (high - low);
    return [along(panel.x, (x - box.left) / (box.right - box.left)), along(panel.y, (box.bottom - y) / (box.bottom - box.top))];
  }

  // The sliders that a pointer here would move, each with its new position.
  positionsAt(event, sliders) {
    const corner = this.canvas.getBoundingClientRect();
    return [["x", event.clientX - corner.left], ["y", event.clientY - corner.top]].flatMap(([axis, pixel]) => {
      const slider = sliders.find(({ name }) => name === this.panel[`drag_${axis}`]);
      // A value off the axis, such as λ = 0 on a log axis, stands at the panel's edge.
      const place = (value) => Math.max(this.box[axis](value), axis === "x" ? this.box.left - 1 : -Infinity);
      return slider && this.box ? [[slider, nearest(slider.values.map(place), pixel)]] : [];
    });
  }
}
