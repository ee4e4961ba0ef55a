// A character's conditions: one tap takes one off, and a list puts one on.

import { complain, post, remove } from "./daemon.js";
import { button, element } from "./dom.js";
import { capital, signed } from "./words.js";

const unfolded = new Set(); // those for whom "Another…" was chosen
const adders = new WeakMap(); // by their first field

const path = (who) => `/api/characters/${encodeURIComponent(who)}/conditions`;
const words = ({ name, modifier }) => (modifier ? `${name} ${signed(modifier)}` : name);

export const conditionsOf = (fight, who) => [...fight.fighters, ...fight.others].find(({ name }) => name.toLowerCase() === who.toLowerCase())?.conditions ?? [];

export function conditionsView(who, conditions, mayRemove) {
  const shown = (each) => element("span", { className: "condition" }, words(each));
  const removable = (each) => button(`${words(each)} ✕`, () => remove(`${path(who)}/${each.id}`), { className: "condition", "aria-label": `Remove ${words(each)} from ${who}` });
  return conditions.map(mayRemove ? removable : shown);
}

// `usual` are the game's and the campaign's own.
export function conditionAdder(who, usual) {
  const other = namedNumber(`condition ${who}`, "condition", "such as prone", (name, modifier) => post(path(who), { name, modifier }), 0);
  const custom = element("span", { className: "row grow", hidden: usual.length > 0 && !unfolded.has(who) }, other.controls);
  const options = usual.map(({ name, value }, at) => element("option", { value: at }, capital(words({ name, modifier: value }))));
  const onchange = () => {
    const chosen = usual[select.value];
    if (chosen) post(path(who), { name: chosen.name, modifier: chosen.value });
    custom.hidden = select.value !== "other";
    unfolded[custom.hidden ? "delete" : "add"](who);
    select.value = "";
    if (custom.hidden) other.clear();
    else other.controls[0].focus();
  };
  const select = element("select", { "aria-label": `Add a condition to ${who}`, onchange }, element("option", { value: "" }, "Add…"), options, element("option", { value: "other" }, "Another…"));
  return [usual.length && select, custom];
}

// A name, an amount and a button. With no `usual` amount, one must be given, and then the name may be left out.
export function namedNumber(key, what, placeholder, take, usual) {
  const name = element("input", { name: `reason ${key}`, "data-draft": `reason ${key}`, "aria-label": `Reason for a ${what}`, placeholder, maxLength: 80 });
  const amount = element("input", { name: `amount ${key}`, "data-draft": `amount ${key}`, "aria-label": `Amount of a ${what}`, placeholder: "±", className: "amount", type: "number" });
  const reason = () => name.value.replace(/[[\]]/g, "").trim() || (usual === undefined ? what : "");
  const typed = () => {
    const value = amount.value || amount.validity.badInput ? amount.valueAsNumber : usual;
    return reason() && Number.isInteger(value) && { name: reason(), value };
  };
  const clear = () => (name.value = amount.value = "");
  // Whether it was taken.
  const add = async () => {
    const whole = typed();
    if (whole) return clear(), (await take(whole.name, whole.value)) !== null;
    complain(reason() ? `Give the ${what} a whole number, such as −2.` : `Give the ${what} a name.`);
    (reason() ? amount : name).focus();
    return false;
  };
  // Enter adds it, and does not roll yet.
  name.onkeydown = amount.onkeydown = (event) => void (event.key === "Enter" && (event.preventDefault(), add()));
  adders.set(name, { add, begun: () => name.value.trim() || amount.value || amount.validity.badInput });
  return { controls: [name, amount, button("Add", add, { "aria-label": `Add the ${what}` })], typed, clear };
}

// Adds whatever was typed in `form` and not added. False if something is only half there.
export async function addTyped(form) {
  for (;;) {
    const next = [...form.querySelectorAll("input")].map((input) => adders.get(input)).find((adder) => adder?.begun());
    if (!next) return true;
    if (!(await next.add())) return false;
  }
}
