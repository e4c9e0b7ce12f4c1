// The stage: it looks frames up and draws them. Every number in them comes from Python.
import { readAddress, sliderPosition, writeAddress } from "./address.js";
import { arrive, stepScene } from "./clicker.js";
import { controlNodes, scenesView } from "./controls.js";
import { html, setText } from "./dom.js";
import { Frames } from "./frames.js";
import { numbersView } from "./numbers.js";
import { Plot } from "./plot.js";
import { veilView, verdictView } from "./predict.js";
import { sliderView } from "./sliders.js";
import { takeAway } from "./takeaway.js";

const SETTLE_MS = 250; // arrow keys "release" a slider on every press

class Stage {
  constructor(parent) {
    this.root = parent.appendChild(html("div", { class: "rl-stage" }));
    this.views = [];
    this.names = new Set(["predict"]);
    this.listeners = new AbortController();
    const { signal } = this.listeners;
    // Whatever moves the stage down the page also changes the page's size.
    this.observer = new ResizeObserver(() => requestAnimationFrame(() => this.fillScreen()));
    this.observer.observe(parent.closest('[data-testid="stMainBlockContainer"]') ?? document.body);
    addEventListener("pointerdown", ({ target }) => target.closest(".rl-more") || this.root.querySelector(".rl-more")?.removeAttribute("open"), { signal });
    // The toolbar asks; the page's first stage answers.
    const answer = (act) => (event) => this.root === document.querySelector('[data-testid="stage"]') && act(event.detail) && event.preventDefault();
    addEventListener("rl-step", answer((by) => this.payload.lab && stepScene(this, by)), { signal });
    addEventListener("rl-take", answer((kind) => takeAway(this, kind)), { signal });
  }

  load(source) {
    if (source === this.source) return;
    const first = !this.source;
    this.source = source;
    this.payload = JSON.parse(source);
    const { lab, sliders } = this.payload;
    this.query ??= lab ? readAddress() : {};
    // Outside the URL, a slider's place means nothing once its values or its default have changed.
    const grids = JSON.stringify(sliders.map((slider) => [slider.values, slider.default]));
    if (!lab && !first && grids !== this.grids) this.query = {};
    this.grids = grids;
    for (const { name } of [...sliders, ...(lab?.controls ?? [])]) this.names.add(name);
    for (const scene of lab?.scenes ?? []) for (const name in scene.query) this.names.add(name);
    this.frames = new Frames(this.payload);
    this.placeSliders();
    this.build();
    // After Back, Streamlit may have run the page with an older URL than the one shown.
    if (first && lab && !this.hasFramesFor(this.query)) this.report();
    if (first && lab) arrive(this);
  }

