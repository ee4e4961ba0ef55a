// A roll, large or as a line.

import { chartView } from "./chart.js";
import { poolsView } from "./dice.js";
import { element } from "./dom.js";
import { capital, clock, diceOf, faceText, facts, heading, isOpen, mean, otherOdds, percent, textOf, titleOf, verdict } from "./words.js";

const LONG_PROMPT = 60;

export function rollView(roll, { old = false } = {}) {
  return [
    element(
      "h2",
      {},
      roll.who && element("span", { className: "who" }, roll.who, " "),
      element("span", { className: "title" }, titleOf(roll), old && !isOpen(roll) && ` · at ${clock(roll)}`),
    ),
    isOpen(roll) ? element("p", { className: `prompt ${roll.state} ${roll.text.length > LONG_PROMPT ? "long" : ""}` }, roll.text) : outcomeView(roll),
    roll.effect && element("p", { className: "effect" }, capital(roll.effect)),
    roll.state !== "asking" && poolsView(roll),
    roll.outcome && element("p", { className: "reason" }, textOf(roll).replace(`: ${roll.effect}`, "")),
    roll.state === "waiting" && oddsView(roll),
    notesView(roll),
  ];
}

export const notesView = (roll) => element("ul", { className: "notes" }, facts(roll).map((fact) => element("li", {}, fact)));

export function lineView(roll, words = heading(roll)) {
  const [sign, word, className] = verdict(roll);
  const faces = roll.pools.map((_, pool) => diceOf(roll, pool).map((die) => faceText(die.face)).join(" "));
  return [
    element("b", { className }, element("span", { "aria-hidden": "true" }, sign), ` ${word}`),
    element("span", { className: "words" }, words),
    element("span", { className: "faces" }, faces.filter(Boolean).join(" / ")),
  ];
}

function oddsView(roll) {
  const [headline, words] = roll.chance !== null ? [percent(roll.chance), " to succeed"] : roll.chart ? [mean(roll), " on average"] : [];
  return element(
    "div",
    { className: "odds" },
    (headline || roll.chances.length) && element("p", {}, element("b", {}, headline), [words, ...otherOdds(roll)].filter(Boolean).join(" · ")),
    roll.chart ? chartView(roll) : roll.chance !== null && element("div", { className: "bar", style: { "--chance": roll.chance } }),
  );
}

function outcomeView(roll) {
  const [sign, word, kind] = verdict(roll);
  const margin = roll.verdict?.margin;
  return element(
    "p",
    { className: `outcome ${kind}` },
    element("span", { className: "sign", "aria-hidden": "true" }, sign),
    element("span", { className: "word" }, word),
    margin && element("span", { className: "margin" }, ` ${margin}`),
  );
}
