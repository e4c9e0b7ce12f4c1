// Live sliders, with play, pause and step for animations.
import { html, setText, svg } from "./dom.js";

const ICONS = {
  play: "M8,5v14l11,-7z",
  pause: "M6,5h4v14h-4zM14,5h4v14h-4z",
  back: "M6,6h2v12h-2zM18,6v12l-9,-6z",
  forward: "M16,6h2v12h-2zM6,6v12l9,-6z",
};

export function sliderView(slider, stage) {
  const { frames, payload } = stage, last = slider.values.length - 1;
  const position = () => frames.position[slider.name];
  let timer = null;
  const stop = () => {
    clearInterval(timer);
    timer = null;
    showPlaying();
  };
  const goTo = (wanted) => {
    stop();
    stage.move(slider, Math.max(0, Math.min(last, wanted)));
    stage.settle();
  };
  const play = () => {
    if (position() === last) stage.move(slider, 0);
    timer = setInterval(() => (position() < last ? stage.move(slider, position() + 1) : goTo(last)), 1000 / slider.play);
    showPlaying();
  };
  const dress = (button, name) => {
    button.replaceChildren(svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: ICONS[name] })));
    button.title = button.ariaLabel = payload.text[name];
    return button;
  };
  const button = (name, onclick) => dress(html("button", { type: "button", class: "rl-icon", onclick }), name);
  const toggle = button("play", () => (timer ? goTo(position()) : play()));
  const showPlaying = () => dress(toggle, timer ? "pause" : "play");
  const buttons = [button("back", () => goTo(position() - 1)), toggle, button("forward", () => goTo(position() + 1))];

  const input = html("input", {
    type: "range", min: 0, max: last, step: 1, name: slider.name, "aria-label": slider.label, "data-focus": slider.name,
    oninput: () => {
      if (timer) stop();
      stage.move(slider, input.valueAsNumber);
    },
    onchange: () => stage.settle(),
  });
  const shown = html("b");
  const node = html("div", { class: "rl-slider" },
    html("div", { class: "rl-name" }, slider.label, shown),
    html("div", { class: "rl-track" }, slider.play > 0 && html("span", { class: "rl-transport" }, buttons), input));
  const draw = () => {
    const words = frames.words(slider.shown);
    setText(shown, words);
    input.value = position();
    input.setAttribute("aria-valuetext", words);
  };
  return { node, draw, stop };
}
