// The odds of a total, as a small bar chart.

import { element } from "./dom.js";
import { mean, percent } from "./words.js";

const minus = (total) => String(total).replace("-", "−");

// Each bar is [lowest total, highest total, chance]. The target's bar stands out.
export function chartView(roll) {
  const { bars } = roll.chart;
  const tallest = Math.max(...bars.map(([, , chance]) => chance));
  const [lowest, highest] = [minus(bars[0][0]), minus(bars.at(-1)[1])];
  const columns = bars.map(([from, to, chance]) => {
    const title = `${from < to ? `${minus(from)} to ${minus(to)}` : minus(from)}: ${percent(chance)}`;
    const className = from <= roll.target && roll.target <= to ? "target" : "";
    return element("i", { title, className, style: { "--height": chance / tallest } });
  });
  return element(
    "div",
    { className: "chart", role: "img", "aria-label": `The chance of each total from ${lowest} to ${highest}. The mean is ${mean(roll)}.` },
    element("small", {}, lowest),
    element("div", {}, columns),
    element("small", {}, highest),
  );
}
