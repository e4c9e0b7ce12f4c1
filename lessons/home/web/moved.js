// Released links such as /?lam=16 are to the diabetes paths, which now stand in the first lesson.
import { followAddress, isCurrent, place, readAddress } from "../../kit/web/address.js";

customElements.define("rl-moved", class extends HTMLElement {
  connectedCallback() {
    this.leaving = new AbortController();
    const forward = () => setTimeout(() => this.forward());
    followAddress(this, forward, this.leaving.signal);
    forward();
  }

  disconnectedCallback() {
    this.leaving.abort();
  }

  // In place of this step of the history, or Back would only lead here again.
  forward() {
    const query = readAddress(), url = new URL(this.dataset.to, place.root);
    if (!isCurrent(this) || query.lam === undefined) return;
    url.search = new URLSearchParams({ ...query, ...Object.fromEntries(url.searchParams) });
    history.replaceState(history.state, "", url);
    dispatchEvent(new PopStateEvent("popstate"));
  }
});
