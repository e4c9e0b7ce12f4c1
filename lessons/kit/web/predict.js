// Predict, then reveal: a question veils one scene until the learner, or the room, commits.
import { html } from "./dom.js";

const LETTERS = "ABCDE";

// `predict=1` in the URL veils the scene, and `predicted` holds the letter that was chosen.
export function predictionView(lab) {
  const { prediction, text } = lab.given, right = prediction.options.findIndex((option) => option.right);
  const option = ({ label }, i) =>
    html("button", { type: "button", "data-focus": `option${i}`, onclick: () => lab.reveal(LETTERS[i]) }, html("b", {}, LETTERS[i]), label);
  const veil = html("div", { class: "rl-veil", role: "group", "aria-label": text.predict },
    html("p", {}, prediction.question),
    prediction.options.map(option),
    html("button", { type: "button", class: "rl-quiet", onclick: () => lab.reveal("skip") }, text.skip));
  const mark = html("b");
  const verdict = html("div", { class: "rl-verdict", role: "status", tabindex: -1 },
    html("span", {}, mark, ` ${text.answer} ${LETTERS[right]}: `, html("i", {}, prediction.options[right].label), ". ", prediction.answer),
    html("button", { type: "button", class: "rl-quiet", onclick: () => lab.write({ predicted: undefined }) }, text.close));
  return () => {
    const { predicted } = lab.query, veiled = lab.isVeiled(), hadFocus = veil.contains(document.activeElement);
    lab.classList.toggle("rl-veiled", veiled);
    if (!veiled) veil.remove();
    else if (!veil.parentNode) lab.body.append(veil);
    if (veiled || !predicted) return verdict.remove();
    mark.textContent = predicted === LETTERS[right] ? text.right : predicted === "skip" ? "" : text.wrong;
    if (!verdict.parentNode) lab.body.before(verdict);
    if (hadFocus) verdict.focus({ preventScroll: true });
  };
}
