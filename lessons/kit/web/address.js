// The URL holds every setting, so that a link reproduces the screen.
import { nearest } from "./frames.js";

export function readAddress() {
  return Object.fromEntries(new URLSearchParams(location.search));
}

// Only `names` are touched: other parts of the page keep their own keys in the URL.
export function writeAddress(query, names) {
  const url = new URL(location.href);
  for (const name of names) {
    if (query[name] === undefined) url.searchParams.delete(name);
    else url.searchParams.set(name, query[name]);
  }
  history.replaceState(history.state, "", url);
}

// The browser's side of Slider.position.
export function sliderPosition(slider, token) {
  const low = slider.values[0], high = slider.values.at(-1);
  const wanted = token === "min" ? low : token === "max" ? high : token?.trim() ? Number(token) : NaN;
  const sensible = wanted >= low - 1e-5 * Math.abs(low) && wanted <= high + 1e-5 * Math.abs(high);
  return sensible ? nearest(slider.values, wanted) : slider.default;
}
