// After a roll that the camera saw: save it as misread, or teach a die that had to be asked about.

import { attempt, post } from "./daemon.js";
import { $, button, element } from "./dom.js";
import { enlarged } from "./tray.js";
import { faceText, titleOf } from "./words.js";

const declined = new Set();

export function misreadView(roll) {
  return roll.dice.some((die) => die.mark) && [button("Misread? Save this throw", () => saveThrow(roll)), offersView(roll)];
}

export function offersView(roll) {
  if (!roll.dice.some((die) => die.mark && die.source === "typed")) return null;
  const offers = element("div", { className: "offers" });
  attempt(`/teach/offers?roll=${roll.id}`).then((answer) => {
    const open = (answer.offers ?? []).filter(({ picture }) => !declined.has(picture.id));
    offers.append(...open.map((offer) => offerView(roll, offer)));
  });
  return offers;
}

function offerView(roll, { dice, faces, picture }) {
  const row = element("div", { className: "row", role: "status" });
  const accept = async (face) => {
    row.inert = true;
    if (await post("/teach/accept", { roll: roll.id, picture: picture.id, face })) {
      row.replaceChildren(`Added to ${dice} as ${faceText(face)}.`);
    }
    row.inert = false;
  };
  const decline = () => {
    declined.add(picture.id);
    row.replaceChildren("Nothing was added.");
  };
  row.append(
    element("img", { src: `data:image/png;base64,${picture.png}`, alt: "The face that was asked about" }),
    `Add this picture to ${dice}?`,
    ...faces.map((face) => button(`Add as ${faceText(face)}`, () => accept(face))),
    button("No", decline),
  );
  return row;
}

// The form lies outside all that is drawn again, so it stays while play goes on.
async function saveThrow(roll) {
  const id = `misread-${roll.id}`;
  const saved = $(`#${id}`) ? null : await post("/setup/misread", { roll: roll.id });
  if (!saved || $(`#${id}`)) return;
  const fields = saved.dice.map((die, index) => {
    const options = die.faces.map((value) => element("option", { value, selected: value === die.face }, faceText(value)));
    return element("select", { name: die.id, "aria-label": `True face of die ${index + 1}` }, options);
  });
  const given = saved.dice.every((die) => die.confirmed);
  const status = element("p", { role: "status" }, given ? "Saved with these true faces." : "Saved. What did they show?");
  const onsubmit = async (event) => {
    event.preventDefault();
    const labels = Object.fromEntries(new FormData(form));
    if (await post("/setup/misread", { roll: roll.id, labels })) {
      status.textContent = `Saved with its true faces in ${saved.folder}. The roll stands.`;
    }
  };
  const form = element(
    "form",
    { id, className: "misread", onsubmit, "aria-label": `Misread: ${titleOf(roll)}` },
    element("b", {}, titleOf(roll)),
    status,
    element("div", { className: "row" }, saved.dice.map((die, index) => element("label", {}, enlarged(die.mark), fields[index]))),
    element("div", { className: "row" }, element("button", { className: "main" }, "Confirm"), button("Close", () => form.remove())),
  );
  ($("#misreads") ?? document.body.appendChild(element("aside", { id: "misreads" }))).append(form);
}
