// Present, share, download and language, at the top right of every page.

const LANGUAGE_KEY = "regcore-language";

function remembered(language) {
  try {
    if (language) localStorage.setItem(LANGUAGE_KEY, language);
    return localStorage.getItem(LANGUAGE_KEY);
  } catch {
    return null; // storage is blocked; the URL still holds the language
  }
}

// Whether a stage on this page took care of it.
function askStage(name, detail) {
  return !dispatchEvent(new CustomEvent(`rl-${name}`, { detail, cancelable: true }));
}

// Streamlit clears the URL's query between pages.
function keepInAddress(modes) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(modes)) value ? url.searchParams.set(name, value) : url.searchParams.delete(name);
  if (url.href !== location.href) history.replaceState(history.state, "", url);
}

function onKey(event) {
  const { data, ask } = document.querySelector(".rl-toolbar")?.state ?? {};
  const by = { PageDown: 1, PageUp: -1 }[event.key];
  const menu = document.querySelector(".rl-toolbar details[open]");
  if (event.key === "Escape" && menu) return menu.removeAttribute("open");
  if (!data?.modes.present || document.querySelector('[role="dialog"]')) return;
  if (event.key === "Escape") ask({ present: "" });
  if (!by) return;
  event.preventDefault(); // or a slider that has the focus would jump
  if (!askStage("step", by)) document.querySelector(by > 0 ? ".st-key-next a" : ".st-key-previous a")?.click();
}
addEventListener("keydown", onKey, { capture: true });
addEventListener("click", ({ target }) => target.closest(".rl-toolbar summary") || document.querySelector(".rl-toolbar details")?.removeAttribute("open"));

export default function ({ data, parentElement, setTriggerValue }) {
  const bar = parentElement.querySelector(".rl-toolbar"), { modes, text, language, other } = data;
  const ask = (change) => setTriggerValue("ask", change);
  const first = !bar.state;
  bar.state = { data, ask };
  const actions = {
    present: () => ask({ present: modes.present ? "" : "1" }),
    share: () => ask({ share: location.href }),
    language: () => ask({ lang: remembered(other) ?? other }),
    ...Object.fromEntries(["html", "png", "csv"].map((kind) => [kind, () => askStage("take", kind)])),
  };
  for (const node of bar.querySelectorAll("[data-name]")) {
    node.lastElementChild.textContent = node.ariaLabel = text[node.dataset.name];
    node.onclick = actions[node.dataset.name] ?? null;
  }
  bar.querySelector('[data-name="present"]').ariaPressed = Boolean(modes.present);
  bar.querySelector('[data-name="language"]').lang = other;
  document.documentElement.lang = { zh: "zh-Hans" }[language] ?? language;
  document.documentElement.classList.toggle("rl-presenting", Boolean(modes.present));
  keepInAddress(modes);
  if (first && !modes.lang && remembered() === other) ask({ lang: other });
}
