// The tray: its photo with each reading marked on it, or its live picture.

import { element } from "./dom.js";
import { livePicture } from "./live.js";
import { faceText } from "./words.js";

const MOST_PHOTOS = 6;
const address = (photo) => `/api/photos/${photo}`;

export function photoView(roll) {
  const marks = [
    ...roll.dice.map((die) => {
      const label = faceText(die.face) + (die.confirmed ? "" : "?");
      return [die.mark, label, die.counted ? "counted" : ""];
    }),
    ...roll.loose.map(({ mark, likely, reason }) =>
      reason ? [mark, `? ${reason}`, "doubtful"] : [mark, faceText(likely[0]), ""],
    ),
    ...roll.ignored.map((die) => [die.mark, "not counted", "ignored"]),
  ];
  // A roll of several throws has a photo of each.
  const photos = new Set([...marks.map(([mark]) => mark?.photo).filter(Boolean), roll.photo]);
  return [...photos].slice(-MOST_PHOTOS).map((photo) => markedPhoto(photo, marks.filter(([mark]) => mark?.photo === photo), roll.simulated));
}

function markedPhoto(photo, marks, simulated) {
  const drawn = marks.map(([{ x, y, width }, label, kind]) => {
    const style = { "--x": x, "--y": y, "--width": width };
    const className = `mark ${kind} ${y < 0.2 ? "high" : ""}`;
    return element("span", { className, style }, element("b", {}, label));
  });
  const picture = element("img", { src: address(photo), alt: "The tray, as it was read", loading: "lazy" });
  const link = element("a", { href: address(photo), target: "_blank", title: "Enlarge" }, picture);
  picture.onerror = () => link.parentElement.replaceWith(element("p", { className: "notes" }, "The photo is no longer kept."));
  return element("div", {}, link, drawn, simulated && element("span", { className: "caption" }, "Simulated"));
}

export function liveView(simulated) {
  const caption = element("span", { className: "caption" }, simulated ? "Simulated" : "Live");
  return [element("div", {}, livePicture(), caption)];
}

export function enlarged({ photo, x, y, width }) {
  const size = { width: 400, height: 400 };
  const canvas = element("canvas", { ...size, role: "img", "aria-label": "The die in question" });
  const picture = element("img", { src: address(photo) });
  picture.onload = () => {
    const side = 1.5 * width * picture.width;
    const [left, top] = [x * picture.width - side / 2, y * picture.height - side / 2];
    const context = canvas.getContext("2d");
    context.imageSmoothingQuality = "high";
    context.drawImage(picture, left, top, side, side, 0, 0, size.width, size.height);
  };
  return canvas;
}
