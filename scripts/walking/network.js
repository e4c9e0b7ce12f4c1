// Stands between a tab and the route `ask`, so that a walk decides when and how replies arrive.
// Playwright's own interception would turn off the browser's cache.
{
  const real = fetch, held = [];
  const FAILURES = {
    dropped: () => Promise.reject(new TypeError("Failed to fetch")),
    gateway: () => new Response("Bad gateway", { status: 502 }),
    cut: () => new Response('{"sliders": ['),
  };
  window.network = {
    holding: false,
    failures: [],
    open: 0,
    // `order` is a list of random numbers.
    async release(order) {
      this.holding = false;
      for (let i = 0; held.length; i++) {
        held.splice(Math.floor(order[i % order.length] * held.length), 1)[0]();
        await new Promise((next) => setTimeout(next, 15));
      }
    },
  };
  window.fetch = async (url, options) => {
    if (!(url instanceof URL && url.pathname.endsWith("/ask"))) return real(url, options);
    const wanted = Number(options.priority !== "low");
    network.open += wanted;
    try {
      const response = await real(url, options), body = await response.arrayBuffer();
      if (network.holding) await new Promise((arrive) => held.push(arrive));
      options.signal?.throwIfAborted();
      return await (FAILURES[network.failures.shift()]?.() ?? new Response(body, { status: response.status }));
    } finally {
      network.open -= wanted;
    }
  };
}
