// Living inside Streamlit's page. Streamlit follows the URL: it reruns on every popstate.
import { flushAddress, go, pageOf, place, readAddress, writeAddress } from "./address.js";
import { html } from "./dom.js";
import "./glossary.js";
import "./lab.js";
import "./math.js";
import { finish, setHtml } from "./mount.js";
import "./snippet.js";
import { language, showModes } from "./toolbar.js";

const MENU_LINKS = '[data-testid^="stTopNav"], [data-testid="stSidebarNavLink"]';
const app = document.querySelector(".stApp"), root = document.documentElement;
let shown = null, asked = null;
place.root = new URL("../../../../", import.meta.url);

export function show(parent, { html: markup, page, shown: now }) {
  const holder = (parent.holder ??= parent.appendChild(html("div", { class: "rl-page", "data-page": page })));
  if (holder.markup !== markup) {
    const open = [...holder.querySelectorAll("details")].map((fold) => fold.open), first = !holder.markup;
    holder.style.minHeight = `${holder.offsetHeight}px`; // a change of language keeps the reader's place
    setHtml(holder, (holder.markup = markup));
    holder.querySelectorAll("details").forEach((fold, i) => fold.matches(".rl-fold") && (fold.open = open[i]));
    setTimeout(() => (holder.style.minHeight = ""), first ? 0 : 1000);
    if (first && page && location.hash) document.getElementById(location.hash.slice(1))?.scrollIntoView();
  }
  if (!now) return;
  if (now.page !== shown?.page || now.language !== shown.language) asked = null;
  shown = now;
  finish(document); // the page may have come before the toolbar, which has the word for Copy
  root.lang = { zh: "zh-Hans" }[now.language] ?? now.language;
  showModes();
  followUrl();
}

// Python sees the language only in the URL, and only when Streamlit reruns.
function followUrl() {
  const wanted = `${pageOf()} ${language()}`;
  if (!shown || wanted === `${shown.page} ${shown.language}`) return void (asked = null);
  if (wanted === asked) return;
  asked = wanted;
  if (language() !== shown.language && readAddress().lang !== language()) writeAddress({ lang: language() });
  flushAddress();
  dispatchEvent(new PopStateEvent("popstate"));
}

// Streamlit's own menu would drop the language, so every link within the course goes one way.
addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([download], [target=_blank])");
  if (!link || event.button || event.metaKey || event.ctrlKey || event.shiftKey || pageOf(link.href) === null) return;
  const anchor = link.getAttribute("href").startsWith("#");
  if (anchor && !link.closest(".rl-page")) return;
  event.preventDefault();
  event.stopPropagation();
  if (anchor) return document.getElementById(link.hash.slice(1))?.scrollIntoView();
  if (link.matches(MENU_LINKS)) {
    link.dispatchEvent(new KeyboardEvent("keydown", { key: "Escape", bubbles: true }));
    link.closest('[data-testid="stSidebar"]')?.querySelector('[data-testid="stSidebarCollapseButton"] button')?.click();
  }
  if (!link.matches(MENU_LINKS) || pageOf(link.href) !== pageOf()) go(link.href);
  document.querySelector('[data-testid="stMain"]')?.scrollTo(0, 0);
}, { capture: true });

addEventListener("rl-address", () => setTimeout(followUrl));

function followApp() {
  const dark = getComputedStyle(app).colorScheme === "dark", connected = app.dataset.testConnectionState === "CONNECTED";
  root.classList.toggle("rl-dark", dark);
  root.classList.toggle("rl-light", !dark);
  const returned = connected && root.classList.contains("rl-disconnected");
  root.classList.toggle("rl-disconnected", !connected);
  if (returned) (asked = null), followUrl();
}
new MutationObserver(followApp).observe(app, { attributeFilter: ["class", "data-test-connection-state"] });
followApp();
