// Stands in for a page until its key is known.

import { $, element, fill } from "./dom.js";
import { everyKey, keep, keyIn, pageKey } from "./keys.js";

const MASTERS = ["/master", "/campaign"].includes(location.pathname);

export function admit(admitted) {
  $("main").hidden = !admitted;
  $("#gate").hidden = admitted;
  fill($("#gate"), admitted, () => !admitted && tokenForm());
  return admitted;
}

// For another device, to which faceup shows nothing without a link. It hides all the rest of the page.
export function askForLink() {
  if ($("#no-link")) return;
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
  document.body.className = "no-link";
  document.body.append(element("main", { id: "no-link" }, element("h1", {}, "This page needs a link"), MASTERS ? tokenForm() : linkForm()));
}

const tokenForm = () => [
  element("p", {}, pageKey() && "That token is not this table's. ", "This page is the game master's. Open the “Game master” link that faceup printed, or that ", element("code", {}, "faceup links"), " shows."),
  keyForm("Or give the token", { type: "password" }),
];

const linkForm = () => [
  element("p", {}, everyKey().some(Boolean) && "The link that this device had does not work here. ", location.pathname === "/camera" ? "Scan the code under Set-up." : "Ask the game master for one, which is under Invite."),
  keyForm("Or type what follows “key=” in it", { autocapitalize: "none", spellcheck: false }),
];

function keyForm(label, properties) {
  const input = element("input", { required: true, ...properties });
  const onsubmit = (event) => {
    event.preventDefault();
    const given = input.value.trim();
    keep(given.includes("#key=") ? keyIn(given) : given);
    location.reload();
  };
  return element("form", { className: "row", onsubmit }, element("label", { className: "row grow" }, label, input), element("button", {}, "Enter"));
}
