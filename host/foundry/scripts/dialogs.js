// Fills Foundry's dialogs that wait for dice. Each set of empty places becomes one roll at the table.
// Foundry decides who may see a roll only after it has the dice. So each is private until the chat shows it to all.

import { Refusal } from "./daemon.js";
import { showPrompt } from "./prompt.js";
import { notify } from "./text.js";

export const METHOD = "faceup";
export const LABEL = "for Foundry";
const SHAPES = ["d4", "d6", "d8", "d10", "d12", "d20", "d100"];
const REMEMBERED = 20;

/**
 * @typedef {foundry.applications.dice.RollResolver.Any} Dialog
 * @typedef {{ shape: string, count: number }} Term
 * @typedef {{ terms: Term[], places: string, roll?: FaceupRoll, failed?: boolean }} Request
 */

export class Dialogs {
  #daemon;
  /** @type {Map<Dialog, Request>} */
  #requests = new Map();
  /** @type {{ roll: FaceupRoll, source: Roll }[]} With Foundry's roll that got its dice. */
  #delivered = [];

  /** @param {import("./daemon.js").Daemon} daemon */
  constructor(daemon) {
    this.#daemon = daemon;
  }

  /** No dialog outlasts a reload, and its roll would take the next throw. */
  async cancelLeftOvers() {
    /** @type {{ rolls: FaceupRoll[] }} */
    const { rolls } = await this.#daemon.call("/api/private");
    for (const roll of rolls.filter(({ label }) => label === LABEL)) await this.#cancel(roll);
  }

