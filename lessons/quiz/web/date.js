// The date of the learner's exam.
import { Following } from "../../recall/web/element.js";
import { add, today, whole } from "../../recall/web/progress.js";

const FURTHEST_DAYS = 730;

customElements.define("rl-exam-date", class extends Following {
  start(signal) {
    this.field = Object.assign(this.querySelector("input"), { min: today(), max: today(FURTHEST_DAYS) });
    const set = (day) => add({ exam: { day, set_at: new Date().toISOString() } });
    this.field.addEventListener("change", () => this.field.validity.valid && set(this.field.value || null), { signal });
    this.field.addEventListener("blur", () => this.update(), { signal });
    this.querySelector("button").addEventListener("click", () => (set(null), (this.field.value = ""), this.field.focus()), { signal });
  }

  update() {
    const day = whole().exam?.day, coming = day >= today() ? day : "";
    if (document.activeElement !== this.field) this.field.value = coming;
    this.querySelector("button").hidden = !coming;
  }
});