  build() {
    const { lab, sliders, panels, numbers, caption, heights, text } = this.payload;
    const focused = this.root.contains(document.activeElement) && document.activeElement.dataset.focus;
    const open = this.root.querySelector(".rl-more")?.open;
    this.stopViews();
    const handles = sliders.map((slider) => sliderView(slider, this));
    const plots = panels.map((panel) => new Plot(panel, this));
    const scenes = lab && scenesView(this);
    const tables = numbers.length > 0 && numbersView(numbers, this.frames, text.numbers);
    const sentence = html("p", { class: "rl-caption", "data-testid": "stage-caption" });
    const rows = heights.map((height, row) =>
      html("div", { class: "rl-row", style: `--height: ${height}` }, plots.filter(({ panel }) => panel.row === row).map(({ node }) => node)));
    const controls = html("div", { class: "rl-controls" },
      html("div", { class: "rl-sliders" }, handles.map(({ node }) => node)),
      html("div", { class: "rl-settings" }, lab ? controlNodes(this, open) : []));
    const body = html("div", { class: "rl-body" }, html("div", { class: "rl-rows" }, rows), tables?.node);
    this.root.replaceChildren(...[scenes?.node, sliders.length > 0 && controls, body, caption && sentence].filter(Boolean));
    this.root.dataset.testid = sliders.length ? "stage" : "figure";
    this.root.classList.toggle("rl-lab", Boolean(lab));
    this.root.ariaBusy = false;
    this.views = [...handles, ...plots, scenes, tables, { draw: () => setText(sentence, this.frames.words(caption)) }].filter(Boolean);
    this.fillScreen();
    this.draw();
    this.showVeil();
    if (focused) this.root.querySelector(`[data-focus="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
  }

  // Tells the style sheet how much of the first screen lies above the stage.
  fillScreen() {
    let above = this.root.getBoundingClientRect().top;
    for (let node = this.root; node; node = node.parentElement) above += node.scrollTop;
    this.root.style.setProperty("--above", `${Math.round(above)}px`);
  }

  isVeiled() {
    return Boolean(this.payload.lab?.prediction) && this.query.predict === "1";
  }

  showVeil() {
    this.root.querySelector(".rl-veil")?.remove();
    this.root.classList.toggle("rl-veiled", this.isVeiled());
    if (this.isVeiled()) this.root.querySelector(".rl-body").append(veilView(this));
  }

  // `verdict` is null when the reader simply starts to explore.
  reveal(verdict) {
    const hadFocus = this.root.querySelector(".rl-veil")?.contains(document.activeElement);
    delete this.query.predict;
    this.showVeil();
    if (verdict === null) return;
    this.root.querySelector(".rl-body").before(verdictView(this, verdict));
    if (hadFocus) this.root.querySelector(".rl-verdict").focus({ preventScroll: true });
    this.draw();
    this.report();
  }

  showScene(index, veiled = false) {
    this.show({ ...this.payload.lab.scenes[index].query, ...(veiled && { predict: "1" }) });
    this.scene = index;
  }

  placeSliders() {
    for (const slider of this.payload.sliders) this.frames.position[slider.name] = sliderPosition(slider, this.query[slider.name]);
  }

  draw() {
    this.waiting = false;
    for (const view of this.views) view.draw();
  }

  token(name) {
    const slider = this.payload.sliders.find((slider) => slider.name === name);
    return String(Number(slider.values[this.frames.position[name]].toPrecision(6)));
  }

  // During a drag: draw once per animation frame, and tell nobody.
  move(slider, position) {
    clearTimeout(this.settling);
    if (this.isVeiled()) this.reveal(null);
    this.frames.position[slider.name] = position;
    this.query[slider.name] = this.token(slider.name);
    if (!this.waiting) requestAnimationFrame(() => this.draw());
    this.waiting = true;
  }

  settle() {
    clearTimeout(this.settling);
    if (this.payload.lab) this.settling = setTimeout(() => this.report(), SETTLE_MS);
  }

  report() {
    clearTimeout(this.settling);
    if (!this.tellPython) return; // a downloaded page has no server
    writeAddress(this.query, this.names);
    this.tellPython({ ...this.query });
  }

  hasFramesFor(query) {
    return this.payload.lab.controls.every((c) => !c.applies || (query[c.name] ?? c.default) === c.value);
  }

  isShowing(query) {
    const inPlace = (slider) => sliderPosition(slider, query[slider.name]) === this.frames.position[slider.name];
    return this.hasFramesFor(this.withLooks(query)) && this.payload.sliders.every(inPlace);
  }

  // The browser's side of Commit.parse. The query holds the count even while the control is hidden.
  committed(name) {
    const [, value, looks] = /^(\d{1,9}(?:\.\d{1,12})?(?:e[-+]?\d{1,2})?)?_(\d{1,3})$/.exec(this.query[name] ?? "") ?? [];
    return Number(looks) ? { value, looks: Number(looks) } : { looks: 0 };
  }

  // Unless `query` commits, the test is sealed again and the looks so far are kept.
  withLooks(query) {
    const commits = this.payload.lab.controls.filter(({ kind }) => kind === "Commit");
    return { ...Object.fromEntries(commits.map(({ name }) => [name, `_${this.committed(name).looks}`])), ...query };
  }

  // The settings on screen, without any nonsense that the URL held.
  change(changes, fresh = false) {
    const query = { ...this.query };
    for (const { name, value, default: usual, applies } of this.payload.lab.controls) {
      if (this.root.ariaBusy !== "true" && applies) query[name] = value === usual ? undefined : value;
    }
    for (const { name, kind } of this.payload.lab.controls) if (kind === "Commit") delete query[name];
    delete query.predict;
    this.show({ ...query, ...changes }, fresh);
  }

  // `fresh` forgets the looks taken at a sealed test.
  show(query, fresh = false) {
    this.query = fresh ? { ...query } : this.withLooks(query);
    for (const { name, default: usual } of this.payload.lab.controls) {
      if (this.query[name] === usual) delete this.query[name];
    }
    if (fresh) this.scene = null;
    for (const view of this.views) view.stop?.();
    this.root.querySelector(".rl-verdict")?.remove();
    this.showVeil();
    this.root.ariaBusy = !this.hasFramesFor(this.query);
    if (this.hasFramesFor(this.query)) this.placeSliders(); // otherwise they move with the new frames
    this.draw();
    this.report();
  }

  stopViews() {
    for (const view of this.views) {
      view.stop?.();
      view.observer?.disconnect();
    }
  }

  remove() {
    clearTimeout(this.settling);
    this.stopViews();
    this.listeners.abort();
    this.observer.disconnect();
  }
}

// A downloaded page ends with a call to this.
export function showOffline(source, query) {
  Object.assign(new Stage(document.body), { query }).load(source);
}

export default function ({ parentElement, data, setStateValue }) {
  const stage = (parentElement.stage ??= new Stage(parentElement));
  stage.tellPython = (query) => setStateValue("query", query);
  stage.load(new TextDecoder().decode(data));
  // Streamlit also calls this when new data replace a call that has not yet finished.
  return () => setTimeout(() => parentElement.isConnected || stage.remove());
}