  /**
   * Asks for the dice that a dialog lacks, unless that is under way.
   * @param {Dialog} dialog
   */
  async ask(dialog) {
    const [terms, places] = [lacking(dialog), emptyPlaces(dialog)];
    if (this.#requests.get(dialog)?.places === places) return;
    void this.withdraw(dialog); // the player has let Foundry roll what was asked for
    if (!terms.length) return;
    /** @type {Request} */
    const request = { terms, places };
    this.#requests.set(dialog, request);
    const check = `${terms.map(({ shape, count }) => count + shape).join("+")} # ${LABEL}`;
    try {
      request.roll = await this.#daemon.call("/api/rolls", { check, private: true, key: `foundry-${foundry.utils.randomID(24)}` });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return this.#fail(request, error.message);
    }
    if (this.#requests.get(dialog) !== request) return this.#cancel(request.roll);
    await this.refresh(); // its events may have come before its answer
  }

  /** @param {Dialog} dialog */
  async withdraw(dialog) {
    const request = this.#requests.get(dialog);
    this.#requests.delete(dialog);
    showPrompt(dialog);
    await this.#cancel(request?.roll);
  }

  /**
   * Shows the table the dice of each roll in a message that everyone in Foundry can see.
   * @param {ChatMessage} message
   */
  async reveal({ rolls, whisper, blind }) {
    if (whisper.length || blind) return;
    for (const { roll, source } of this.#delivered) {
      // A message has copies of its rolls. One that was made again keeps the mark, but seldom the total.
      const shown = rolls.some((each) => marked(each).faceup === marked(source).faceup && each.total === source.total);
      if (shown) await this.#daemon.call(`/api/rolls/${roll.id}/reveal`, {}).catch(ignoreRefusal);
    }
  }

  /** Looks again at each roll that a dialog waits for. */
  async refresh() {
    for (const { roll, failed } of [...this.#requests.values()]) {
      if (roll && !failed) await this.#daemon.call(`/api/rolls/${roll.id}`).then((now) => this.hear(now), ignoreRefusal);
    }
  }

  /** @param {FaceupRoll} roll */
  hear(roll) {
    /** @param {FaceupRoll | undefined} other */
    const same = (other) => other?.id === roll.id && other.time === roll.time && other.revision <= roll.revision;
    const used = this.#delivered.find((each) => same(each.roll));
    if (used && used.roll.text !== roll.text) {
      used.roll = roll;
      notify(`A roll changed after Foundry had it. Put it right by hand: ${roll.text}`);
    }
    for (const [dialog, request] of [...this.#requests]) {
      if (request.failed || !same(request.roll)) continue;
      request.roll = roll;
      showPrompt(dialog, roll, (choice) => this.#answer(roll, choice));
      if (roll.state === "void") this.#fail(request, roll.notes.join(" "));
      if (roll.state === "resolved") this.#deliver(dialog, request, roll);
    }
  }

  /** @param {Dialog} dialog @param {Request} request @param {FaceupRoll} roll */
  #deliver(dialog, request, roll) {
    const { terms, places } = request;
    const results = terms.map(({ shape }, pool) => resultsOf(roll, pool, shape));
    // The game master may have changed the check meanwhile.
    const fits = terms.every(({ count }, pool) => results[pool].length === count);
    if (!fits || emptyPlaces(dialog) !== places) return this.#fail(request, `These dice were not used: ${roll.text}`);
    this.#requests.delete(dialog);
    this.#delivered = [...this.#delivered, { roll, source: dialog.roll }].slice(-REMEMBERED);
    if (!this.#delivered.slice(0, -1).some(({ source }) => source === dialog.roll)) marked(dialog.roll).faceup = foundry.utils.randomID();
    if (roll.dice.some((die) => die.source === "rng")) notify(roll.notes.join(" ") || "Those were software dice.");
    terms.forEach(({ shape }, pool) => results[pool].forEach((result) => dialog.registerResult(METHOD, shape, result)));
  }

  /** @param {FaceupRoll} roll @param {string} choice */
  #answer({ id, revision }, choice) {
    this.#daemon.call(`/api/rolls/${id}/answer`, { choice, revision }).catch((error) => notify(error.message));
  }

  /** @param {Request} request @param {string} why */
  #fail(request, why) {
    request.failed = true;
    if (!this.#daemon.closed) notify(`${why} Submit the dialog, and Foundry rolls the dice itself.`);
  }

  /** @param {FaceupRoll | undefined} roll */
  async #cancel(roll) {
    if (roll) await this.#daemon.call(`/api/rolls/${roll.id}/answer`, { choice: "cancel" }).catch(ignoreRefusal);
  }
}

/** @param {Roll} roll @returns {Marked} */
const marked = (roll) => roll.options;

/** The roll has ended already, or is gone. @param {unknown} error */
function ignoreRefusal(error) {
  if (!(error instanceof Refusal)) throw error;
}

/** Tells one state of a dialog from the next. @param {Dialog} dialog */
function emptyPlaces(dialog) {
  const inputs = [...(dialog.element?.querySelectorAll("input") ?? [])];
  return inputs.flatMap((input, at) => (awaitedShape(input) ? [at] : [])).join();
}

/** @param {HTMLInputElement} input */
function awaitedShape(input) {
  const { method, denomination } = input.parentElement?.dataset ?? {};
  return method === METHOD && !input.disabled && !input.value ? SHAPES.find((shape) => shape === denomination) : undefined;
}

/**
 * A dialog's empty places, term by term, in the order in which Foundry fills them. Two terms of one shape stay
 * apart, so that nothing but the throw says which die is whose.
 * @param {Dialog} dialog
 * @returns {Term[]}
 */
export function lacking(dialog) {
  /** @type {Map<string, Term>} */
  const terms = new Map();
  for (const input of dialog.element?.querySelectorAll("input") ?? []) {
    const shape = awaitedShape(input);
    if (shape) terms.set(input.name, { shape, count: 1 + (terms.get(input.name)?.count ?? 0) });
  }
  return [...terms.values()];
}

/**
 * To Foundry a d100 is one result. At the table it is a tens die and a d10.
 * @param {FaceupRoll} roll @param {number} pool @param {string} shape
 */
function resultsOf(roll, pool, shape) {
  /** @param {string} wanted */
  const faces = (wanted) => roll.dice.filter((die) => die.pool === pool && die.shape === wanted && die.confirmed).map((die) => Number(die.face));
  if (shape !== "d100") return faces(shape);
  return faces("d10").map((units, at) => (faces("d100")[at] + (units % 10)) || 100);
}
