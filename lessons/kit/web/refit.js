// Keeps a lab up with a setting that changes under the finger, and needs Python for every change.
// One request is under way at a time, and it is always for the latest value: a slow link drops
// frames. While the setting is held, only the present frame is asked for; afterwards, all of them.
import { flushAddress, isCurrent } from "./address.js";
import { ask } from "./ask.js";
import { Frames } from "./frames.js";

export class Refit {
  change = null; // { token, others, held }, from the first move until the lab has all its frames again

  constructor(lab, name) {
    Object.assign(this, { lab, name });
  }

  get others() {
    return this.lab.keyOf({ ...this.lab.query, [this.name]: undefined });
  }

  // A scene, or another control, ends the change.
  get active() {
    const { change, lab } = this;
    if (change && (!isCurrent(lab) || change.others !== this.others || change.token !== lab.query[this.name])) this.change = null;
    return this.change !== null;
  }

  move(token) {
    if (!this.active) this.change = { others: this.others };
    Object.assign(this.change, { token, held: true });
    this.lab.shownKey = null;
    this.lab.write({ [this.name]: token }, true);
    this.catchUp();
  }

  release() {
    if (!this.active) return;
    this.change.held = false;
    flushAddress();
    this.catchUp();
  }

  async catchUp() {
    if (this.asking) return;
    this.asking = true;
    try {
      while (this.active) {
        const { change } = this;
        if (change.drawn !== change.token) await this.drawPresentFrame(change);
        else if (change.held) break;
        else if (change.whole !== change.token) (change.whole = change.token), await this.lab.framesFor(this.lab.query).promise;
        else this.finish();
      }
    } catch {
      if (this.active) this.finish(); // the lab asks for itself, and says what went wrong
    }
    this.asking = false;
  }

  async drawPresentFrame(change) {
    const { lab } = this, { token } = change, { folder, language } = lab.given;
    const sliders = Object.fromEntries(lab.sliders.map(({ name }) => [name, lab.token(name)]));
    const reply = await ask({ kind: "frame", lab: folder, language, query: { ...lab.settings, ...sliders } }, { signal: lab.leaving.signal });
    change.drawn = token;
    if (this.active && this.change === change && lab.isBusy()) lab.preview(new Frames(reply));
  }

  finish() {
    this.change = null;
    this.lab.settle();
  }
}
