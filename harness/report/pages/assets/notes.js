// Draws the judge's notes: a shape as that shape, and other numbers as bars. Notes with the same
// words are one picture, which changes as the game goes on: "piles 5 2 6", or "lo=1 hi=100".

const MOST_SERIES = 50;
const MOST_PICTURES = 4;
const MOST_GAUGES = 8;
const MOST_COLUMNS = 300;
const NUMBER = /^[-+]?(\d+(\.\d*)?|\.\d+)(e[-+]?\d+)?$/i;

function parseNote(text) {
  const words = [];
  const numbers = [];
  let name = "";
  for (const token of text.replace(SHAPE_TAG, "").split(/[\s=:,;()[\]{}]+/)) {
    if (NUMBER.test(token) && Number.isFinite(Number(token))) {
      numbers.push({ name, text: token, value: Number(token) });
      name = "";
    } else if (token !== "") {
      words.push(token);
      name = token;
    }
  }
  return { title: words.join(" "), numbers };
}

// For each title, the rows that have it, how many lines were said before each, and the range of
// their first numbers.
function findNoteSeries(rows) {
  const series = new Map();
  let said = 0;
  rows.forEach((row, index) => {
    if (row.kind === "output") ++said;
    if (row.kind !== "note") return;
    const shape = parseShape(row.text);
    const { title, numbers } = shape ? { title: shape.series } : parseNote(row.text);
    if (numbers?.length === 0) return;
    if (!series.has(title) && series.size < MOST_SERIES) {
      series.set(title, { rows: [], said: [], shaped: Boolean(shape), low: 0, high: 0 });
    }
    const one = series.get(title);
    if (!one) return;
    one.rows.push(index);
    one.said.push(said);
    if (shape) return;
    one.low = Math.min(one.low, numbers[0].value);
    one.high = Math.max(one.high, numbers[0].value);
  });
  return [...series.values()];
}

function changeText(number, before) {
  if (!before || before.text === number.text) return "";
  const whole = [number, before].every(({ text }) => /^-?\d+$/.test(text));
  const change = whole
    ? BigInt(number.text) - BigInt(before.text)
    : Number((number.value - before.value).toPrecision(6));
  return `${change > 0 ? "+" : ""}${change}`;
}

// Where a bar starts and how long it is, as percentages of low..high, which includes zero.
function barSpan(value, low, high) {
  const scale = 100 / (high - low || 1);
  return [`${(Math.min(value, 0) - low) * scale}%`, `${Math.abs(value) * scale}%`];
}

function drawGauges(numbers, before, low, high) {
  const named = numbers.length > 1 && numbers.every((number) => number.name !== "");
  return element("div", "gauge", ...numbers.flatMap((number, i) => {
    const change = changeText(number, before[i]);
    const bar = element("div", change ? "bar changed" : "bar");
    [bar.style.left, bar.style.width] = barSpan(number.value, low, high);
    return [
      element("span", "name", named ? number.name : numbers.length > 1 ? `${i + 1}` : ""),
      element("div", "track", bar),
      element("span", "value", number.text, element("small", "", change)),
    ];
  }));
}

function drawColumns(numbers, before, low, high) {
  const width = 100 / numbers.length;
  return element("div", "columns", ...numbers.map((number, i) => {
    const bar = element("div", changeText(number, before[i]) ? "bar changed" : "bar");
    [bar.style.bottom, bar.style.height] = barSpan(number.value, low, high);
    bar.style.left = `${i * width}%`;
    bar.style.width = `${width * 0.85}%`;
    bar.title = `${i + 1}: ${number.text}`;
    return bar;
  }));
}

function drawBars(series, text, textBefore) {
  const note = parseNote(text);
  const before = parseNote(textBefore).numbers;
  const numbers = note.numbers.slice(0, MOST_COLUMNS);
  // One number alone has nothing to be measured against but its own history.
  const values = numbers.length === 1 ? [series.low, series.high] : [];
  values.push(0, ...numbers.map((number) => number.value));
  const draw = numbers.length <= MOST_GAUGES ? drawGauges : drawColumns;
  const picture = element("div", "picture", element("h4", "", note.title.slice(0, 100)),
    draw(numbers, before, Math.min(...values), Math.max(...values)));
  if (note.numbers.length > numbers.length) {
    picture.append(element("p", "aside-text",
      `the first ${numbers.length} of ${withCommas(note.numbers.length)} numbers`));
  }
  return picture;
}

// Shapes that are noted together, as the trees of a game's rounds are, do not replace each other.
function drawShapesOfOneMoment(rows, series, seen, stage) {
  const shapeAt = (at) => parseShape(rows[series.rows[at]]?.text ?? "");
  const first = countWhile(series.said, (said) => said < series.said[seen - 1]);
  if (first === seen - 1) {
    const alone = series.said[first - 2] !== series.said[first - 1];
    return [drawShape(shapeAt(first), alone ? shapeAt(first - 1) : null, stage)];
  }
  return Array.from({ length: seen - first }, (_, i) => i).slice(-MOST_PICTURES).map((i) => {
    const shape = shapeAt(first + i);
    return drawShape({ ...shape, title: `${shape.title} #${i + 1}` }, null, stage);
  });
}

// The most recently changed pictures as of row `index`, in a steady order.
// A shape is often noted only once, so it is never pushed out by bars.
function drawNotes(rows, allSeries, index, stage) {
  const begun = allSeries
    .map((series) => ({ series, seen: countWhile(series.rows, (row) => row <= index) }))
    .filter(({ seen }) => seen > 0);
  const latest = ({ series, seen }) => series.rows[seen - 1];
  const recent = (shaped) => begun.filter(({ series }) => series.shaped === shaped)
    .sort((a, b) => latest(b) - latest(a)).slice(0, MOST_PICTURES);
  const shown = [true, false].flatMap((shaped) => {
    const kept = recent(shaped);
    return begun.filter((one) => kept.includes(one));
  });
  const pictures = shown.flatMap(({ series, seen }) => {
    if (series.shaped) return drawShapesOfOneMoment(rows, series, seen, stage);
    return drawBars(series, ...[1, 2].map((back) => rows[series.rows[seen - back]]?.text ?? ""));
  });
  return pictures.length > 0 ? pictures : [element("p", "aside-text", "None yet.")];
}
