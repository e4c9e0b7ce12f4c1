// Scenes, and the controls that ask Python for new frames.
import { html } from "./dom.js";

const SEGMENTS_FIT = 26; // characters in all; longer choices become a menu
const MOST_LOOKS = 999; // as many as a token holds

function pressable(label, id, onclick, more = {}) {
  return html("button", { type: "button", "data-focus": id, onclick, ...more }, label);
}

const CONTROLS = {
  Choice({ name, label, options, value }, stage) {
    const choose = (token) => stage.change({ [name]: token });
    const short = options.length <= 5 && options.map(([, words]) => words).join("").replace(/\p{Script=Han}/gu, "xx").length <= SEGMENTS_FIT;
    const segment = ([token, words]) => pressable(words, `${name}=${token}`, () => choose(token), { "aria-pressed": token === value });
    const option = ([token, words]) => html("option", { value: token, selected: token === value ? "" : null }, words);
    const input = short
      ? html("div", { class: "rl-segments", role: "group", "aria-label": label }, options.map(segment))
      : html("select", { name, "aria-label": label, "data-focus": name, onchange: () => choose(input.value) }, options.map(option));
    return html("div", {}, html("div", { class: "rl-name" }, label), input);
  },
  Toggle({ name, label, value }, stage) {
    const onchange = (event) => stage.change({ [name]: event.target.checked ? "1" : "0" });
    const box = html("input", { type: "checkbox", name, "data-focus": name, checked: value === "1" ? "" : null, onchange });
    return html("label", { class: "rl-toggle" }, box, label);
  },
  Redraw: ({ name, label, value, count }, stage) =>
    pressable(label, name, () => stage.change({ [name]: String((Number(value) + 1) % count) }, true)),
  Commit({ name, label, slider }, stage) {
    const commit = () => {
      const { value, looks } = stage.committed(name), wanted = stage.token(slider);
      if (wanted !== value) stage.change({ [name]: `${wanted}_${Math.min(looks + 1, MOST_LOOKS)}` });
    };
    return pressable(label, name, commit, { class: "rl-primary" });
  },
};

export function controlNodes(stage, open) {
  const controls = stage.payload.lab.controls.filter((control) => control.applies);
  const nodes = (folded) => controls.filter((c) => c.folded === folded).map((c) => CONTROLS[c.kind](c, stage));
  const hidden = nodes(true), changed = controls.filter((c) => c.folded && c.value !== c.default).length;
  const summary = html("summary", { "data-focus": "more" }, stage.payload.text.more, changed > 0 && html("i", {}, String(changed)));
  const more = html("details", { class: "rl-more", open: open ? "" : null }, summary, html("div", {}, hidden));
  more.addEventListener("keydown", (event) => event.key === "Escape" && (more.open = false));
  return [...nodes(false), hidden.length > 0 && more];
}

export function scenesView(stage) {
  const { lab, text } = stage.payload;
  const buttons = lab.scenes.map((scene, i) => pressable(scene.label, `scene${i}`, () => stage.showScene(i), { class: "rl-scene" }));
  const predict = lab.prediction && pressable(text.predict, "predict", () => stage.showScene(lab.prediction.scene, true), { class: "rl-predict" });
  const reset = pressable(text.reset, "reset", () => stage.show({}, true), { class: "rl-quiet" });
  const node = html("div", { class: "rl-scenes", role: "group", "aria-label": text.scenes }, predict, buttons, reset);
  const draw = () => {
    buttons.forEach((button, i) => (button.ariaPressed = !stage.isVeiled() && stage.isShowing(lab.scenes[i].query)));
    if (predict) predict.ariaPressed = stage.isVeiled();
  };
  return { node, draw };
}
