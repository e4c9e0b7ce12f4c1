// Choosing a route, and going on from where one stopped.
import { pageOf, place } from "../../kit/web/address.js";
import { Following } from "../../recall/web/element.js";
import { readPlace, writePlace } from "../../recall/web/place.js";

const keep = (routes) => writePlace({ route: routes.querySelector("input:checked").value });

// On the window, since a link within the course goes no further, and for good, since the element may be gone by now.
addEventListener("click", ({ target }) => target.closest("rl-routes .rl-start") && keep(target.closest("rl-routes")), { capture: true });

customElements.define("rl-routes", class extends Following {
  start(signal) {
    this.addEventListener("change", () => keep(this), { signal });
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
