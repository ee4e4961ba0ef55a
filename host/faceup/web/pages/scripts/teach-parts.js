// What the teaching page's views share.

import { element } from "./dom.js";
import { capital } from "./words.js";

export const image = ({ png }, alt = "") => element("img", { src: `data:image/png;base64,${png}`, alt });
export const line = (className) => (text) => element("li", { className }, text);
export const dot = ({ colour }) => element("span", { className: `dot ${colour}`, "aria-hidden": "true" });
export const plural = (kind) => kind.title.replace(/\bdie$/, "dice");

// A face with its picture, or with an empty place for one.
export const tile = (picture, label, ...more) =>
  element("li", {}, picture ? image(picture) : element("span", { className: "empty" }), capital(label), more);

export const kindNamed = ({ games }, name) => games.flatMap(({ kinds }) => kinds).find((kind) => kind.name === name);
