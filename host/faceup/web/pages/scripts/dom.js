// Builds elements. Strings become text nodes, so nobody's name can become markup.

export const $ = (selector) => document.querySelector(selector);
const present = (children) => children.flat(Infinity).filter(Boolean);

function dressed(made, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "style") for (const each of Object.entries(value)) made.style.setProperty(...each);
    else if (name.includes("-") || name === "role" || made instanceof SVGElement) made.setAttribute(name, value);
    else made[name] = value;
  }
  made.append(...present(children));
  return made;
}

export const element = (tag, properties = {}, ...children) => dressed(document.createElement(tag), properties, children);
export const shape = (tag, attributes = {}, ...children) =>
  dressed(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
export const button = (label, onclick, properties = {}) => element("button", { type: "button", onclick, ...properties }, label);

// The second click of a double click must not act again, nor on whatever has taken the button's place.
addEventListener("click", (event) => {
  if (event.detail < 2 || !event.target.closest("button") || event.target.closest("[data-repeats]")) return;
  event.preventDefault();
  event.stopPropagation();
}, { capture: true });

const shown = new WeakMap();

// Rebuilds only when `key` changes. Focus returns to the control of the same name, if there still is one,
// and what was being typed returns to the field with the same `data-draft`.
export function fill(parent, key, build) {
  if (shown.get(parent) === key) return;
  shown.set(parent, key);
  const name = (control) => [control.tagName, control.name, control.type === "radio" ? control.value : control.ariaLabel ?? (control.name || control.textContent)].join();
  const focused = parent.contains(document.activeElement) && name(document.activeElement);
  const typed = new Map([...parent.querySelectorAll("input[data-draft]")].map((input) => [input.dataset.draft, input.value]));
  parent.replaceChildren(...present([build()]));
  for (const input of parent.querySelectorAll("input[data-draft]")) input.value = typed.get(input.dataset.draft) ?? "";
  if (focused) [...parent.querySelectorAll("button, input, select, summary")].find((each) => name(each) === focused)?.focus({ preventScroll: true });
}

const items = new WeakMap();

// Keeps the items that have not changed, with whatever was typed or opened in them.
export function fillList(parent, things, identify, draw) {
  const before = items.get(parent) ?? new Map();
  const now = new Map(things.map((thing) => [identify(thing), before.get(identify(thing)) ?? element("li")]));
  items.set(parent, now);
  for (const [id, item] of before) if (!now.has(id)) item.remove();
  things.forEach((thing, index) => {
    const item = now.get(identify(thing));
    const focused = document.activeElement;
    if (parent.children[index] !== item) parent.insertBefore(item, parent.children[index] ?? null);
    if (item.contains(focused)) focused.focus({ preventScroll: true });
    draw(item, thing);
  });
}
