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

const PREDICTION = { predict: undefined, predicted: undefined };

export class Lab extends Figure {
  start() {
    this.dataset.testid = "stage";
    this.setAttribute("aria-busy", true);
    this.controls = this.given.controls;
    this.shownKey = null;
    this.waiting = [];
    this.fillScreen();
    this.framesFor(this.query);
    const scripts = this.controls.filter(({ script }) => script).map(async (control) => (control.module = await loadScript(control.script)));
    if (scripts.length) Promise.all(scripts).then(() => this.isConnected && this.build());
    else this.build();
  }

  build() {
    this.scenes = new Scenes(this);
    this.controlsView = controlsView(this);
    this.showPrediction = this.given.prediction && predictionView(this);
    this.prepend(this.scenes.node);
    this.controlBar.append(this.controlsView.node);
    followAddress(this, () => this.render(), this.leaving.signal);
    this.whenDrawn(() => this.fetchScenes());
    this.render();
  }

  get query() {
    return isCurrent(this) ? (this.lastQuery = readAddress()) : this.lastQuery ?? {};
  }

  get settings() {
    return settingsOf(this.controls, this.query);
  }

  // Moving a slider lifts a prediction's veil.
  write(changes, later = false) {
    if (!isCurrent(this)) return;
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
    for (const { query } of this.given.scenes) if (this.isConnected) await this.framesFor(query, true).promise.catch(() => {});
    this.dataset.fetched = true;
  }

  isBusy() {
    return this.shownKey !== this.keyOf(this.query);
  }

  isVeiled() {
    return Boolean(this.given.prediction) && this.query.predict === "1";
  }

  whenDrawn(act) {
    if (this.isBusy()) this.waiting.push(act);
    else act();
  }

  render() {
    const { query } = this, key = this.keyOf(query);
    this.controlsView.show(this.settings);
    this.showPrediction?.();
    this.querySelector(".rl-failed")?.remove();
    if (key !== this.shownKey) {
      const { value, promise } = this.framesFor(query), stillWanted = () => isCurrent(this) && this.isBusy() && key === this.keyOf(this.query);
      if (value) (this.shownKey = key), this.load(value);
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
    for (const handle of this.handles.values()) handle.stop();
    this.replace(this.amended(query));
  }

  reset() {
    for (const handle of this.handles.values()) handle.stop();
    this.scenes.last = undefined;
    this.replace({});
  }

  reveal(choice) {
    this.write({ predict: undefined, predicted: choice });
  }

  // Other parts of the page keep their own keys in the URL.
  replace(query) {
    const changes = { ...Object.fromEntries(this.given.names.map((name) => [name, undefined])), ...PREDICTION, ...query };
    for (const { name, default: usual } of this.controls) if (changes[name] === usual) changes[name] = undefined;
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
