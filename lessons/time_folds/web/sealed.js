// The sealed test. `commit` holds the λ that opened it and the looks taken at this sample;
// `looks` holds the counts of the other samples.
import { html } from "../../kit/web/dom.js";
import { settingsOf } from "../../kit/web/settings.js";

const MOST_LOOKS = 999; // as many as a token holds

function committed(control, query) {
  const [, value, looks = 0] = new RegExp(control.pattern).exec(query[control.name] ?? "") ?? [];
  return { value, looks: Number(looks) };
}

export function view(control, lab) {
  const commit = () => {
    const { value, looks } = committed(control, lab.query), wanted = lab.token(control.slider);
    if (!wanted || wanted === value) return;
    lab.write({ [control.name]: `${wanted}_${Math.min(looks + 1, MOST_LOOKS)}` });
    // On a phone the score lies below the plots.
    lab.whenDrawn(() => lab.querySelector(".rl-numbers")?.scrollIntoView({ block: "nearest" }));
  };
  return { node: html("button", { type: "button", class: "rl-primary", "data-focus": control.name, onclick: commit }, control.label) };
}

// Any other change seals the test again. Each sample keeps its own count.
export function amend(control, lab, before, after) {
  const sampleOf = (query) => control.sample.map((name) => settingsOf(lab.controls, query)[name] ?? "").join(".");
  const counts = Object.fromEntries([...(before.looks ?? "").matchAll(/([\w.]+)-([1-9]\d{0,2})\b/g)].map((match) => match.slice(1)));
  counts[sampleOf(before)] = committed(control, before).looks;
  const { [sampleOf(after)]: here, ...others } = counts;
  const looks = Object.entries(others).filter(([, count]) => count).map((entry) => entry.join("-")).join("*");
  return { ...after, [control.name]: here ? `_${here}` : undefined, looks: looks || undefined };
}
