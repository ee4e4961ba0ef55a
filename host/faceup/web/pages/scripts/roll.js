// A roll, large or as a line.

import { chartView } from "./chart.js";
import { poolsView, thrownView } from "./dice.js";
import { element } from "./dom.js";
import { capital, clock, diceOf, facts, heading, isOpen, mean, otherOdds, percent, resultOf, signOf, textOf, titleOf, verdict, version } from "./words.js";

const LONG_PROMPT = 60;

function rollView(roll, { old = false } = {}) {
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

// What the table's screen and the overlay show, and a key that changes with it.
export const stageView = ({ roll, group, thrown, glimpse }, options) =>
  glimpse ? glimpseView(glimpse, roll) : thrown ? throwView(thrown) : group ? groupView(group, options) : rollView(roll, options);
export const stageKey = ({ roll, group, thrown, glimpse }) => (glimpse || thrown ? JSON.stringify(glimpse || thrown) : (group || [roll]).map(version).join());

// Dice that have only just stopped. What they count for follows in a moment.
const glimpseView = (glimpse, roll) => (isOpen(roll) ? [rollView(roll)[0], thrownView(glimpse)] : throwView(glimpse));

export function throwView(thrown) {
  return [
    element("h2", {}, element("span", { className: "title" }, "Thrown, and not yet a roll")),
    thrownView(thrown),
    resultOf(thrown) && element("p", { className: `outcome ${thrown.result ? "words" : ""}` }, resultOf(thrown)),
  ];
}

// The rolls of a group check or an area attack, all together.
function groupView(rolls, { old = false } = {}) {
  const alike = rolls.every((roll) => titleOf(roll) === titleOf(rolls[0]));
  const words = (roll) => [alike ? roll.who : heading(roll), roll.effect].filter(Boolean).join(": ");
  return [
    element("h2", {}, element("span", { className: "title" }, alike ? titleOf(rolls[0]) : `${rolls.length} rolls`, old && ` · at ${clock(rolls[0])}`)),
    element("ol", { className: "group", style: { "--count": rolls.length } }, rolls.map((roll) => element("li", {}, lineView(roll, words(roll))))),
    notesView({ ...rolls[0], outcome: null, dice: rolls.flatMap((roll) => roll.dice), notes: [...new Set(rolls.flatMap((roll) => roll.notes))] }),
  ];
}

export const notesView = (roll) => element("ul", { className: "notes" }, facts(roll).map((fact) => element("li", {}, fact)));

export function lineView(roll, words = heading(roll)) {
  const [sign, word, className] = verdict(roll);
  const faces = roll.pools.map((_, pool) => diceOf(roll, pool).map(signOf).join(" "));
  return [
    element("b", { className }, element("span", { "aria-hidden": "true" }, sign), ` ${word}`),
    element("span", { className: "words" }, words),
    element("span", { className: "faces" }, faces.filter(Boolean).join(" / ")),
  ];
}

function oddsView(roll) {
  if (roll.dice.length) return oddsLeftView(roll);
  const [headline, words] = roll.chance !== null ? [percent(roll.chance), " to succeed"] : roll.chart ? [mean(roll), " on average"] : [];
  return element(
    "div",
    { className: "odds" },
    (headline || roll.chances.length) && element("p", {}, element("b", {}, headline), [words, ...otherOdds(roll)].filter(Boolean).join(" · ")),
    roll.chart ? chartView(roll) : roll.chance !== null && element("div", { className: "bar", style: { "--chance": roll.chance } }),
  );
}

// Once some dice are down, the odds from before the throw no longer hold.
function oddsLeftView({ chance_now: chance }) {
  return typeof chance === "number" && element(
    "div",
    { className: "odds" },
    element("p", {}, element("b", {}, percent(chance)), " to succeed from here"),
    element("div", { className: "bar", style: { "--chance": chance } }),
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
