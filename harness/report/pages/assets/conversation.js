// The verdict, the list and the keys. Only the rows in view exist as elements.

const ROW_HEIGHT = 28;
const TALLEST_LIST = 8e6; // browsers refuse elements much taller, so longer lists are scaled
const LONGEST_SHOWN = 300;
const LABELS = {
  test: "test", answer: "answer", stderr: "stderr", note: "note", unflushed: "never flushed",
  eof: "closed its output", pass: "next pass: the solution starts again",
};

const game = readGame(byId("data").textContent);
byId("data").remove();
const { rows } = game;
const noteSeries = findNoteSeries(rows);
const plot = new ThinkPlot(byId("plot"), rows);
const scroller = byId("scroller");
const blame = findBlame();
const view = { chosen: 0, top: 0, scrolledTo: 0, pattern: null, matches: [] };

// The row that the verdict is about, and what to say beside it.
function findBlame() {
  const said = (row) => row.kind === "output" && row.side === "solution";
  const reason = game.about("reason");
  if (game.about("wrong_line")) {
    let left = Number(game.about("wrong_line"));
    const index = rows.findIndex((row) => said(row) && --left === 0);
    return { index, label: reason === "diverged" ? "differs" : "rejected" };
  }
  if (reason === "unflushed") {
    return { index: rows.findIndex((row) => row.kind === "unflushed"), label: LABELS.unflushed };
  }
  if (["rejected", "presentation", "diverged"].includes(reason) && !game.about("static")) {
    return { index: rows.findLastIndex(said), label: "last line sent" };
  }
  return { index: -1 };
}

function showVerdict() {
  const verdict = game.about("verdict");
  byId("verdict").textContent = verdict || "log";
  byId("verdict").className = verdict === "AC" ? "good" : verdict ? "bad" : "other";
  byId("words").textContent = game.about("words") || "no verdict was recorded";
  for (const key of ["message", "detail", "help", "warning"]) {
    byId(key).textContent = game.about(key);
  }
  const facts = game.facts.map((fact) => /^(\S*) (.*)$/s.exec(fact).slice(1));
  byId("facts").append(...facts.map(([name, value]) =>
    element("div", "", element("dt", "", name), element("dd", "", value))));
  const named = facts.filter(([name]) => name === "solution" || name === "test");
  document.title = [verdict, ...named.map(([, value]) => value.split("/").pop()), "spar"]
    .filter(Boolean).join(" · ");
}

function withMatchesMarked(text) {
  if (!view.pattern) return [text];
  const parts = text.split(view.pattern, 2000);
  const rest = text.slice(parts.join("").length);
  return [...parts.map((part, i) => (i % 2 ? element("mark", "", part) : part)), rest];
}

function rowElement(index) {
  const row = rows[index];
  const blamed = index === blame.index;
  const said = row.kind === "output" || row.kind === "unflushed";
  const words = row.kind === "ended" ? row.text : LABELS[row.kind];
  const parts = [];
  if (said || (row.text !== "" && row.kind !== "ended")) {
    parts.push(element("span", "text", ...withMatchesMarked(row.text.slice(0, LONGEST_SHOWN))));
  }
  if (blamed || words) {
    const label = element("span", "label", blamed ? blame.label : words);
    if (said && row.side === "judge") parts.push(label);
    else parts.unshift(label);
  }
  const made = element("div", `row from-${row.side}`,
    element("span", "turn", row.turn !== (rows[index - 1]?.turn ?? 0) ? `${row.turn}` : ""),
    element("span", "think", row.think >= 0 ? timeText(row.think) : ""),
    element("span", "sides", ...parts));
  made.classList.toggle("said", said);
  made.classList.toggle("new-pass", row.kind === "pass");
  made.classList.toggle("blamed", blamed);
  made.classList.toggle("chosen", index === view.chosen);
  made.dataset.index = index;
  return made;
}

// view.top is in the unscaled list's pixels; this many of them pass per pixel scrolled.
function listScale() {
  const beyond = (height) => Math.max(1, height - scroller.clientHeight);
  return beyond(rows.length * ROW_HEIGHT) / beyond(byId("spacer").offsetHeight);
}

function drawRows() {
  const first = Math.floor(view.top / ROW_HEIGHT);
  const count = Math.min(rows.length - first, Math.ceil(scroller.clientHeight / ROW_HEIGHT) + 1);
  byId("rows").style.top = `${scroller.scrollTop - (view.top % ROW_HEIGHT)}px`;
  byId("rows").replaceChildren(...Array.from({ length: count }, (_, i) => rowElement(first + i)));
}

function scrollToChosen() {
  const room = scroller.clientHeight;
  const margin = Math.min(3 * ROW_HEIGHT, room / 3);
  const y = view.chosen * ROW_HEIGHT;
  const top = Math.min(y - margin, Math.max(view.top, y + ROW_HEIGHT + margin - room));
  view.top = Math.max(0, Math.min(top, rows.length * ROW_HEIGHT - room));
  scroller.scrollTop = view.top / listScale();
  view.scrolledTo = scroller.scrollTop;
}

