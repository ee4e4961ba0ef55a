// A histogram of each player's dice.

import { element } from "./dom.js";

export function drawFairness(list, reports) {
  list.classList.add("loaded");
  list.replaceChildren(...reports.map(reportView));
}

function reportView({ who, dice, counts, total, text, least_bias: least }) {
  const forEachSide = total / counts.reduce((sum, { sides }) => sum + sides, 0);
  const most = Math.max(1, ...counts.flatMap(({ times, sides }) => [times, sides * forEachSide]));
  const bars = counts.map(({ face, times, sides }) => {
    const style = { "--share": times / most, "--expected": (sides * forEachSide) / most };
    return element("div", { style }, element("small", {}, String(times)), element("i"), element("b", {}, face.replace(/^-$/, "−")));
  });
  const label = counts.map(({ face, times, sides }) => `${face}: ${times} times${sides > 1 ? `, on ${sides} sides` : ""}`).join(", ");
  return element(
    "li",
    { className: "card" },
    element("h3", {}, `${who || "No name"} · ${dice}`),
    element("div", { className: "histogram", role: "img", "aria-label": label }, bars),
    element("p", {}, text),
    least && element("p", { className: "notes" }, `In ${total} throws, a face would have to come up ${Math.round(100 * (least - 1))}% too often to show.`),
  );
}
