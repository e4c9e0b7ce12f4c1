// All that Streamlit runs of ours: it loads the real modules from the server, and hands over.

async function load({ version, files }) {
  // Streamlit's own script knows the app's root, whatever proxy stands between.
  const web = new URL(`../../web/${version}/`, document.querySelector('script[src*="static/js/"]').src);
  const link = (rel, name) => document.head.appendChild(Object.assign(document.createElement("link"), { rel, href: new URL(name, web) }));
  for (const name of files) link("modulepreload", name);
  const styled = new Promise((onload, onerror) => Object.assign(link("stylesheet", "styles.css"), { onload, onerror }));
  try {
    return (await Promise.all([import(new URL("kit/web/streamlit.js", web).href), styled]))[0];
  } catch {
    // A browser remembers a module that failed, so only a reload can try again.
    while (!(await fetch(new URL("styles.css", web), { cache: "reload" }).catch(() => null))?.ok) await new Promise((go) => setTimeout(go, 1000));
    setTimeout(() => location.reload(), 1000);
    return new Promise(() => {});
  }
}

export default function ({ data, parentElement }) {
  (window.regcoreLoading ??= load(data)).then((app) => app.show(parentElement, data));
}
