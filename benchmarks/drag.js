// Sweeps the stage's sliders for a second. Gives [updates a second, median ms, 95th percentile ms].
async () => {
  const stage = document.querySelector('[data-testid="stage"]');
  const sliders = [...stage.querySelectorAll('input[type="range"]')];
  const changes = new MutationObserver(() => (changed = true));
  changes.observe(stage, { subtree: true, attributes: true, childList: true });
  const afterPaint = () =>
    new Promise((resolve) =>
      requestAnimationFrame(() => {
        const channel = new MessageChannel();
        channel.port1.onmessage = resolve;
        channel.port2.postMessage(0);
      }),
    );
  const delays = [];
  let changed = false, updates = 0;
  await afterPaint();
  const start = performance.now();
  for (let frame = 0; frame < 60; frame++) {
    let moved;
    changed = false;
    // Chromium delivers a real pointer's input at the start of a frame, just as here.
    requestAnimationFrame(() => {
      moved = performance.now();
      const slider = sliders[frame % sliders.length];
      slider.value = (slider.valueAsNumber + Math.ceil(slider.max / 40)) % (Number(slider.max) + 1);
      slider.dispatchEvent(new Event("input", { bubbles: true }));
    });
    await afterPaint();
    delays.push(performance.now() - moved);
    updates += changed;
  }
  changes.disconnect();
  delays.sort((a, b) => a - b);
  return [(1000 * updates) / (performance.now() - start), delays[30], delays[56]];
}
