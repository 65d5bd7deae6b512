// Where a tree's or a graph's vertices go. Vertices count from 0, and each layout gives [x, y]
// pairs at any scale. The same graph always gets the same picture.

const MOST_PAIRED = 300; // past this, a vertex is placed by its neighbours and a few pivots alone
const PIVOTS = 40;
const EPOCHS = 30;

function neighboursOf(count, edges) {
  const neighbours = Array.from({ length: count }, () => []);
  for (const [u, v] of edges) {
    neighbours[u].push(v);
    neighbours[v].push(u);
  }
  return neighbours;
}

// Breadth first. A vertex that cannot be reached has depth -1.
function walkFrom(neighbours, root) {
  const depth = new Int32Array(neighbours.length).fill(-1);
  const parent = new Int32Array(neighbours.length).fill(-1);
  const order = [root];
  depth[root] = 0;
  for (const u of order) {
    for (const v of neighbours[u]) {
      if (depth[v] >= 0) continue;
      [depth[v], parent[v]] = [depth[u] + 1, u];
      order.push(v);
    }
  }
  return { order, depth, parent, height: depth[order.at(-1)] };
}

// Each leaf gets a column, and each vertex stands over the middle of its leaves.
function spreadLeaves({ order, parent }) {
  const leaves = order.map(() => 0);
  for (const v of order.toReversed()) {
    leaves[v] ||= 1;
    if (parent[v] >= 0) leaves[parent[v]] += leaves[v];
  }
  const next = order.map(() => 0);
  const middle = [];
  for (const v of order) {
    if (parent[v] >= 0) [next[v], next[parent[v]]] = [next[parent[v]], next[parent[v]] + leaves[v]];
    middle[v] = next[v] + leaves[v] / 2;
  }
  return { middle, leaves: leaves[order[0]] };
}

function centreOf(neighbours) {
  const { order, parent, height } = walkFrom(neighbours, walkFrom(neighbours, 0).order.at(-1));
  let centre = order.at(-1);
  for (let step = 0; step < height >> 1; ++step) centre = parent[centre];
  return centre;
}

function inRings(walk) {
  const { middle, leaves } = spreadLeaves(walk);
  return middle.map((place, v) => {
    const angle = (2 * Math.PI * place) / leaves;
    return [walk.depth[v] * Math.cos(angle), walk.depth[v] * Math.sin(angle)];
  });
}

// Pairs of vertices, with how far apart they should be. Long paths are allowed to bend.
function springsOf(neighbours) {
  const count = neighbours.length;
  const every = count <= MOST_PAIRED;
  const springs = [];
  const walks = Array.from({ length: every ? count : PIVOTS },
    (_, i) => walkFrom(neighbours, every ? i : Math.floor((i * count) / PIVOTS)));
  const lengthOf = (steps) => steps ** 0.85;
  const apart = 1 + 0.6 * lengthOf(Math.max(...walks.map((walk) => walk.height)));
  for (const { order: [u], depth } of walks) {
    for (let v = every ? u + 1 : 0; v < count; ++v) {
      if (v !== u) springs.push([u, v, depth[v] < 0 ? apart : lengthOf(depth[v])]);
    }
  }
  if (!every) neighbours.forEach((near, u) => near.forEach((v) => u < v && springs.push([u, v, 1])));
  return springs;
}

function withLongAxisLevel(points) {
  const mean = (value) => points.reduce((sum, point) => sum + value(point), 0) / points.length;
  const [cx, cy] = [mean(([x]) => x), mean(([, y]) => y)];
  const angle = Math.atan2(2 * mean(([x, y]) => (x - cx) * (y - cy)),
    mean(([x, y]) => (x - cx) ** 2 - (y - cy) ** 2)) / 2;
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return points.map(([x, y]) => [x * cos + y * sin, y * cos - x * sin]);
}

// Relaxes one spring at a time, in a shuffled order and by less in each epoch.
function bySprings(neighbours) {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const points = neighbours.map(() => [random(), random()]);
  const springs = springsOf(neighbours);
  for (let i = springs.length - 1; i > 0; --i) {
    const j = Math.floor(random() * (i + 1));
    [springs[i], springs[j]] = [springs[j], springs[i]];
  }
  const first = springs.reduce((most, spring) => Math.max(most, spring[2]), 1) ** 2;
  for (let epoch = 0; epoch < EPOCHS; ++epoch) {
    const rate = first * (0.02 / first) ** (epoch / (EPOCHS - 1));
    for (const [u, v, length] of springs) {
      const [a, b] = [points[u], points[v]];
      const [dx, dy] = [a[0] - b[0], a[1] - b[1]];
      const distance = Math.sqrt(dx * dx + dy * dy) || 1;
      const pull = (Math.min(1, rate / length ** 2) * (distance - length)) / (2 * distance);
      a[0] -= pull * dx;
      a[1] -= pull * dy;
      b[0] += pull * dx;
      b[1] += pull * dy;
    }
  }
  return withLongAxisLevel(points);
}

function fitted(points, width, height, longestUnit) {
  const range = (axis) => points.reduce(([low, high], point) =>
    [Math.min(low, point[axis]), Math.max(high, point[axis])], [Infinity, -Infinity]);
  const [[left, right], [top, bottom]] = [range(0), range(1)];
  const scale = Math.min(width / (right - left), height / (bottom - top), longestUnit);
  const margin = (width - (right - left) * scale) / 2;
  return {
    points: points.map(([x, y]) => [margin + (x - left) * scale, (y - top) * scale]),
    height: (bottom - top) * scale,
  };
}

// Within width by height. A tree hangs from its first vertex if there is room to read it so, and a
// bushy one spreads in rings.
function layOut({ kind, count, edges }, width, height) {
  const neighbours = neighboursOf(count, edges);
  const walk = walkFrom(neighbours, 0);
  if (kind === "tree" && walk.order.length === count) {
    const { middle, leaves } = spreadLeaves(walk);
    const [column, level] = [Math.min(width / (leaves - 1), 60), Math.min(height / walk.height, 48)];
    if (column >= 24 && level >= 28) {
      return fitted(middle.map((x, v) => [x * column, walk.depth[v] * level]), width, height, 1);
    }
    const rings = walkFrom(neighbours, centreOf(neighbours));
    if (count > MOST_PAIRED || rings.height <= 12) return fitted(inRings(rings), width, height, Infinity);
  }
  return fitted(bySprings(neighbours), width, height, width / 3.5);
}
