// Dice, drawn as dice.

import { element, shape } from "./dom.js";
import { diceOf, faceText, spokenFace } from "./words.js";

const around = (radius, step, of) => {
  const angle = (2 * Math.PI * step) / of;
  return [50 + radius * Math.sin(angle), 50 - radius * Math.cos(angle)];
};
const FIVE = [0, 1, 2, 3, 4];
// Each solid seen from above: its outline, its top face, the faces around that, and where the numeral sits.
const HEXAGON = [0, 1, 2, 3, 4, 5].map((k) => around(49, k, 6));
const SOLIDS = {
  d4: { outline: [[50, 4], [99, 90], [1, 90]], top: [[50, 4], [99, 90], [1, 90]], sides: [], y: 74 },
  d6: {
    outline: [[8, 8], [92, 8], [92, 92], [8, 92]],
    top: [[16, 16], [84, 16], [84, 84], [16, 84]],
    sides: [[[92, 8], [92, 92], [84, 84], [84, 16]], [[8, 92], [92, 92], [84, 84], [16, 84]], [[8, 8], [8, 92], [16, 84], [16, 16]]],
    y: 62,
  },
  d8: {
    outline: HEXAGON,
    top: [0, 2, 4].map((k) => HEXAGON[k]),
    sides: [0, 2, 4].map((k) => [0, 1, 2].map((j) => HEXAGON[(k + j) % 6])),
    y: 63,
  },
  d10: {
    outline: [[50, 2], [97, 42], [97, 65], [50, 98], [3, 65], [3, 42]],
    top: [[50, 2], [83, 63], [50, 84], [17, 63]],
    sides: [
      [[50, 2], [97, 42], [97, 65], [83, 63]],
      [[83, 63], [97, 65], [50, 98], [50, 84]],
      [[17, 63], [50, 84], [50, 98], [3, 65]],
      [[50, 2], [17, 63], [3, 65], [3, 42]],
    ],
    y: 66,
  },
  d12: {
    outline: [...FIVE, ...FIVE.map((k) => k + 5)].map((k) => around(48, k, 10)),
    top: FIVE.map((k) => around(35, k, 5)),
    sides: FIVE.map((k) => [around(35, k, 5), ...[0, 1, 2].map((j) => around(48, 2 * k + j, 10)), around(35, k + 1, 5)]),
    y: 62,
  },
  d20: {
    outline: HEXAGON,
    top: [0, 1, 2].map((k) => around(41, k, 3)),
    sides: [0, 1, 2].map((k) => [around(41, k, 3), ...[0, 1, 2].map((j) => HEXAGON[(2 * k + j) % 6]), around(41, k + 1, 3)]),
    y: 63,
    size: 27,
  },
};
SOLIDS.d100 = SOLIDS.d10;
// For a size that no real die has.
const ROUND = [...Array(24).keys()].map((k) => around(46, k, 24));
const TOKEN = { outline: ROUND, top: ROUND, sides: [], y: 61 };
const SHADES = [0.3, 0.5, 0.42, 0.16, 0.1];

// The user's own pictures of taught faces.
let pictures = {};
export const usePictures = (now) => (pictures = now);

const hasWords = (die) => die.label !== die.sign && die.sign !== "?";
// Words under dice take room too.
const roomFor = (dice) => dice.length * (dice.some(hasWords) ? 1.25 : 1);

// Without a die, the outline of one that is yet to be thrown.
function dieView(solid, die) {
  const { outline, top, sides, y, size = 32 } = SOLIDS[solid] ?? TOKEN;
  const polygon = (points, more) => shape("polygon", { points: points.join(" "), ...more });
  const picture = die?.confirmed && Object.hasOwn(pictures, die.picture) && pictures[die.picture];
  const face = die ? faceText(die.sign) + (die.confirmed ? "" : "?") : "";
  const label = die ? [spokenFace(die), !die.confirmed && "unconfirmed", die.counted && "decides"] : ["to be thrown"];
  const drawing = shape(
    "svg",
    { viewBox: "0 0 100 100", "aria-hidden": "true" },
    polygon(outline, { class: "body" }),
    sides.map((side, index) => polygon(side, { class: "side", "fill-opacity": SHADES[index] })),
    polygon(top, { class: "top" }),
    polygon(outline, { class: "rim" }),
    picture
      ? shape("image", { href: `data:image/jpeg;base64,${picture}`, x: 21, y: y - 40, width: 58, height: 58 })
      : shape("text", { x: 50, y, "font-size": (face.length > 2 || /\D\D/.test(face) ? 0.75 : 1) * size }, face),
  );
  const className = `die ${die ? "" : "lacking"} ${die?.counted ? "counted" : ""} ${die?.colour ?? ""}`;
  const words = die && (picture || hasWords(die)) && element("small", { "aria-hidden": "true" }, die.label);
  return element("span", { className, role: "img", "aria-label": label.filter(Boolean).join(", ") }, drawing, words);
}

// A throw that is not yet a roll. A die that was not read surely shows no number.
export function thrownView({ dice }) {
  const drawn = dice.map((die) => dieView(die.shape, { ...die, confirmed: true }));
  const pool = element("div", { className: "pool teal" }, element("div", {}, drawn));
  return element("div", { className: "pools", style: { "--count": roomFor(dice) } }, pool);
}

export function poolsView(roll) {
  // The gaps between many pools take room too.
  const count = roomFor(roll.dice) + roll.awaited.flat().length + Math.max(0, roll.pools.length - 2) / 2;
  const pools = roll.pools.map((name, pool) => {
    const dice = [...diceOf(roll, pool), ...roll.awaited[pool].map((shape) => ({ shape, awaited: true }))];
    // A target for the total of several pools belongs to none of them.
    const target = roll.sides?.[pool]?.target ?? (roll.chart ? undefined : roll.target);
    const caption = [name, target !== undefined && `target ${target}`].filter(Boolean).join(" · ");
    return dice.length && element(
      "div",
      { className: `pool ${roll.colours[pool]}`, role: "group", "aria-label": caption },
      element("div", {}, dice.map((die) => dieView(die.shape, die.awaited ? null : die))),
      element("small", { "aria-hidden": "true" }, caption),
    );
  });
  return element("div", { className: `pools ${roll.outcome ? "decided" : ""}`, style: { "--count": count } }, pools);
}
