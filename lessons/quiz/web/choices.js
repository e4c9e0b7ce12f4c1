// Choices whose home is the URL. `data-when="name value…"` shows a part only for those values.
import { currentAddress, followAddress, go, readAddress } from "../../kit/web/address.js";

customElements.define("rl-choices", class extends HTMLElement {
  connectedCallback() {
    this.leaving = new AbortController();
    const { signal } = this.leaving;
    this.addEventListener("change", ({ target }) => this.choose(target), { signal });
    this.addEventListener("click", ({ target }) => target.matches("button") && this.choose(target), { signal });
    followAddress(this, () => this.update(), signal);
    this.update();
  }

  disconnectedCallback() {
    this.leaving.abort();
  }

  choose({ dataset, value }) {
    if (!dataset.choice) return;
    const url = new URL(currentAddress());
    url.searchParams.set(dataset.choice, value);
    go(url);
  }

  // A value that is not on offer gives the first one.
  update() {
    const asked = readAddress(), chosen = {}, controls = this.querySelectorAll("[data-choice]");
    for (const control of controls) {
      const name = control.dataset.choice;
      for (const { value } of control.options ?? [control]) if (!(name in chosen) || value === asked[name]) chosen[name] = value;
    }
    for (const control of controls) {
      if (control.options) control.value = chosen[control.dataset.choice];
      else control.setAttribute("aria-pressed", control.value === chosen[control.dataset.choice]);
    }
    for (const part of this.querySelectorAll("[data-when]")) {
      const [name, ...values] = part.dataset.when.split(" ");
      part.hidden = !values.includes(chosen[name]);
    }
    this.chosen = chosen;
    dispatchEvent(new Event("rl-chosen"));
  }
});
