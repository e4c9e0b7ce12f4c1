// A term's entry opens in place: on hover, on a tap, or from the keyboard.
import { html } from "./dom.js";

const entry = html("div", { class: "rl-meaning", role: "tooltip", id: "rl-meaning" });
let term = null;

function open(node) {
  term?.removeAttribute("aria-describedby");
  term = node;
  if (!node) return entry.remove();
  entry.textContent = node.dataset.meaning;
  node.setAttribute("aria-describedby", entry.id);
  (document.querySelector(".stApp") ?? document.body).append(entry);
  const word = node.getClientRects()[0], { width, height } = entry.getBoundingClientRect();
  if (!word) return open(null);
  entry.style.left = `${Math.max(8, Math.min(innerWidth - width - 8, word.left))}px`;
  entry.style.top = `${word.bottom + height + 12 < innerHeight ? word.bottom + 4 : word.top - height - 4}px`;
}

const termOf = ({ target }) => target.closest?.(".rl-term") ?? null;
const follow = (event) => entry.contains(event.target) || open(termOf(event));
addEventListener("pointerover", (event) => event.pointerType === "mouse" && !term?.matches(":focus-visible") && follow(event));
addEventListener("click", follow);
addEventListener("focusin", follow);
addEventListener("scroll", () => term && open(term), { capture: true });
addEventListener("rl-address", () => open(null));
addEventListener("keydown", (event) => {
  if (event.key === "Escape" && term) event.stopImmediatePropagation(), open(null);
  else if (["Enter", " "].includes(event.key) && termOf(event)) event.preventDefault(), open(termOf(event));
}, { capture: true });
