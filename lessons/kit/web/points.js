// Points to drag, add and remove: a button over each dot of one mark. See points.py.
import { pressable } from "./controls.js";
import { html, setAttribute } from "./dom.js";
import { nearest } from "./frames.js";
import { Refit } from "./refit.js";
import { settingsOf } from "./settings.js";

const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const REST_MS = 250; // after the last key, before all frames are asked for

export function view(control, lab) {
  const points = new Points(control, lab);
  const node = pressable(control.label, control.name, () => lab.change({ [control.name]: undefined }));
  return { node, show: () => points.outlastPlots() };
}

export function amend({ name, sample }, lab, before, after) {
  const [was, is] = [before, after].map((query) => settingsOf(lab.controls, query)[sample]);
  return was !== is && before[name] === after[name] ? { ...after, [name]: undefined } : after;
}

class Points {
  points = []; // [x, y] in data units
  chosen = -1; // the last one touched, which the Remove button takes
  grip = null;

  constructor(control, lab) {
    const { text, name } = control, listen = (type, act) => lab.addEventListener(type, act, { signal: lab.leaving.signal });
    Object.assign(this, { control, lab, refit: new Refit(lab, name) });
    this.layer = html("div", {
      class: "rl-points", role: "group", "aria-label": text.help,
      onpointerdown: (event) => this.grab(event),
      onmousedown: (event) => event.preventDefault(), // `grab` gives the focus to the nearest
      ontouchstart: (event) => event.preventDefault(), // or Chromium swallows the tap after a quick drag
      onkeydown: (event) => this.press(event),
    });
    this.adder = pressable(text.add, "add-point", () => this.add(this.inWidestGap()));
    this.remover = pressable(text.remove, "remove-point", () => this.remove());
    this.tools = html("div", { class: "rl-point-tools rl-screen-only" }, this.adder, this.remover);
    listen("rl-fit", () => this.draw());
    listen("click", (event) => this.plot?.canvas.contains(event.target) && this.addAt(event));
    listen("pointermove", (event) => this.follow(event));
    for (const type of ["pointerup", "pointercancel"]) listen(type, (event) => this.letGo(event));
  }

  // The lab is about to draw, and may replace its plots. The buttons and the focus move over.
  outlastPlots() {
    const focused = document.activeElement, ours = this.layer.contains(focused) || this.tools.contains(focused);
    queueMicrotask(() => {
      const { lab } = this, isOurs = (mark) => mark.control === this.control.name;
      this.plot = lab.plots.find(({ panel }) => panel.marks.some(isOurs));
      if (!this.plot || !lab.frames) return;
      this.markAt = this.plot.panel.marks.findIndex(isOurs);
      if (!this.refit.active && !lab.isBusy()) this.read(this.plot.panel.marks[this.markAt]);
      if (!this.plot.node.contains(this.layer)) this.plot.canvas.after(this.layer), this.plot.node.append(this.tools);
      this.draw();
      if (ours) focused.focus({ preventScroll: true });
    });
  }

  read(mark) {
    const [xs, ys] = [mark.x, mark.y].map((value) => this.lab.frames.points(value).values), before = String(this.points);
    this.points = Array.from(xs, (x, i) => this.bounded([x, ys[i]]));
    if (String(this.points) !== before) this.chosen = -1;
  }

  bounded(point) {
    return this.control.bounds.map(([low, high], axis) => Math.round(100 * Math.max(low, Math.min(high, point[axis]))) / 100);
  }

  draw() {
    const { layer, points, plot, control: { text, fewest, most } } = this, moving = this.refit.active;
    if (!plot) return;
    while (layer.children.length > points.length) layer.lastChild.remove();
    while (layer.children.length < points.length) {
      const i = layer.children.length, onfocus = () => ((this.chosen = i), this.draw());
      layer.append(pressable("", `point${i}`, null, { "data-testid": "stage-point", onfocus }));
    }
    points.forEach(([x, y], i) => {
      const button = layer.children[i], name = `${text.point} ${i + 1}: ${plot.panel.x.label} ${x}, ${plot.panel.y.label} ${y}`;
      setAttribute(button, "aria-label", name);
      button.classList.toggle("rl-chosen", i === this.chosen);
      if (plot.box) button.style.transform = `translate(${plot.box.x(x)}px, ${plot.box.y(y)}px)`;
    });
    // Python's dots lag behind the finger, so meanwhile the buttons stand in for them.
    setAttribute(layer, "aria-busy", moving);
    if (plot.drawn) setAttribute(plot.drawn[this.markAt].path, "visibility", moving ? "hidden" : "inherit");
    setAttribute(this.adder, "aria-disabled", points.length >= most);
    setAttribute(this.remover, "aria-disabled", this.chosen < 0 || points.length <= fewest);
  }

