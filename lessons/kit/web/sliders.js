// A live slider, with play, pause and step for animations.
import { html, setText, svg } from "./dom.js";

const ICONS = {
  play: "M8,5v14l11,-7z",
  pause: "M6,5h4v14h-4zM14,5h4v14h-4z",
  back: "M6,6h2v12h-2zM18,6v12l-9,-6z",
  forward: "M16,6h2v12h-2zM6,6v12l9,-6z",
};

export class SliderView {
  constructor(figure, text) {
    Object.assign(this, { figure, text, timer: null, label: html("span"), shown: html("b") });
    const button = (name, onclick) => this.dress(html("button", { type: "button", class: "rl-icon", onclick }), name);
    const step = (name, by) => button(name, () => this.goTo(this.position + by));
    this.toggle = button("play", () => (this.timer ? this.goTo(this.position) : this.play()));
    this.transport = html("span", { class: "rl-transport" }, step("back", -1), this.toggle, step("forward", 1));
    const oninput = () => {
      this.stop();
      figure.move(this.slider, this.input.valueAsNumber);
    };
    this.input = html("input", { type: "range", min: 0, step: 1, oninput, onchange: () => figure.settle() });
    this.track = html("div", { class: "rl-track" }, this.input);
    this.node = html("div", { class: "rl-slider" }, html("div", { class: "rl-name" }, this.label, this.shown), this.track);
  }

  use(slider) {
    Object.assign(this, { slider, last: slider.values.length - 1 });
    Object.assign(this.input, { max: this.last, name: slider.name });
    this.input.dataset.focus = slider.name;
    this.input.setAttribute("aria-label", slider.label);
    setText(this.label, slider.label);
    if (!slider.play) this.stop(), this.transport.remove();
    else if (!this.transport.parentNode) this.track.prepend(this.transport);
    return this;
  }

  get position() {
    return this.figure.frames.position[this.slider.name];
  }

  dress(button, name) {
    button.replaceChildren(svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] })));
    button.setAttribute("aria-label", (button.title = this.text[name]));
    return button;
  }

  goTo(wanted) {
    this.stop();
    this.figure.move(this.slider, Math.max(0, Math.min(this.last, wanted)));
    this.figure.settle();
  }

  play() {
    if (this.position === this.last) this.figure.move(this.slider, 0);
    const advance = () => (this.position < this.last ? this.figure.move(this.slider, this.position + 1) : this.goTo(this.last));
    this.timer = setInterval(advance, 1000 / this.slider.play);
    this.dress(this.toggle, "pause");
  }

  stop() {
    if (!this.timer) return;
    clearInterval(this.timer);
    this.timer = null;
    this.dress(this.toggle, "play");
  }

  draw() {
    const words = this.figure.frames.words(this.slider.shown);
    setText(this.shown, words);
    this.input.value = this.position;
    this.input.setAttribute("aria-valuetext", words);
  }
}
