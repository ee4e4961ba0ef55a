// What a person can do about an open roll. A doubtful die is enlarged, and one tap settles it.

import { post } from "./daemon.js";
import { button, element } from "./dom.js";
import { enlarged } from "./tray.js";
import { faceText } from "./words.js";

export function questionView(roll, mayAnswer) {
  const answer = (choice, label, className = "") =>
    button(label, () => post(`/api/rolls/${roll.id}/answer`, { choice, revision: roll.revision }), { className });
  const faceButton = (face, size) => answer(`face:${face}`, faceText(roll.question.labels[roll.question.faces.indexOf(face)] ?? face), `face ${size}`);
  const likely = roll.choices.filter(({ key }) => key.startsWith("face:")).map(({ key }) => key.slice("face:".length));
  const rest = (roll.question?.faces ?? []).filter((face) => !likely.includes(face));
  const actions = roll.choices.filter(({ key }) => !key.startsWith("face:"));
  const rows = [
    likely.map((face) => faceButton(face, "likely")),
    rest.map((face) => faceButton(face, "")),
    actions.map(({ key, label }) => answer(key, label)),
  ];
  return element(
    "div",
    { className: "question" },
    roll.question && enlarged(roll.question.mark),
    mayAnswer && element("div", {}, rows.map((row) => element("div", { className: "row" }, row)), typedView(roll)),
  );
}

function typedView(roll) {
  const wanted = roll.pools.map((_, at) => at).filter((at) => roll.awaited[at].length);
  const example = (at, usual) => roll.face_names[at]?.slice(-roll.awaited[at].length).slice(0, 2).join(",") || usual;
  const placeholder = `such as ${example(wanted[0], "4,1")}${wanted.length > 1 && !roll.sides ? `/${example(wanted[1], "2")}` : ""}`;
  const names = roll.face_names.map((each, at) => each.length && [roll.pools[at], each.join(" ")].filter(Boolean).join(": ")).filter(Boolean);
  const input = element("input", { name: "faces", "data-draft": roll.id, placeholder, autocomplete: "off", required: true });
  const onsubmit = (event) => {
    event.preventDefault();
    const faces = input.value;
    input.value = "";
    post(`/api/rolls/${roll.id}/faces`, { faces }).then((done) => done || (input.value ||= faces));
  };
  const label = element("label", { className: "row grow" }, "Or type the faces", input);
  return element("form", { className: "row typed", onsubmit }, label, element("button", {}, "Use these"), names.length > 0 && element("small", {}, names.join(" / ")));
}

export const undoButton = (roll) => button("Undo", () => post("/api/undo", { roll: roll.id }));
