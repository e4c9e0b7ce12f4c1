// The tab remembers its upload's name, so that it can tell a new session that one was lost.
const KEY = "regcore-upload-1";

export default function ({ data, parentElement, setStateValue }) {
  let lost = null;
  try {
    if (!data.chosen) lost = sessionStorage.getItem(KEY);
    else if (data.name) sessionStorage.setItem(KEY, data.name);
    else sessionStorage.removeItem(KEY);
  } catch {
    // Storage is blocked. The bundled table is still named as such.
  }
  parentElement.querySelector(".rl-tab").toggleAttribute("data-checked", !lost);
  if (lost && lost !== data.lost) setStateValue("lost", lost);
}
