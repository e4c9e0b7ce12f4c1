// A figure with scenes and controls. It keeps no setting: it draws what the URL says.
import { followAddress, isCurrent, readAddress, writeAddress } from "./address.js";
import { askShared } from "./ask.js";
import { controlsView } from "./controls.js";
import { html, setText } from "./dom.js";
import { Figure } from "./figure.js";
import { Frames } from "./frames.js";
import { loadScript } from "./mount.js";
import { predictionView } from "./predict.js";
import { Scenes } from "./scenes.js";
import { changedSettings, settingsOf } from "./settings.js";
import { Story, stepIndex } from "./story.js";

const PREDICTION = { predict: undefined, predicted: undefined };

export class Lab extends Figure {
  start() {
    this.dataset.testid = "stage";
    this.setAttribute("aria-busy", true);
    this.controls = this.given.controls;
    this.shownKey = null;
    this.waiting = [];
    this.fillScreen();
    this.placeNewcomer();
    this.framesFor(this.query);
    const scripts = this.controls.filter(({ script }) => script).map(async (control) => (control.module = await loadScript(control.script)));
    if (scripts.length) Promise.all(scripts).then(() => this.isConnected && this.build());
    else this.build();
  }

  build() {
    this.scenes = new Scenes(this);
    this.controlsView = controlsView(this);
    this.showPrediction = this.given.prediction && predictionView(this);
    this.story = this.given.story.length ? new Story(this) : null;
    this.prepend(...[this.story?.node, this.scenes.node].filter(Boolean));
    this.controlBar.append(this.controlsView.node);
    followAddress(this, () => this.render(), this.leaving.signal);
    // Prose links to a scene as #scene-NAME. On the window, since a link's click goes no further.
    addEventListener("click", (event) => this.scenes.follow(event), { capture: true, signal: this.leaving.signal });
    this.whenDrawn(() => this.fetchScenes());
    this.render();
  }

  get query() {
    const own = isCurrent(this) ? (this.lastQuery = readAddress()) : this.lastQuery ?? {};
    return { ...this.given.story[stepIndex(this.given.story, own)]?.query, ...own };
  }

  get stepAt() {
    return stepIndex(this.given.story, this.query);
  }

  get step() {
    return this.given.story[this.stepAt];
  }

  isBare(query) {
    return [...this.given.names, "story", "predict", "predicted"].every((name) => query[name] === undefined);
  }

  // A link with no settings opens the story; for a lecturer, it opens the first scene.
  placeNewcomer() {
    if (this.given.story.length && this.isBare(this.query)) this.write({ story: this.query.present === "1" ? "0" : "1" });
  }

  tell(index) {
    this.stopPlaying();
    this.replace(this.amended({ ...this.given.story[index].query, story: String(index + 1) }));
  }

  explore() {
    this.replace({ ...this.query, story: undefined });
    this.scenes.node.querySelector("button").focus({ preventScroll: true });
  }

  shownOf(payload) {
    const { step } = this, named = ({ label }) => step.rows.includes(this.frames.words(label));
    if (!step) return payload;
    const kept = (mark) => ![mark.name, mark.label, mark.text].some((words) => step.without.includes(words));
    const tables = payload.numbers.map((table) => ({ ...table, rows: table.rows.filter(named) }));
    return {
      ...payload,
      sliders: payload.sliders.filter(({ name }) => step.controls.includes(name)),
      panels: step.panels.flatMap((i) => (payload.panels[i] ? { ...payload.panels[i], marks: payload.panels[i].marks.filter(kept), row: 0, weight: 1 } : [])),
      heights: [1],
      numbers: tables.filter(({ rows }) => rows.length),
    };
  }

  stopPlaying() {
    for (const handle of this.handles.values()) handle.stop();
  }

  get settings() {
    return settingsOf(this.controls, this.query);
  }

  // Moving a slider lifts a prediction's veil.
  write(changes, later = false) {
    if (!isCurrent(this)) return;
    if (later && this.query.story === "0") changes = { story: undefined, ...changes }; // a setting says as much
    const lifts = later && this.isVeiled();
    writeAddress(lifts ? { ...changes, ...PREDICTION } : changes, later && !lifts);
  }

  keyOf(query) {
    return JSON.stringify(changedSettings(this.controls, query));
  }

  framesFor(query, ahead = false) {
    const { folder: lab, language } = this.given;
    return askShared({ kind: "stage", lab, language, query: changedSettings(this.controls, query) }, { prepare: (reply) => new Frames(reply), ahead });
  }

