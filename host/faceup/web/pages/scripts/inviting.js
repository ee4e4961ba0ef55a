// Links, with their QR codes, for players' phones, a TV and a stream.

import { attempt, fetched } from "./daemon.js";
import { $, button, element } from "./dom.js";

const OTHERS = { table: "Table", watch: "Watching", master: "My phone", overlay: "OBS" };
const NOTES = {
  table: "For the screen that all can see. It can also ask for rolls, and set up the camera.",
  watch: "It shows the open rolls and the history, and can change nothing. It is short enough to type on a TV.",
  master: "Keep this from the players. The phone will warn you first, since faceup signs its own certificate: choose Advanced or Show Details, and go on.",
  overlay: "If OBS may start before faceup, use the overlay's file, under Online.",
};

// The dialog covers the page's own line for trouble. The last link goes too, as it is not the one asked for.
const refuse = (error) => $("#invitation").replaceChildren(element("p", { className: "failure" }, error));

async function show(title, path) {
  const invitation = await attempt(`/master/links/${path}`);
  if (invitation.error) return refuse(invitation.error);
  $("#invitation").replaceChildren(
    element("h3", {}, title),
    invitation.lan
      ? element("img", { src: invitation.code, alt: `QR code: ${title}` })
      : element("p", { className: "critical" }, "This link works on this computer only. For phones and TVs, start faceup with --lan."),
    element("input", { value: invitation.link, readOnly: true, "aria-label": "Link", onfocus: (event) => event.target.select() }),
  );
  if (path === "master" && !invitation.lan) return;
  if (NOTES[path]) $("#invitation").append(element("p", {}, NOTES[path]));
}

const showPlayer = (name) => show(`For ${name}`, `player?who=${encodeURIComponent(name)}`);

$("#invite").onclick = async () => {
  const { players } = (await fetched("/display/menu")) ?? { players: [] };
  $("#guests").replaceChildren(
    ...players.map((name) => button(name, () => showPlayer(name))),
    ...Object.entries(OTHERS).map(([path, title]) => button(title, () => show(title, path), { className: "quiet" })),
  );
  $("#invitation").replaceChildren();
  $("#inviting").showModal();
};

$("#guest").onsubmit = (event) => {
  event.preventDefault();
  showPlayer($("#guest input").value);
};

$("#renew").onclick = async () => {
  if (!confirm("Cancel all players' links? Each player will have to scan a new code.")) return;
  const { error } = await attempt("/master/links/renew", { fields: {} });
  if (error) refuse(error);
  else $("#invitation").replaceChildren("The players' old links no longer work.");
};
