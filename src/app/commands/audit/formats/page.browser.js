// Runs in the report's page. Text from transcripts reaches the document only as text nodes.
const DAY = 86_400_000;
const VERDICTS = ["unsupported", "unknown", "supported"];
const MAX_BARS = 60;
const MAX_ROWS = 10;
const cells = JSON.parse(document.getElementById("cells").textContent);
const filters = document.getElementById("filters");
const search = document.getElementById("search");
const periods = periodsOf(cells);

filters.addEventListener("change", draw);
filters.addEventListener("reset", () => setTimeout(draw));
search.addEventListener("input", draw);
addEventListener("resize", draw);
draw();

function draw() {
  const chosen = [...new FormData(filters)].filter(([, value]) => value !== "");
  const matches = (item) => chosen.every(([key, value]) => item[key] === value);
  // Only unsupported claims have a reason, so that filter leaves the others in, and the rate keeps its meaning.
  const selected = cells.flatMap((cell) => {
    if (!chosen.every(([key, value]) => key === "reason" || cell[key] === value)) return [];
    return matches(cell) || cell.verdict !== "unsupported" ? cell : { ...cell, verdict: "other" };
  });
  const all = count(selected);
  document.getElementById("selection").textContent = `${all.unsupported} of ${all.total} unsupported (${rate(all)})`;
  drawTrend(selected);
  for (const table of document.querySelectorAll("table")) drawTable(table, selected, all);
  const words = search.value.toLowerCase();
  const findings = [...document.querySelectorAll(".finding")];
  for (const finding of findings) {
    finding.hidden = !matches(finding.dataset) || !finding.textContent.toLowerCase().includes(words);
  }
  document.getElementById("shown").textContent = findings.filter(({ hidden }) => !hidden).length;
}

function drawTable(table, selected, all) {
  const key = table.dataset.by;
  const isReason = key === "reason";
  const counted = isReason ? selected.filter(({ verdict }) => verdict === "unsupported") : selected;
  const groups = [...grouped(counted, (cell) => cell[key])]
    .map(([name, members]) => ({ name, ...count(members), ...(isReason && { total: all.unsupported }) }))
    .sort((a, b) => b.unsupported - a.unsupported || b.total - a.total);
  const rows = groups.slice(0, MAX_ROWS).map((group) => {
    const parts = VERDICTS.map((verdict) =>
      make("i", { class: verdict, style: `width:${(100 * group[verdict]) / group.total}%` }),
    );
    const columns = [make("span", { class: "bar" }, ...parts), `${group.unsupported}/${group.total}`, rate(group)];
    return make(
      "tr",
      {},
      make("th", { scope: "row", title: group.name }, group.name),
      ...columns.map((content) => make("td", {}, content)),
    );
  });
  const remark = groups.length > MAX_ROWS ? `and ${groups.length - MAX_ROWS} more` : groups.length === 0 && "none";
  table.replaceChildren(...rows, ...(remark ? [make("tr", {}, make("th", { class: "soft" }, remark))] : []));
}

function drawTrend(selected) {
  const chart = document.getElementById("trend");
  const byPeriod = grouped(selected, ({ day }) => day && periods.indexOf(day));
  const bars = periods.labels.map((label, index) => ({ label, ...count(byPeriod.get(index) ?? []) }));
  const undated = count(byPeriod.get(null) ?? []).total;
  document.getElementById("period").textContent =
    `claims ${periods.unit}, UTC${undated ? `; ${undated} have no date` : ""}`;
  const [left, right] = [44, chart.clientWidth - 4];
  const slot = (right - left) / Math.max(1, bars.length);
  const centre = (index) => left + slot * (index + 0.5);
  const topRate = Math.ceil(10 * Math.max(0.1, ...bars.map((bar) => bar.unsupported / (bar.total || 1)))) / 10;
  const topCount = Math.max(1, ...bars.map(({ total }) => total));
  const rateY = (bar) => 84 - (72 * bar.unsupported) / bar.total / topRate;
  const axis = (y, label) => [
    shape("line", { x1: left, x2: right, y1: y, y2: y }),
    shape("text", { x: left - 8, y: y + 4, "text-anchor": "end" }, label),
  ];
  const points = bars.flatMap((bar, index) => (bar.total > 0 ? [[centre(index), rateY(bar)]] : []));
  const labelEvery = Math.ceil(96 / slot);
  chart.replaceChildren(
    ...[axis(12, `${Math.round(100 * topRate)}%`), axis(84, "0%"), axis(112, topCount), axis(222, 0)].flat(),
    shape("polyline", { points: points.join(" ") }),
    ...points.map(([cx, cy]) => shape("circle", { cx, cy, r: 3.5 })),
    ...bars.map((bar, index) => stack(bar, centre(index), Math.min(44, slot * 0.7), 110 / topCount)),
    ...bars.flatMap(({ label }, index) =>
      index % labelEvery === 0 && centre(index) + 34 < right
        ? shape("text", { x: centre(index), y: 242, "text-anchor": "middle" }, label)
        : [],
    ),
  );
}

function stack(bar, centre, width, scale) {
  let y = 222;
  const parts = VERDICTS.flatMap((verdict) => {
    const height = bar[verdict] * scale;
    y -= height;
    return height > 0 ? shape("rect", { class: verdict, x: centre - width / 2, y, width, height }) : [];
  });
  const title = shape("title", {}, `${bar.label}: ${bar.unsupported} of ${bar.total} unsupported (${rate(bar)})`);
  return shape("g", {}, title, ...parts);
}

/** Days, weeks, or as many weeks to a bar as make them fit. The axis stays the same under every filter. */
function periodsOf(all) {
  const days = [...new Set(all.flatMap(({ day }) => day ?? []))].sort();
  const first = Date.parse(days[0]);
  const span = days.length === 0 ? 0 : (Date.parse(days.at(-1)) - first) / DAY + 1;
  const length = span <= MAX_BARS ? 1 : 7 * Math.ceil(span / 7 / MAX_BARS);
  const labelOf = (_, index) => new Date(first + index * length * DAY).toISOString().slice(0, 10);
  return {
    unit: length === 1 ? "per day" : length === 7 ? "per week" : `per ${length / 7} weeks`,
    labels: Array.from({ length: Math.ceil(span / length) }, labelOf),
    indexOf: (day) => Math.floor((Date.parse(day) - first) / DAY / length),
  };
}

function count(members) {
  const counts = { total: 0, supported: 0, unsupported: 0, unknown: 0, other: 0 };
  for (const cell of members) {
    counts.total += cell.count;
    counts[cell.verdict] += cell.count;
  }
  return counts;
}

function rate({ unsupported, total }) {
  return total === 0 ? "–" : `${((100 * unsupported) / total).toFixed(1)}%`;
}

function grouped(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

function make(tag, attributes, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

function shape(tag, attributes, ...children) {
  return filled(document.createElementNS(document.getElementById("trend").namespaceURI, tag), attributes, children);
}

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
