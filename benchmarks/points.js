// Drags the held point up and down for two seconds. Gives how often a second the curves changed.
async ([x, y]) => {
  const stage = document.querySelector('[data-testid="stage"]');
  const curves = () => [...stage.querySelectorAll(".rl-plot:has(.rl-points) > svg > svg > path")].map((path) => path.getAttribute("d")).join();
  const FRAMES = 120, start = performance.now();
  let updates = 0, before = curves();
  for (let frame = 1; frame <= FRAMES; frame++) {
    await new Promise(requestAnimationFrame);
    updates += before !== (before = curves());
    const clientY = y + 2 * Math.abs((frame % 60) - 30);
    stage.dispatchEvent(new PointerEvent("pointermove", { pointerId: 1, clientX: x, clientY }));
  }
  return (1000 * updates) / (performance.now() - start);
}
