// A keypad for a game with a notation of its own: tap d20, +, 5.

import { button, element } from "./dom.js";

const DIE = /d(\d+|[F%])$/i;
const NAMES = { "+": "Plus", "-": "Minus", "!": "Explode", kh: "Keep highest", kl: "Keep lowest" };

// The text after a tap. The same die again makes one more of it, and a missing + is put in.
function tapped(text, key) {
  const same = DIE.test(key) && new RegExp(`(\\d*)${key}$`, "i").exec(text);
  if (same) return `${text.slice(0, same.index)}${Number(same[1] || 1) + 1}${key}`;
  const joins = DIE.test(key) ? /(^|[-+*(])\s*\d*$/.test(text) : !(/^\d/.test(key) && DIE.test(text));
  return joins ? text + key : `${text}+${key}`;
}

const withoutLast = (text) => text.replace(/(d(\d+|[F%])|\s*[a-z]+\s*|.)$/i, "");

export function padView(rows, text, changed) {
  const properties = { name: "expression", value: text, placeholder: "2d6+1", autocomplete: "off", autocapitalize: "off", spellcheck: false };
  const input = element("input", { ...properties, "aria-label": "Dice to roll", oninput: () => changed(input.value) });
  const key = (label, edit, name) => button(label, () => changed((input.value = edit(input.value))), name ? { "aria-label": name, title: name } : {});
  return element(
    "div",
    { className: "pad", role: "group", "aria-label": "Dice pad", "data-repeats": "" },
    element("div", { className: "row" }, input, key("⌫", withoutLast, "Take back"), key("Clear", () => "")),
    rows.map((row) => element("div", { className: "row" }, row.map((each) => key(each.trim().replace("-", "−"), (now) => tapped(now, each), NAMES[each])))),
  );
}
