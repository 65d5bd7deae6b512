// What both kinds of page use: making elements, and the theme.

const byId = (id) => document.getElementById(id);
const withCommas = (count) => count.toLocaleString("en");

// Strings among the children become text, never markup.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

// The parser knows SVG's namespace, so the page need not hold its address.
const SVG = Object.assign(document.createElement("div"), { innerHTML: "<svg>" }).firstChild.namespaceURI;

function figure(tag, attributes, children = []) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  for (const child of children) made.append(child);
  return made;
}

const figureText = (x, y, text, anchor = "middle") =>
  figure("text", { x, y, "text-anchor": anchor, dy: "0.35em" }, [`${text}`]);

// Storage is refused in a sandboxed frame, as some CI servers show a page.
function storedTheme(theme) {
  try {
    if (theme) localStorage.setItem("spar-theme", theme);
    return localStorage.getItem("spar-theme");
  } catch {
    return null;
  }
}

function setTheme(theme) {
  if (theme !== "light" && theme !== "dark") return;
  document.documentElement.dataset.theme = theme;
  storedTheme(theme);
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  setTheme((document.documentElement.dataset.theme ?? system) === "dark" ? "light" : "dark");
}

// Firefox gives each local file a storage of its own, so links carry the theme too.
function startTheme() {
  const here = new URL(location);
  setTheme(here.searchParams.get("theme") ?? storedTheme());
  if (here.searchParams.has("theme")) {
    here.searchParams.delete("theme");
    history.replaceState(null, "", here);
  }
  document.addEventListener("click", ({ target }) => {
    if (target.id === "theme") switchTheme();
    const link = target.closest("a");
    const { theme } = document.documentElement.dataset;
    if (link && theme) link.search = `theme=${theme}`;
  });
}

startTheme();
