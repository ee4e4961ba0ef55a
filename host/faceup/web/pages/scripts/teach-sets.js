// The sets of dice that have been saved, and the form that begins a new one.

import { $, button, element, fill, fillList } from "./dom.js";
import { faceText } from "./words.js";

const title = (like) => state.titles[like];
const poor = (text) => element("li", { className: "poor" }, text);
let state, act, tell;

const typedSet = () => state.own.find(({ name }) => name === $("#name").value.trim().toLowerCase().split(/\s+/).join("-"));
const presentDefault = () => state.own.find((set) => set.default && state.shapes[set.like] === state.shapes[$("#like").value]);

export function drawSets(now, send, say) {
  const first = !state;
  [state, act, tell] = [now, send, say];
  if (first) {
    $("#like").append(...Object.keys(state.sets).map((value) => element("option", { value, selected: value === "d10" }, title(value))));
  }
  if (first || state.lesson) {
    $("#name").value = "";
    delete $("#default").dataset.chosen;
  }
  drawForm();
  fill($("#rivals"), state.troubles.join(), () => state.troubles.map(poor));
  fillList($("#own"), state.own, ({ name }) => name, (item, set) => fill(item, JSON.stringify(set), () => setView(set)));
}

// New dice become the default unless that would displace others, and then the label says so.
function drawForm() {
  const [known, usual, tick] = [typedSet(), presentDefault(), $("#default")];
  if (!tick.dataset.chosen) tick.checked = known ? known.marked_default : !usual;
  const instead = usual && usual !== known ? `, in place of ${usual.name}` : "";
  $("#default-means").textContent = `Use them whenever a check names no dice${instead}`;
  $("#begin button").textContent = known ? `Add to ${known.name}` : "Begin";
}

function setView(set) {
  const { name, like, faces, warnings } = set;
  const quiet = (label, onclick) => button(label, onclick, { className: "quiet", ariaLabel: `${label} ${name}` });
  const tick = element("input", { type: "checkbox", checked: set.default });
  tick.onchange = async () => {
    if (!(await act("default", { name, default: tick.checked }))) tick.checked = set.default;
  };
  const faceView = ({ face, worth, png }) =>
    element("figure", {}, png && element("img", { src: `data:image/png;base64,${png}`, alt: "" }), `${faceText(face)} = ${faceText(worth ?? "?")}`);
  return [
    element("h2", {}, name, like && ` · ${title(like)}`),
    element("div", { className: "row faces" }, faces.map(faceView)),
    element("ul", {}, warnings.map(poor)),
    like && element("label", { className: "tick" }, tick, `Use ${name} whenever a check names no dice`),
    element(
      "div",
      { className: "row" },
      like && button("Add or change faces", () => act("begin", { name, like, default: set.marked_default }), { ariaLabel: `Add or change faces of ${name}` }),
      quiet("Rename", () => rename(name)),
      quiet("Delete", () => remove(name)),
    ),
  ];
}

async function rename(name) {
  const to = prompt(`A new name for ${name}`, name);
  if (to && to !== name && (await act("rename", { name, to }))) {
    tell([`Renamed. A check or campaign that says dice=${name} needs the new name.`]);
  }
}

async function remove(name) {
  const deleted = confirm(`Delete ${name} and all that was taught of them?`) && (await act("delete", { name }));
  if (deleted) tell([`Deleted ${name}. Their files are in ${deleted.folder}, should you want them back.`]);
}

$("#name").oninput = () => {
  $("#like").value = typedSet()?.like ?? $("#like").value;
  drawForm();
};
$("#like").onchange = drawForm;
$("#default").onchange = ({ target }) => (target.dataset.chosen = "yes");
$("#begin").onsubmit = (event) => {
  event.preventDefault();
  act("begin", { name: $("#name").value, like: $("#like").value, default: $("#default").checked });
};
