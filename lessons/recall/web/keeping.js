// Says when storage is in trouble, and exports. Neither needs the server.
import { html } from "../../kit/web/dom.js";
import { Following } from "./element.js";
import { exported, isUnreadable, tidy } from "./progress.js";
import { isBlocked } from "./storage.js";

export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

addEventListener("click", ({ target }) => {
  if (!target.closest("[data-export]")) return;
  for (const [name, text] of Object.entries(exported())) download(name, text, "application/json");
});

customElements.define("rl-storage", class extends Following {
  start() {
    tidy();
  }

  update() {
    const troubles = { blocked: isBlocked(), unreadable: isUnreadable() };
    for (const notice of this.children) notice.hidden = !troubles[notice.dataset.trouble];
  }
});
