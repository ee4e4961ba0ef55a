// Puts throws, and the rolls that Foundry did not ask for, in the chat. Each has one card, which is kept up to date.

import { escaped, notify } from "./text.js";

const SOURCES = { camera: "real dice, seen by the camera", rng: "software dice", typed: "typed faces" };

/** The time tells apart two journals' ids. @param {string} kind @param {FaceupRoll | FaceupThrow} thing */
const keyOf = (kind, thing) => `${kind} ${thing.id} ${thing.time}`;
/** @param {string} key */
const cardOf = (key) => game.messages?.find((message) => message.getFlag("faceup", "key") === key);

/** @param {FaceupThrow} thrown */
export async function showThrow(thrown) {
  const key = keyOf("throw", thrown);
  const sure = thrown.dice.every((die) => die.sure);
  if (!cardOf(key)) {
    if (thrown.roll !== null) return;
    if (!sure) return notify("A die was hard to read, so that throw was not sent. Throw again, or make it a roll at the table.");
  }
  const faces = thrown.dice.map((die) => (die.sure ? `${die.shape}: ${die.label}` : "?")).join(", ");
  await show(key, "Thrown", thrown.result || String(thrown.total ?? ""), [faces]);
}

/** @param {FaceupRoll} roll @param {import("./daemon.js").Daemon} daemon */
export async function showRoll(roll, daemon) {
  const key = keyOf("roll", roll);
  let card = cardOf(key);
  if (!card && !roll.verdict) return;
  if (!card) {
    // A throw that becomes a roll stays one card.
    /** @type {{ throws: FaceupThrow[] }} */
    const { throws } = await daemon.call("/api/throws?limit=10");
    card = throws.filter((each) => each.roll === roll.id).map((each) => cardOf(keyOf("throw", each))).find(Boolean);
  }
  const title = [roll.who, roll.label && `“${roll.label}”`, roll.title].filter(Boolean).join(" · ");
  if (!roll.verdict) return show(key, title, roll.state === "void" ? "Void" : "Not settled yet", roll.notes, card);
  const pools = [...new Set(roll.dice.map((die) => die.pool))].map((pool) => roll.dice.filter((die) => die.pool === pool));
  const faces = pools.map((dice) => dice.map((die) => die.label + (die.confirmed ? "" : "?")).join(", ")).join(" / ");
  const camera = roll.simulated ? "simulated dice" : roll.photographed ? "dice in a photograph" : SOURCES.camera;
  const sources = [...new Set(roll.dice.map(({ source }) => (source === "camera" ? camera : SOURCES[source])))].join("; ");
  await show(key, title, `${roll.verdict.label} ${roll.verdict.margin}`.trim(), [roll.text, `${faces} (${sources})`, ...roll.notes], card);
}

/** Who gets a new card, by the mode that the chat is set to. Foundry applies that only to messages with its own rolls. */
function audience() {
  // Foundry 14 renamed the setting, and dropped "roll" from its values.
  const setting = /** @type {"rollMode"} */ ((game.release?.generation ?? 0) < 14 ? "rollMode" : "messageMode");
  const mode = String(game.settings?.get("core", setting)).replace(/roll$/, "");
  if (["public", "ic"].includes(mode)) return {};
  const readers = game.users?.filter((user) => (mode === "self" ? user.isSelf : user.isGM));
  return { whisper: readers?.map((user) => user.id), blind: mode === "blind" };
}

/** @param {string} key @param {string} title @param {string} outcome @param {string[]} lines */
async function show(key, title, outcome, lines, card = cardOf(key)) {
  const content = [
    `<p><strong>${escaped(title)}</strong></p>`,
    outcome && `<div class="dice-roll"><div class="dice-result"><h4 class="dice-total">${escaped(outcome)}</h4></div></div>`,
    ...lines.map((line) => `<p>${escaped(line)}</p>`),
  ].join("");
  // Foundry tidies the content that it keeps, so the flag has it as it was sent.
  const data = { content, flags: { faceup: { key, text: content } } };
  if (!card) await ChatMessage.implementation.create({ ...data, ...audience() });
  else if (card.isAuthor && card.getFlag("faceup", "text") !== content) await card.update(data);
}
