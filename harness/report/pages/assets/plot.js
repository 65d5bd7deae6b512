// Think times by turn, on a logarithmic scale. Where turns outnumber pixels, each column shows
// its slowest, so that a single slow turn is never lost.

const PLOT_MARGIN = 54;
const PLOT_HEIGHT = 110;
const MOST_PLOT_COLUMNS = 100;

class ThinkPlot {
  constructor(box, rows) {
    this.box = box;
    this.turns = rows.length > 0 ? rows[rows.length - 1].turn + 1 : 1;
    this.columns = Array.from({ length: Math.min(this.turns, MOST_PLOT_COLUMNS) },
      () => ({ judge: -1, solution: -1, row: -1, slowest: -1 }));
    this.totals = { judge: { sum: 0, most: -1 }, solution: { sum: 0, most: -1 } };
    rows.forEach((row, index) => row.think >= 0 && this.count(row, index));
    this.slowest = Math.max(this.totals.judge.most, this.totals.solution.most);
  }

  columnOf(turn) {
    return Math.floor((turn * this.columns.length) / this.turns);
  }

  count({ side, turn, think }, index) {
    const column = this.columns[this.columnOf(turn)];
    column[side] = Math.max(column[side], think);
    if (think > column.slowest) Object.assign(column, { slowest: think, row: index });
    const total = this.totals[side];
    total.sum += think;
    if (think > total.most) Object.assign(total, { most: think, turn });
  }

  summary() {
    return Object.entries(this.totals).filter(([, total]) => total.most >= 0).map(
      ([side, { sum, most, turn }]) => element("span", "", element("b", side, `■ ${side}`),
        ` ${timeText(sum)}; slowest ${timeText(most)}, in turn ${withCommas(turn)}`));
  }

  // The slowest row in the column under a click, or -1.
  rowAt(x) {
    const share = (x - PLOT_MARGIN) / (this.box.clientWidth - PLOT_MARGIN);
    return this.columns[Math.floor(share * this.columns.length)]?.row ?? -1;
  }

  draw(chosenTurn) {
    const [width, height] = [this.box.clientWidth, PLOT_HEIGHT];
    const decades = Math.max(3, Math.ceil(Math.log10(this.slowest + 1)));
    const level = (us) => height - 3 - (Math.log10(Math.max(us, 1)) / decades) * (height - 10);
    const step = (width - PLOT_MARGIN) / this.columns.length;
    const now = PLOT_MARGIN + this.columnOf(chosenTurn) * step;
    const parts = [figure("rect", { class: "now", x: now, width: step, height })];
    for (let decade = decades; decade > 0; decade -= Math.ceil(decades / 6)) {
      const y = level(10 ** decade);
      const label = decade < 6 ? `${10 ** decade / 1e3} ms` : `${10 ** (decade - 6)} s`;
      parts.push(figure("path", { class: "rule", d: `M${PLOT_MARGIN} ${y}H${width}` }),
        figureText(PLOT_MARGIN - 6, y, label, "end"));
    }
    for (const side of ["judge", "solution"]) {
      const points = this.columns.flatMap((column, i) =>
        (column[side] >= 0 ? [[PLOT_MARGIN + (i + 0.5) * step, level(column[side])]] : []));
      const dots = step > 8 ? points.map(([cx, cy]) => figure("circle", { cx, cy, r: 2.5 })) : [];
      parts.push(figure("g", { class: side }, [figure("polyline", { points }), ...dots]));
    }
    this.box.replaceChildren(figure("svg", { width: "100%", height }, parts));
  }
}
