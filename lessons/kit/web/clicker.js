// Page Down and Page Up in presenter mode: through the scenes, with the prediction before its own.

let arrivingBackwards = false; // outlives a page, so that Page Up lands on the last scene

// Returns false at either end, where the toolbar moves on to another page.
export function stepScene(stage, by) {
  const { scenes, prediction } = stage.payload.lab;
  if (stage.isVeiled() && by > 0) {
    stage.reveal("");
    return true;
  }
  const showing = scenes.findIndex(({ query }) => stage.isShowing(query));
  const here = stage.scene ?? (showing >= 0 || by < 0 ? Math.max(showing, 0) : -1), next = here + by;
  arrivingBackwards = next < 0;
  if (next < 0 || next >= scenes.length) return false;
  stage.showScene(next, by > 0 && next === prediction?.scene);
  return true;
}

export function arrive(stage) {
  if (arrivingBackwards) stage.showScene(stage.payload.lab.scenes.length - 1);
  arrivingBackwards = false;
}
