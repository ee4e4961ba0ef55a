// A lesson's groups of pictures. A group's form is kept while throws add to it.

import { $, button, element, fill, fillList } from "./dom.js";
import { faceText } from "./words.js";

const editing = new Set(); // groups that have a name or a numeral, and whose form is open
let lesson, act;

const tidied = (text) => text.trim().normalize().toLowerCase().split(/\s+/).join("-");
const image = ({ png }, alt) => element("img", { src: `data:image/png;base64,${png}`, alt });
const current = (id) => lesson.groups.find((group) => group.id === id);
const redraw = () => drawGroups(lesson, act);

export function drawGroups(now, send) {
  [lesson, act] = [now, send];
  const groups = lesson?.groups ?? [];
  const numerals = groups.filter(({ id, plain }) => plain && !editing.has(id));
  const cards = groups.filter((group) => !numerals.includes(group));
  const unnamedFirst = [...cards.filter(({ face }) => !face), ...cards.filter(({ face }) => face)];
  fillList($("#groups"), unnamedFirst, ({ id }) => id, drawGroup);

  $("#numerals").hidden = !numerals.length;
  fill($("#numerals .row"), numerals.map(({ id }) => id).join(), () =>
    numerals.map(({ id, worth, pictures }) => button([image(pictures[0], ""), faceText(worth)], () => edit(id), { className: "picture" })),
  );
  const suggested = groups.filter((group) => group.looks_like);
  fill($("#agree"), suggested.map(({ id, looks_like }) => id + looks_like).join(), () =>
    suggested.length > 1 && button(`Yes to all ${suggested.length} guesses`, () => suggested.forEach(agree), { className: "main" }),
  );
}

function edit(id) {
  editing.add(id);
  redraw();
  $(`#group-${id} input`).focus();
}

const agree = ({ id, looks_like }) => act("name", { group: id, face: looks_like });

function drawGroup(item, group) {
  const { id, face, worth, pictures, needs, looks_like } = group;
  if (!item.id) item.append(element("div", { className: "row" }), element("div", { className: "row" }), element("div"));
  const [strip, guess, naming] = item.children;
  const asking = !face || !worth || editing.has(id);
  Object.assign(item, { id: `group-${id}`, className: asking ? "unnamed" : "" });

  fill(strip, `${pictures.map((picture) => picture.id)} ${needs} ${face}`, () => [
    pictures.map((picture, at) => {
      const alt = `Take out picture ${at + 1} of ${face ?? "this face"}`;
      return button(image(picture, alt), () => act("take-out", { picture: picture.id }), { className: "picture", title: "Take this picture out" });
    }),
    needs > 0 && element("span", { className: "needs" }, `${needs} more`),
  ]);
  const model = lesson.groups.find((other) => looks_like && other.face === looks_like);
  fill(guess, looks_like, () => model && [
    element("span", { className: "picture" }, image(model.pictures[0], looks_like)),
    element("b", {}, `Is it ${looks_like}?`),
    button("Yes", () => agree(group), { className: "main", ariaLabel: `Yes, it is ${looks_like}` }),
  ]);
  fill(naming, asking ? "form" : `${face} ${worth} ${needs > 0}`, () => (asking ? formView(group) : nameView(group)));
  if (asking && naming.querySelector("form")) offerWorths(naming.firstChild, group);
}

function nameView({ id, face, worth, needs }) {
  const name = element("b", { className: needs ? "" : "fine" }, `${faceText(face)} = ${faceText(worth)}`);
  return element("div", { className: "row" }, name, button("Change", () => edit(id), { className: "quiet", ariaLabel: `Change ${face}` }));
}

function formView(group) {
  const { id, face, numeral } = group;
  const input = element("input", { name: "face", value: face ?? numeral ?? "", placeholder: "It shows…", ariaLabel: "It shows", autocomplete: "off", autocapitalize: "none", required: true });
  const select = element("select", { name: "worth", ariaLabel: "Worth" });
  const discard = () => {
    const { face } = current(id);
    if (!face || confirm(`Forget ${face} and its pictures?`)) act("discard", { group: id });
  };
  const form = element("form", { className: "row" }, input, select, element("button", {}, "Name"), button("Discard", discard, { className: "quiet" }));
  select.onchange = () => (form.dataset.chosen = select.value);
  input.oninput = () => offerWorths(form, current(id));
  form.onsubmit = (event) => {
    event.preventDefault();
    name(current(id), form);
  };
  offerWorths(form, group);
  return form;
}

// Shows who has each worth. Until the user chooses one, it follows the name, or is the highest that is free.
function offerWorths(form, group) {
  const [typed, select] = [tidied(form.elements.face.value), form.elements.worth];
  const others = lesson.groups.filter(({ id }) => id !== group.id);
  const holder = (worth) => others.find((other) => other.worth === worth);
  const label = (worth) => `= ${faceText(worth)}${holder(worth) ? " (taken)" : ""}`;
  fill(select, lesson.worths.map(label).join(), () => lesson.worths.map((value) => element("option", { value }, label(value))));
  const namesake = others.find((other) => other.face === typed && other.worth);
  const spelt = [typed, { star: "*", 0: "10" }[typed]].find((worth) => lesson.worths.includes(worth));
  const kept = group.face && group.worth;
  select.value = namesake?.worth ?? form.dataset.chosen ?? kept ?? spelt ?? lesson.unseen.at(-1) ?? lesson.worths.at(-1);
  select.disabled = Boolean(namesake);
}

// Sends each name and worth that is still only on screen. Gives false at the first that is not taken.
export async function nameAll() {
  for (const { id } of lesson.groups) {
    const form = $(`#group-${id} form`);
    await form?.sending;
    if (form?.isConnected && form.elements.face.value.trim() && !(await name(current(id), form))) return false;
  }
  return true;
}

async function name(group, form) {
  const [face, worth] = [tidied(form.elements.face.value), form.elements.worth.value];
  const others = lesson.groups.filter(({ id }) => id !== group.id);
  const namesake = others.find((other) => other.face === face);
  const rival = !namesake && (worth !== group.worth || !group.face) && others.find((other) => other.worth === worth && face !== worth);
  if (namesake?.pictures.length && face !== group.looks_like && !confirm(`There are pictures of ${face} already. Is this the same face?`)) return;
  if (rival && !confirm(`${rival.face ?? "A plain numeral"} is worth ${faceText(worth)} already. Is ${face} really worth the same?`)) return;
  if (form.sending) return;
  const typing = document.activeElement === form.elements.face;
  const named = await (form.sending = act("name", { group: group.id, face, worth }));
  form.sending = null;
  if (!named) return;
  editing.delete(group.id);
  redraw();
  if (typing && document.activeElement === document.body) $("#groups input")?.focus();
  return true;
}
