// Choosing a route, and going on from where one stopped.
import { pageOf, place } from "../../kit/web/address.js";
import { Following } from "../../recall/web/element.js";
import { readPlace, writePlace } from "../../recall/web/place.js";

customElements.define("rl-routes", class extends Following {
  start(signal) {
    const chosen = () => this.querySelector("input:checked").value;
    this.addEventListener("change", () => writePlace({ route: chosen() }), { signal });
    // On the window, since a link within the course goes no further.
    addEventListener("click", ({ target }) => target.closest("rl-routes .rl-start") && writePlace({ route: chosen() }), { signal, capture: true });
  }

  update() {
    const { route, link } = readPlace(), inputs = [...this.querySelectorAll("input")];
    const chosen = inputs.find(({ value }) => value === route) ?? inputs.find(({ checked }) => checked);
    const [onwards, start] = this.querySelectorAll(".rl-continue, .rl-start");
    const last = new URL(link ?? "", place.root), name = JSON.parse(this.dataset.names)[pageOf(last.href)];
    chosen.checked = true;
    start.href = new URL(chosen.dataset.first, place.root);
    start.classList.toggle("rl-primary", !name);
    onwards.hidden = !name;
    if (name) Object.assign(onwards, { href: last, textContent: onwards.dataset.label.replace("#", name) });
  }
});
