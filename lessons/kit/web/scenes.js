// The row of scenes, and the clicker's way through them.
import { pressable } from "./controls.js";
import { html } from "./dom.js";
import { positionOf } from "./frames.js";

export class Scenes {
  constructor(lab) {
    const { scenes, prediction, text } = lab.given;
    Object.assign(this, { lab, scenes, prediction });
    this.buttons = scenes.map((scene, i) => pressable(scene.label, `scene${i}`, () => this.show(i), { class: "rl-scene" }));
    this.predict = prediction && pressable(text.predict, "predict", () => this.show(prediction.scene, true), { class: "rl-predict" });
    const retell = lab.given.story.length > 0 && pressable(text.story, "story", () => (lab.tell(0), lab.story.next.focus({ preventScroll: true })), { class: "rl-retell" });
    const reset = pressable(text.reset, "reset", () => lab.reset(), { class: "rl-quiet" });
    this.node = html("div", { class: "rl-scenes", role: "group", "aria-label": text.scenes }, retell, this.predict, this.buttons, reset);
  }

  show(index, veiled = false) {
    this.last = index;
    this.lab.open({ ...this.scenes[index].query, ...(veiled && { predict: "1" }) });
  }

  follow(event) {
    const index = this.scenes.findIndex(({ name }) => event.target.closest(`a[href="#scene-${name}"]`));
    if (index < 0) return;
    event.preventDefault();
    this.show(index);
    this.lab.scrollIntoView({ block: "end" });
  }

  // How many notches the sliders are from a scene; Infinity if its other settings differ.
  distance(index) {
    const { lab } = this, { query } = this.scenes[index];
    if (lab.keyOf(lab.amended(query)) !== lab.keyOf(lab.query)) return Infinity;
    const now = lab.query;
    if (lab.isBusy()) return Object.keys(query).filter((name) => query[name] !== now[name]).length;
    return lab.sliders.reduce((sum, slider) => sum + Math.abs(positionOf(slider, query[slider.name]) - lab.frames.position[slider.name]), 0);
  }

  draw() {
    const veiled = this.lab.isVeiled(), told = Boolean(this.lab.step), busy = this.lab.isBusy();
    this.buttons.forEach((button, i) => button.setAttribute("aria-pressed", !veiled && !told && (!busy || i === this.last) && this.distance(i) === 0));
    this.predict?.setAttribute("aria-pressed", veiled);
  }

  // The scene that the talk is at, even if a slider has moved since. -1 is before the first.
  here() {
    const distances = this.scenes.map((_, i) => this.distance(i)), least = Math.min(...distances);
    if (this.last !== undefined && (least > 0 || distances[this.last] === 0)) return this.last;
    const untouched = this.lab.given.names.every((name) => !(name in this.lab.query));
    return least === Infinity || (least > 0 && untouched) ? -1 : distances.indexOf(least);
  }

  // False at either end, where the talk moves on to another page.
  step(by) {
    if (this.lab.isVeiled() && by > 0) return this.lab.reveal("skip"), true;
    const next = this.here() + by;
    if (next < 0 || next >= this.scenes.length) return false;
    this.show(next, by > 0 && next === this.prediction?.scene);
    return true;
  }
}