  // False while the plot is of other settings than the URL's.
  get ready() {
    return Boolean(this.plot?.box) && (this.refit.active || !this.lab.isBusy());
  }

  place(points, restMs) {
    if (String(points) !== String(this.points)) this.refit.move(points.map((point) => point.join("_")).join("*"));
    this.points = points;
    this.draw();
    clearTimeout(this.resting);
    if (restMs !== undefined) this.resting = setTimeout(() => this.refit.release(), restMs);
  }

  moveChosen(to, restMs) {
    if (this.ready && this.chosen >= 0) this.place(this.points.map((point, i) => (i === this.chosen ? this.bounded(to) : point)), restMs);
  }

  add(point) {
    if (!this.ready || this.points.length >= this.control.most) return;
    this.place([...this.points, this.bounded(point)], 0);
    this.choose(this.points.length - 1);
  }

  addAt(event) {
    const [x, y] = this.pixelOf(event), { left, right, top, bottom } = this.plot.box;
    if (left <= x && x <= right && top <= y && y <= bottom) this.add(this.plot.valuesAt(x, y));
  }

  inWidestGap() {
    const sorted = [...this.points].sort(([a], [b]) => a - b), gaps = sorted.slice(1).map(([x], i) => x - sorted[i][0]);
    const i = gaps.indexOf(Math.max(...gaps));
    return [0, 1].map((axis) => (sorted[i][axis] + sorted[i + 1][axis]) / 2);
  }

  remove() {
    const { chosen } = this, byKey = this.layer.contains(document.activeElement);
    if (!this.ready || chosen < 0 || this.points.length <= this.control.fewest) return;
    this.chosen = -1;
    this.place(this.points.filter((_, i) => i !== chosen), 0);
    if (byKey) this.choose(Math.min(chosen, this.points.length - 1));
  }

  choose(index) {
    this.chosen = index;
    this.layer.children[index].focus({ preventScroll: true });
    this.draw();
  }

  press(event) {
    const arrow = ARROWS[event.key], removes = event.key === "Delete" || event.key === "Backspace";
    if ((!arrow && !removes) || event.altKey || event.metaKey) return;
    event.preventDefault();
    if (removes) return this.remove();
    this.moveChosen(this.points[this.chosen].map((value, axis) => value + arrow[axis] * this.control.step[axis]), REST_MS);
  }

  pixelOf({ clientX, clientY }) {
    const corner = this.plot.canvas.getBoundingClientRect();
    return [clientX - corner.left, clientY - corner.top];
  }

  // Finger-sized buttons overlap on a phone, so the nearest point wins, whichever was hit.
  grab(event) {
    if (event.button || !event.isPrimary || !this.ready) return;
    const [x, y] = this.pixelOf(event), { box } = this.plot;
    const offsets = this.points.map((point) => [box.x(point[0]) - x, box.y(point[1]) - y]);
    this.choose(nearest(offsets.map((offset) => Math.hypot(...offset)), 0));
    this.grip = { id: event.pointerId, offset: offsets[this.chosen] };
    this.lab.setPointerCapture(event.pointerId);
  }

  follow(event) {
    if (event.pointerId !== this.grip?.id || !this.ready) return;
    this.moveChosen(this.plot.valuesAt(...this.pixelOf(event).map((pixel, axis) => pixel + this.grip.offset[axis])));
  }

  letGo(event) {
    if (event.pointerId !== this.grip?.id) return;
    this.grip = null;
    this.refit.release();
  }
}
