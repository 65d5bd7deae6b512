// Think times by turn, on a logarithmic scale. Where turns outnumber pixels, each column shows
// its slowest, so that a single slow turn is never lost.

const PLOT_MARGIN = 48;
const MOST_PLOT_COLUMNS = 100;

class ThinkPlot {
  constructor(canvas, rows) {
    this.canvas = canvas;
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
    const share = (x - PLOT_MARGIN) / (this.canvas.clientWidth - PLOT_MARGIN);
    return this.columns[Math.floor(share * this.columns.length)]?.row ?? -1;
  }

  draw(chosenTurn) {
    const { canvas, columns } = this;
    const [width, height] = [canvas.clientWidth, canvas.clientHeight];
    canvas.width = width * devicePixelRatio;
    canvas.height = height * devicePixelRatio;
    const pen = canvas.getContext("2d");
    pen.scale(devicePixelRatio, devicePixelRatio);
    const style = getComputedStyle(canvas);
    const fill = (colour, ...box) => {
      pen.fillStyle = style.getPropertyValue(`--${colour}`);
      pen.fillRect(...box);
    };
    const decades = Math.max(3, Math.ceil(Math.log10(this.slowest + 1)));
    const rise = (us) => Math.max(1, (Math.log10(Math.max(us, 1)) / decades) * (height - 8));
    const step = (width - PLOT_MARGIN) / columns.length;

    fill("chosen", PLOT_MARGIN + this.columnOf(chosenTurn) * step, 0, step, height);
    pen.font = "10px system-ui, sans-serif";
    pen.textAlign = "right";
    for (let decade = decades; decade > 0; decade -= Math.ceil(decades / 6)) {
      const y = Math.round(height - rise(10 ** decade));
      fill("edge", PLOT_MARGIN, y, width, 1);
      pen.fillStyle = style.getPropertyValue("--faint");
      const label = decade < 6 ? `${10 ** decade / 1e3} ms` : `${10 ** (decade - 6)} s`;
      pen.fillText(label, PLOT_MARGIN - 6, y + 3);
    }
    for (const side of ["judge", "solution"]) {
      const points = columns.flatMap((column, i) =>
        (column[side] >= 0 ? [[PLOT_MARGIN + (i + 0.5) * step, height - rise(column[side])]] : []));
      pen.strokeStyle = pen.fillStyle = style.getPropertyValue(`--${side}`);
      pen.lineWidth = 1.5;
      pen.lineJoin = "round";
      pen.beginPath();
      points.forEach((point) => pen.lineTo(...point));
      pen.stroke();
      if (step > 8) points.forEach(([x, y]) => pen.fillRect(x - 2.5, y - 2.5, 5, 5));
    }
  }
}
