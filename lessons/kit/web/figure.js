// Sliders, plots, numbers and a caption that move together. Every number in them comes from Python.
import { html, setText } from "./dom.js";
import { Frames, positionOf } from "./frames.js";
import { numbersView } from "./numbers.js";
import { Plot } from "./plot.js";
import { SliderView } from "./sliders.js";

export class Figure extends HTMLElement {
  handles = new Map();
  plots = [];
  own = {};

  connectedCallback() {
    this.leaving = new AbortController();
    this.followPointer();
    this.given ??= JSON.parse(this.querySelector("script").textContent);
    this.sliderBar = html("div", { class: "rl-sliders" });
    this.controlBar = html("div", { class: "rl-controls" }, this.sliderBar);
    this.body = html("div", { class: "rl-body" });
    this.caption = html("p", { class: "rl-caption", "data-testid": "stage-caption" });
    this.replaceChildren(this.controlBar, this.body, this.caption);
    this.start();
  }

  disconnectedCallback() {
    this.leaving.abort();
    for (const handle of this.handles.values()) handle.stop();
    for (const plot of this.plots) plot.observer.disconnect();
    this.handles.clear();
    this.frames = null;
  }

  start() {
    const { sliders, caption } = this.given;
    this.dataset.testid = sliders.length ? "stage" : "figure";
    if (!sliders.length) this.controlBar.remove();
    if (!caption) this.caption.remove();
    this.load(new Frames(this.given));
  }

  // The sliders' values. A lab keeps them in the URL.
  get query() {
    return this.own;
  }

  write(changes) {
    Object.assign(this.own, changes);
  }

  get sliders() {
    return this.frames?.payload.sliders ?? [];
  }

  // A slider that the new frames also have stays the same element, so that a drag carries on.
  load(frames) {
    this.frames = frames;
    this.placeSliders();
    const { sliders, panels, numbers, heights, text } = this.shownOf(frames.payload);
    for (const [name, handle] of this.handles) {
      if (sliders.some((slider) => slider.name === name)) continue;
      handle.stop();
      handle.node.remove();
      this.handles.delete(name);
    }
    sliders.forEach((slider, i) => {
      if (!this.handles.has(slider.name)) this.handles.set(slider.name, new SliderView(this, text));
      const { node } = this.handles.get(slider.name).use(slider);
      if (this.sliderBar.children[i] !== node) this.sliderBar.insertBefore(node, this.sliderBar.children[i] ?? null);
    });
    for (const plot of this.plots) plot.observer.disconnect();
    this.plots = panels.map((panel) => new Plot(panel, frames));
    this.tables = numbers.length > 0 ? numbersView(numbers, frames, text.numbers) : null;
    const rows = heights.map((height, row) =>
      html("div", { class: "rl-row", style: `--height: ${height}` }, this.plots.filter(({ panel }) => panel.row === row).map(({ node }) => node)));
    for (const old of this.body.querySelectorAll(":scope > :is(.rl-rows, .rl-numbers)")) old.remove();
    this.body.prepend(...[html("div", { class: "rl-rows" }, rows), this.tables?.node].filter(Boolean));
    this.draw();
  }

  // One frame of the stage that is loaded, drawn in place. The sliders stay as they are.
  preview(frames) {
    for (const { name } of frames.payload.sliders) frames.position[name] = 0;
    const { panels, numbers, caption } = this.shownOf(frames.payload);
    this.plots.forEach((plot, i) => plot.update(panels[i], frames));
    this.tables?.update(numbers, frames);
    setText(this.caption, frames.words(caption));
  }

  // A lab shows less during its story.
  shownOf(payload) {
    return payload;
  }

  placeSliders() {
    const { query } = this;
    for (const slider of this.sliders) this.frames.position[slider.name] = positionOf(slider, query[slider.name]);
  }

  draw() {
    this.drawing = false;
    if (!this.frames) return;
    for (const view of [...this.handles.values(), ...this.plots, this.tables]) view?.draw();
    setText(this.caption, this.frames.words(this.frames.payload.caption));
  }

  token(name) {
    const slider = this.sliders.find((slider) => slider.name === name);
    return slider && String(Number(slider.values[this.frames.position[name]].toPrecision(6)));
  }

  // During a drag: draw once per animation frame.
  move(slider, position) {
    this.frames.position[slider.name] = position;
    this.write({ [slider.name]: this.token(slider.name) }, true);
    if (!this.drawing) requestAnimationFrame(() => this.draw());
    this.drawing = true;
  }

  settle() {
    this.write({});
  }

  // The whole figure holds the pointer, since new frames replace the plot under it.
  followPointer() {
    let dragged = -1;
    const follow = (event) => this.plots[dragged]?.positionsAt(event, this.sliders.filter(({ name }) => this.handles.has(name))).forEach((move) => this.move(...move));
    const listen = (type, act) => this.addEventListener(type, act, { signal: this.leaving.signal });
    listen("pointerdown", (event) => {
      dragged = event.button ? -1 : this.plots.findIndex(({ canvas }) => canvas.dataset.drag && canvas.contains(event.target));
      if (dragged < 0) return;
      this.setPointerCapture(event.pointerId);
      this.handles.get(this.plots[dragged].panel.drag_x)?.stop();
      if (event.pointerType !== "touch") follow(event); // a finger may only mean to scroll
    });
    listen("pointermove", follow);
    for (const type of ["pointerup", "pointercancel"]) {
      listen(type, (event) => {
        if (dragged < 0) return;
        if (type === "pointerup") follow(event);
        dragged = -1;
        this.settle();
      });
    }
  }
}

customElements.define("rl-figure", class extends Figure {});
