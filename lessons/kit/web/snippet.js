// The code that reproduces the lab's numbers. It is asked for only while it can be seen.
import { followAddress } from "./address.js";
import { ask } from "./ask.js";
import { setHtml } from "./mount.js";

customElements.define("rl-snippet", class extends HTMLElement {
  connectedCallback() {
    this.leaving = new AbortController();
    const update = () => this.update().catch(() => {}), { signal } = this.leaving;
    this.closest("details")?.addEventListener("toggle", update, { signal });
    followAddress(this, update, signal);
    queueMicrotask(update);
  }

  disconnectedCallback() {
    this.leaving.abort();
    this.asking?.abort();
  }

  async update() {
    const lab = this.closest(".rl-page").querySelector("rl-lab");
    if (this.closest("details:not([open])")) return;
    this.asking?.abort();
    const { signal } = (this.asking = new AbortController());
    this.setAttribute("aria-busy", true);
    await new Promise((drawn) => lab.whenDrawn(drawn));
    signal.throwIfAborted();
    const sliders = Object.fromEntries(lab.sliders.map(({ name, values }) => [name, values[lab.frames.position[name]]]));
    setHtml(this, await ask({ kind: "snippet", lab: lab.given.folder, query: lab.settings, sliders }, { signal }));
    this.setAttribute("aria-busy", false);
  }
});
