// A lesson's story, beside its figure. `story=3` in the URL is its third step, and `story=0` none.
import { pressable } from "./controls.js";
import { html, setText } from "./dom.js";
import { setHtml } from "./mount.js";

// Counted from 0, and -1 outside the story. A number past the end is the last step.
export function stepIndex(steps, query) {
  return /^\d{1,3}$/.test(query.story ?? "") ? Math.min(Number(query.story), steps.length) - 1 : -1;
}

export class Story {
  constructor(lab) {
    const { story: steps, text } = lab.given;
    Object.assign(this, { lab, steps, count: html("span", { class: "rl-small" }) });
    this.words = steps.map(({ words }) => {
      const node = html("div");
      setHtml(node, words);
      return node;
    });
    const name = (i) => text.step.replace("#", i + 1).replace("#", steps.length);
    this.names = steps.map((_, i) => name(i));
    this.dots = steps.map((_, i) => pressable("", `step${i}`, () => lab.tell(i), { "aria-label": name(i) }));
    this.back = pressable(text.previous, "back", () => this.step(-1));
    this.next = pressable(text.next, "next", () => this.step(1) || document.querySelector(".rl-next")?.click(), { class: "rl-primary" });
    this.node = html("div", { class: "rl-story", role: "group", "aria-label": text.story, "data-testid": "story" },
      html("div", { class: "rl-dots" }, this.dots, this.count),
      html("div", { class: "rl-words", "aria-live": "polite" }, this.words),
      html("div", { class: "rl-turn" }, this.back, this.next, pressable(text.explore, "explore", () => lab.explore(), { class: "rl-quiet" })));
  }

  draw() {
    const at = this.lab.stepAt, { text } = this.lab.given;
    this.node.hidden = at < 0;
    this.words.forEach((node, i) => node.classList.toggle("rl-told", i === at));
    this.dots.forEach((dot, i) => dot.setAttribute("aria-pressed", i === at));
    setText(this.count, this.names[at] ?? "");
    setText(this.next, at === this.steps.length - 1 ? text.onwards : text.next);
    this.back.setAttribute("aria-disabled", at === 0);
  }

  // False at either end.
  step(by) {
    const next = this.lab.stepAt + by;
    if (next < 0 || next >= this.steps.length) return false;
    this.lab.tell(next);
    return true;
  }
}
