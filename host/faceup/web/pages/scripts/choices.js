// Controls for choosing: a few values lie open as chips, and many go in a list.

import { button, element } from "./dom.js";
import { capital } from "./words.js";

const WIDEST = 30;

export const narrow = () => matchMedia("(max-width: 820px)").matches;
const mostChips = () => (narrow() ? 5 : 12);

// `options` are [value, label] pairs.
export function chooser(name, title, options, value, choose, most = mostChips()) {
  if (options.length > most) {
    const items = options.map(([each, label]) => element("option", { value: each, selected: each === value }, label));
    const select = element("select", { name, "aria-label": title, onchange: () => choose(select.value) }, items);
    return element("label", { className: "chooser" }, element("span", {}, title), select);
  }
  const chips = options.map(([each, label]) => {
    const input = element("input", { type: "radio", name, value: each, checked: each === value, onchange: () => choose(each) });
    return element("label", { className: "chip" }, input, element("span", {}, label));
  });
  return group(title, "radiogroup", chips);
}

// Several values, with commas between them. One may be taken more than once.
export function collector(title, options, value, choose, most = mostChips() / 2) {
  const labels = new Map(options);
  const taken = value.split(",").filter((each) => labels.has(each));
  const drop = (index) => choose(taken.filter((_, at) => at !== index).join(","));
  const add = (each) => choose([...taken, each].join(","));
  const list = [["", "Add…"], ...options].map(([each, label]) => element("option", { value: each }, label));
  const select = element("select", { "aria-label": `Add to ${title}`, onchange: () => add(select.value) }, list);
  const adder = ([each, label]) => button(`+ ${label}`, () => add(each), { className: "quiet", "aria-label": `Add ${label}`, "data-repeats": "" });
  return group(title, "group", [
    taken.map((each, index) => button(`${labels.get(each)} ✕`, () => drop(index), { className: "taken", "aria-label": `Remove ${labels.get(each)}` })),
    options.length > most ? select : options.map(adder),
  ]);
}

export function group(title, role, controls) {
  const label = element("span", { "aria-hidden": "true" }, title);
  return element("div", { className: "chooser", role, "aria-label": title }, label, element("div", { className: "row" }, controls));
}

// Numbers that go in a list anyway run well past their usual range.
export function valuesOf({ usual, choices, rare, low, high }) {
  if (choices.length || !(rare || usual.length > 12)) return usual;
  const words = usual.filter(isNaN); // "none", for one that may be left out
  const [first, last] = [Math.max(low, Math.min(usual[words.length], -WIDEST)), Math.min(high, Math.max(usual.at(-1), WIDEST))];
  return [...words, ...Array.from({ length: last - first + 1 }, (_, at) => String(first + at))];
}

export function optionsOf(field, value) {
  const values = valuesOf(field);
  const options = values.map((each, at) => [each, field.labels[at] ?? capital(each.replace(/^-/, "−").replace("-", " "))]);
  return value === undefined || values.includes(value) ? options : [...options, [value, value]];
}