  // One at a time, so that they leave the server and the link free for what is clicked.
  async fetchScenes() {
    const { story, scenes } = this.given;
    for (const { query } of this.step ? [...story, ...scenes] : [...scenes, ...story]) if (this.isConnected) await this.framesFor(query, true).promise.catch(() => {});
    this.dataset.fetched = true;
  }

  isBusy() {
    return this.shownKey !== this.keyOf(this.query);
  }

  isVeiled() {
    return Boolean(this.given.prediction) && !this.step && this.query.predict === "1";
  }

  whenDrawn(act) {
    if (this.isBusy()) this.waiting.push(act);
    else act();
  }

  render() {
    this.placeNewcomer();
    const { query, step } = this, key = this.keyOf(query);
    this.classList.toggle("rl-telling", Boolean(step));
    this.caption.hidden = Boolean(step && !step.caption);
    this.story?.draw();
    this.controlsView.show(this.settings, step?.controls);
    this.showPrediction?.();
    this.querySelector(".rl-failed")?.remove();
    if (key !== this.shownKey || step !== this.shownStep) {
      const { value, promise } = this.framesFor(query), stillWanted = () => isCurrent(this) && this.isBusy() && key === this.keyOf(this.query);
      if (value) (this.shownKey = key), (this.shownStep = step), this.load(value);
      else promise.then(() => stillWanted() && this.render(), () => stillWanted() && this.fail());
    }
    this.setAttribute("aria-busy", this.isBusy());
    if (this.isBusy()) return this.scenes.draw();
    this.placeSliders();
    this.draw();
    this.bringIntoRange();
    for (const act of this.waiting.splice(0)) act();
  }

  draw() {
    super.draw();
    this.scenes?.draw();
  }

  // A value that the new settings cannot reach has moved to the nearest, so the link says so too.
  bringIntoRange() {
    const { query } = this, slack = (value) => 1e-5 * Math.abs(value);
    for (const { name, values } of this.sliders) {
      const wanted = Number(query[name] || NaN), low = values[0], high = values.at(-1);
      if (wanted < low - slack(low) || wanted > high + slack(high)) this.write({ [name]: this.token(name) });
    }
  }

  fail() {
    this.setAttribute("aria-busy", false);
    if (!this.querySelector(".rl-failed")) this.body.append(html("p", { class: "rl-veil rl-failed", role: "alert" }, this.given.text.failed));
    setText(this.caption, "");
    this.shownKey = null;
  }

  // A lesson's own control may carry something over from one setting to the next.
  amended(query) {
    return this.controls.reduce((after, control) => control.module?.amend?.(control, this, this.query, after) ?? after, query);
  }

  change(changes) {
    this.replace(this.amended({ ...this.query, ...PREDICTION, ...changes }));
  }

  open(query) {
    this.stopPlaying();
    this.replace(this.amended(query));
  }

  reset() {
    this.stopPlaying();
    this.scenes.last = undefined;
    this.replace({});
  }

  reveal(choice) {
    this.write({ predict: undefined, predicted: choice });
  }

  // Other parts of the page keep their own keys in the URL.
  replace(query) {
    const changes = { ...Object.fromEntries(this.given.names.map((name) => [name, undefined])), ...PREDICTION, story: undefined, ...query };
    const usual = { ...Object.fromEntries(this.controls.map((control) => [control.name, control.default])), ...this.given.story[stepIndex(this.given.story, query)]?.query };
    for (const name in usual) if (changes[name] === usual[name]) changes[name] = undefined;
    if (changes.story === "0") changes.story = undefined;
    if (this.given.story.length && this.isBare(changes)) changes.story = "0";
    this.write(changes);
  }

  // Tells the style sheet how much of the first screen lies above the stage.
  fillScreen() {
    const measure = () => {
      let above = this.getBoundingClientRect().top;
      for (let node = this; node; node = node.parentElement) above += node.scrollTop;
      this.style.setProperty("--above", `${Math.round(above)}px`);
    };
    // Whatever moves the stage down the page also changes the page's size.
    const observer = new ResizeObserver(() => requestAnimationFrame(measure));
    observer.observe(this.closest('[data-testid="stMainBlockContainer"]') ?? document.body);
    this.leaving.signal.addEventListener("abort", () => observer.disconnect());
    followAddress(this, measure, this.leaving.signal);
    measure();
  }
}

customElements.define("rl-lab", Lab);
