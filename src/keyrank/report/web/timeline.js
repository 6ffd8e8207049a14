// An item's share of the documents over time: a chart drawn by uPlot, and a small line for lists.

import { counted, element, number, onWidth, percent, shape } from "./elements.js";

const HEIGHT = 190;

// A period with a handful of documents beside far larger ones is not drawn: its share is noise, and would set the scale.
function sharesOf(series) {
  const least = Math.min(10, Math.max(...series.map(({ size }) => size)) / 10);
  return series.map(({ size, documents }) => (size && size >= least ? documents / size : null));
}

export function timeline(series) {
  const { period: latest } = series.at(-1);
  const node = element("div", { class: "timeline", role: "img", "aria-label": `Share of documents up to ${latest}` });
  const style = getComputedStyle(document.body);
  const [ink, line, accent] = ["--soft", "--line", "--accent"].map((name) => style.getPropertyValue(name));
  const axis = {
    stroke: ink,
    font: `12px ${style.fontFamily}`,
    grid: { stroke: line, width: 1 },
    ticks: { show: false },
  };
  const described = ({ documents, size }) =>
    size ? `${percent(documents / size)}, ${number(documents)} of ${counted(size, "document")}` : "no documents";
  const at = (index) => series[index ?? series.length - 1];
  // Labels are counted back from the newest period, so that it always has one.
  const splits = (chart) => {
    const step = Math.ceil(series.length / Math.max(Math.floor(chart.width / 120), 1));
    return series.map((_, index) => index).filter((index) => (series.length - 1 - index) % step === 0);
  };
  const options = {
    height: HEIGHT,
    padding: [10, 44, 0, 0],
    cursor: { drag: { x: false }, y: false },
    legend: { markers: { show: false } },
    scales: {
      x: { time: false, range: [-0.3, series.length - 0.7] },
      y: { range: (_, __, most) => [0, 1.1 * most || 0.01] },
    },
    axes: [
      { ...axis, size: 30, splits, values: (_, places) => places.map((place) => series[place].period) },
      { ...axis, values: (_, shares) => shares.map(percent) },
    ],
    series: [
      { label: "Period", value: (_, __, ___, index) => at(index).period },
      {
        label: "Share",
        stroke: accent,
        width: 2,
        points: { show: true, size: 5 },
        value: (_, __, ___, index) => described(at(index)),
      },
    ],
  };
  let chart = null;
  onWidth(node, (width) => {
    if (chart) chart.setSize({ width, height: HEIGHT });
    else chart = new uPlot({ ...options, width }, [series.map((_, index) => index), sharesOf(series)], node);
  });
  return node;
}

export function sparkline(series) {
  const shares = sharesOf(series);
  const highest = Math.max(...shares) || 1;
  const points = shares.flatMap((share, at) => (share === null ? [] : `${at},${1 - share / highest}`));
  const viewBox = `0 -0.1 ${Math.max(shares.length - 1, 1)} 1.2`;
  return shape(
    "svg",
    { class: "spark", viewBox, preserveAspectRatio: "none" },
    shape("polyline", { points: points.join(" ") }),
  );
}