function choose(index) {
  if (rows.length === 0) return;
  view.chosen = Math.max(0, Math.min(rows.length - 1, index));
  const row = rows[view.chosen];
  scrollToChosen();
  drawRows();
  byId("position").textContent = `${withCommas(view.chosen + 1)} of ${withCommas(rows.length)}`;
  byId("line-title").textContent =
    [`Turn ${withCommas(row.turn)}`, row.side, LABELS[row.kind]].filter(Boolean).join(" · ");
  byId("line").replaceChildren(...withMatchesMarked(row.text));
  byId("notes").replaceChildren(...drawNotes(rows, noteSeries, view.chosen));
  if (plot.slowest >= 0) plot.draw(row.turn);
  showFound();
}

// To the end of a turn, where the notes show what it led to.
function stepTurn(by) {
  const endOf = (turn) => countWhile(rows, (row) => row.turn <= turn) - 1;
  const turn = rows[view.chosen]?.turn;
  choose(by > 0 && view.chosen < endOf(turn) ? endOf(turn) : endOf(turn + by));
}

function showFound() {
  const { matches } = view;
  const at = countWhile(matches, (index) => index < view.chosen);
  const place = matches[at] === view.chosen ? `${withCommas(at + 1)} of ` : "";
  const count = `${withCommas(matches.length)} ${matches.length === 1 ? "match" : "matches"}`;
  byId("found").textContent = view.pattern ? place + count : "";
}

// To the nearest match that is `by` or more rows away, wrapping around.
function stepMatch(by) {
  const { matches } = view;
  if (matches.length === 0) return choose(view.chosen);
  const at = countWhile(matches, (index) => index < view.chosen + Math.max(by, 0));
  return choose(matches.at(by < 0 ? at - 1 : at % matches.length));
}

function search(text) {
  const literal = text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
  view.pattern = text ? new RegExp(`(${literal})`, "i") : null;
  view.matches = [];
  if (text) rows.forEach((row, index) => view.pattern.test(row.text) && view.matches.push(index));
  stepMatch(0);
}

function setTheme(dark) {
  document.documentElement.dataset.theme = dark ? "dark" : "light";
  choose(view.chosen);
}

const switchTheme = () => setTheme(document.documentElement.dataset.theme !== "dark");
const pageOfRows = () => Math.floor(scroller.clientHeight / ROW_HEIGHT) - 1;
const KEYS = {
  ArrowDown: () => choose(view.chosen + 1),
  ArrowUp: () => choose(view.chosen - 1),
  j: () => choose(view.chosen + 1),
  k: () => choose(view.chosen - 1),
  ArrowRight: () => stepTurn(1),
  ArrowLeft: () => stepTurn(-1),
  PageDown: () => choose(view.chosen + pageOfRows()),
  PageUp: () => choose(view.chosen - pageOfRows()),
  Home: () => choose(0),
  End: () => choose(rows.length - 1),
  "/": () => { byId("search").focus(); byId("search").select(); },
  n: () => stepMatch(1),
  N: () => stepMatch(-1),
  t: switchTheme,
};
const SEARCH_KEYS = {
  Enter: (event) => stepMatch(event.shiftKey ? -1 : 1),
  Escape: () => scroller.focus(),
  ArrowDown: KEYS.ArrowDown,
  ArrowUp: KEYS.ArrowUp,
};

function listen() {
  document.addEventListener("keydown", (event) => {
    const action = (event.target === byId("search") ? SEARCH_KEYS : KEYS)[event.key];
    if (!action || event.ctrlKey || event.metaKey || event.altKey) return;
    event.preventDefault();
    action(event);
  });
  scroller.addEventListener("scroll", () => {
    if (scroller.scrollTop === view.scrolledTo) return;
    view.scrolledTo = scroller.scrollTop;
    view.top = Math.max(0, scroller.scrollTop * listScale());
    drawRows();
  });
  byId("rows").addEventListener("click", (event) => {
    const row = event.target.closest(".row");
    if (row && getSelection().isCollapsed) choose(Number(row.dataset.index));
  });
  byId("plot").addEventListener("click", (event) => {
    if (plot.rowAt(event.offsetX) >= 0) choose(plot.rowAt(event.offsetX));
  });
  byId("search").addEventListener("input", (event) => search(event.target.value));
  byId("back").addEventListener("click", KEYS.ArrowUp);
  byId("forward").addEventListener("click", KEYS.ArrowDown);
  byId("theme").addEventListener("click", switchTheme);
  new ResizeObserver(() => choose(view.chosen)).observe(scroller);
}

function start() {
  showVerdict();
  byId("spacer").style.height = `${Math.min(rows.length * ROW_HEIGHT, TALLEST_LIST)}px`;
  byId("notes-card").hidden = noteSeries.length === 0;
  byId("times-card").hidden = plot.slowest < 0;
  byId("line").parentElement.hidden = rows.length === 0;
  byId("conversation").classList.toggle("untimed", plot.slowest < 0);
  byId("totals").append(...plot.summary());
  // A lost game opens where it was lost; any other, at its first word.
  const lost = !["", "AC"].includes(game.about("verdict"));
  const firstWord = Math.max(0, rows.findIndex((row) => row.kind === "output"));
  view.chosen = blame.index >= 0 ? blame.index : lost ? rows.length - 1 : firstWord;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  prefersDark.addEventListener("change", () => setTheme(prefersDark.matches));
  setTheme(prefersDark.matches);
  listen();
}

start();
