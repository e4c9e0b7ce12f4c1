// Import, Reset and the file for Anki.
import { ask } from "../../kit/web/ask.js";
import { download } from "../../recall/web/keeping.js";
import { erase, merge } from "../../recall/web/progress.js";

const MOST_BYTES_A_CHARACTER = 3;

customElements.define("rl-files", class extends HTMLElement {
  connectedCallback() {
    const picker = this.querySelector("input"), focus = (name) => this.querySelector(`[data-does="${name}"]`).focus();
    const actions = {
      choose: () => picker.click(),
      reset: () => (this.say("sure"), focus("keep")),
      keep: () => (this.say(null), focus("reset")),
      erase: () => (erase(), actions.keep()),
      anki: () => this.busy(async () => download("regcore-anki.txt", await ask({ kind: "anki", language: this.getAttribute("language") }), "text/plain")),
    };
    this.onclick = ({ target }) => actions[target.dataset.does]?.();
    picker.onchange = () => this.busy(async () => {
      const [file] = picker.files;
      this.say(null);
      if (file) this.say(await this.take(file));
      picker.value = ""; // so that the same file can be chosen again
    });
  }

  async take(file) {
    if (file.size > MOST_BYTES_A_CHARACTER * this.getAttribute("most")) return "too_large";
    let text;
    try {
      text = new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer());
    } catch {
      return "corrupt";
    }
    return merge(text).catch(() => "too_large"); // the only ground on which the server refuses one
  }

  async busy(work) {
    this.setAttribute("aria-busy", true);
    await work().finally(() => this.setAttribute("aria-busy", false));
  }

  say(outcome) {
    for (const notice of this.querySelectorAll("[data-outcome]")) notice.hidden = notice.dataset.outcome !== outcome;
    this.querySelector("[data-outcome]:not([hidden])")?.scrollIntoView({ block: "nearest" });
  }
});
