// What runs in a downloaded page: the real stage, answered from the replies that it carries.
import { readAddress, writeAddress } from "../address.js";
import { Refused, useCarrier } from "../ask.js";
import { html, setText } from "../dom.js";
import { Lab } from "../lab.js";
import { inOneLine, statedControls } from "./stated.js";

// A control would need another solve, so each gives way to a statement of its setting.
customElements.define("rl-offline-lab", class extends Lab {
  stated = html("p", { class: "rl-stated" });

  build() {
    for (const control of this.controls) control.module = { view: () => ({ node: html("span") }) };
    super.build();
    this.controlsView.node.remove();
    this.controlBar.before(this.stated);
  }

  render() {
    super.render();
    setText(this.stated, inOneLine(statedControls(this)));
  }
});

const { given, query, replies } = JSON.parse(document.querySelector("#stage").textContent);
useCarrier(async (request) => replies[JSON.stringify(JSON.parse(request).query)] ?? Promise.reject(new Refused()));
if (replies && !Object.keys(readAddress()).length) writeAddress(query);
const stage = replies ? html("rl-offline-lab", { class: "rl-stage rl-lab" }) : html("rl-figure", { class: "rl-stage" });
document.body.append(Object.assign(stage, { given, own: query }));
