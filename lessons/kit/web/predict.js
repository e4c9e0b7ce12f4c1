// Predict, then reveal: a question veils one scene until the learner, or the room, commits.
import { html } from "./dom.js";

export function veilView(stage) {
  const { prediction } = stage.payload.lab, { text } = stage.payload;
  const option = ({ label, right }, i) =>
    html("button", { type: "button", "data-focus": `option${i}`, onclick: () => stage.reveal(right ? text.right : text.wrong) }, html("b", {}, "ABCDE"[i]), label);
  return html("div", { class: "rl-veil", role: "group", "aria-label": text.predict },
    html("p", {}, prediction.question),
    prediction.options.map(option),
    html("button", { type: "button", class: "rl-quiet", onclick: () => stage.reveal("") }, text.skip));
}

export function verdictView(stage, verdict) {
  const node = html("div", { class: "rl-verdict", role: "status", tabindex: -1 },
    html("span", {}, html("b", {}, verdict), " ", stage.payload.lab.prediction.answer),
    html("button", { type: "button", class: "rl-quiet", onclick: () => node.remove() }, stage.payload.text.close));
  return node;
}
