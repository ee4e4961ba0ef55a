// News for screen readers, and spoken aloud if that is switched on.

import { $ } from "./dom.js";

const toggle = $("#speech");
export const speaking = () => toggle?.getAttribute("aria-pressed") === "true";

export function announce(text) {
  // A new node, so that the same words twice are read twice.
  $("#news").replaceChildren(Object.assign(document.createElement("p"), { textContent: text }));
  if (!speaking()) return;
  speechSynthesis.cancel();
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(text), { lang: "en-GB" }));
}

if (toggle) {
  toggle.hidden = !("speechSynthesis" in window);
  toggle.setAttribute("aria-pressed", localStorage.getItem("faceup-speech") === "true");
  toggle.onclick = () => {
    toggle.setAttribute("aria-pressed", !speaking());
    localStorage.setItem("faceup-speech", speaking());
    announce(speaking() ? "Speech is on." : "Speech is off.");
  };
}
