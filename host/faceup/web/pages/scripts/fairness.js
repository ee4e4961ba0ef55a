// A histogram of each player's dice.

import { element } from "./dom.js";

export function drawFairness(list, reports) {
  list.classList.add("loaded");
  list.replaceChildren(...reports.map(reportView));
}

function reportView({ who, dice, counts, total, text, least_bias: least }) {
  const expected = total / counts.length;
  const most = Math.max(1, ...counts.map(({ times }) => times));
  const bars = counts.map(({ face, times }) =>
    element("div", { style: { "--share": times / most } }, element("small", {}, String(times)), element("i"), element("b", {}, face)),
  );
  const label = counts.map(({ face, times }) => `${face}: ${times} times`).join(", ");
  return element(
    "li",
    { className: "card" },
    element("h3", {}, `${who || "No name"} · ${dice}`),
    element("div", { className: "histogram", role: "img", "aria-label": label, style: { "--expected": expected / most } }, bars),
    element("p", {}, text),
    least && element("p", { className: "notes" }, `In ${total} throws, a face would have to come up ${Math.round(100 * (least - 1))}% too often to show.`),
  );
}
