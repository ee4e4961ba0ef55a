// A check under construction. Its games, kinds and fields all come from the daemon's menu.

import { chooser, collector, group, optionsOf, valuesOf } from "./choices.js";
import { namedNumber } from "./conditions.js";
import { padView } from "./dice-pad.js";
import { button, element } from "./dom.js";
import { signed } from "./words.js";

const MOST_TARGETS = 20; // that lie open
// Each campaign remembers its own choice of game.
const gameKey = (menu) => `faceup-game ${menu.games[0].title}`;

export class CheckForm {
  // `picked` holds only what a person has chosen, so that the rest follows the menu and the table's defaults.
  picked = {};
  modifiers = [[], []];
  #adders = [];
  expression = "";
  unfolded = false;

  // `changed` draws the form again. `typed` is for changes that the form shows already.
  constructor(changed, typed) {
    Object.assign(this, { changed, typed });
  }

  notation(menu) {
    const game = this.#game(menu);
    if (game.keys) return this.expression;
    const sides = this.#sides(menu).map(({ side, kind, who }) => {
      const said = kind.fields.map((field) => [field.name, this.#said(side, kind, field)]);
      return [kind.name, who && `who=${who}`, ...said.map(([name, value]) => value && `${name}=${value}`), this.added(menu, side)];
    });
    return `${game.name} ${sides.map((words) => words.filter(Boolean).join(" ")).join(" vs ")}`;
  }

  // The named modifiers that the form shows, as notation. One that is typed counts before it is added.
  added(menu, side = 0) {
    const shown = !this.#game(menu).keys && this.#sides(menu)[side].kind.modified;
    const every = [...this.modifiers[side], this.#adders[side]?.typed()].filter(Boolean);
    return shown ? every.map(({ name, value }) => `${value < 0 ? "" : "+"}${value}[${name}]`).join(" ") : "";
  }

  // One fighter's range and cover would be wrong for the next.
  clear() {
    this.dropModifiers(0, 1);
    for (const name of Object.keys(this.picked)) if (/^[01] /.test(name)) delete this.picked[name];
  }

  dropModifiers(...sides) {
    for (const side of sides) {
      this.modifiers[side] = [];
      this.#adders[side]?.clear();
    }
  }

  // Forgets what was chosen for a side's last character, or for the last value of one of its fields.
  reset(menu, side, cause) {
    if (cause === "who") this.dropModifiers(side);
    for (const kind of menu.games.flatMap((game) => game.kinds)) {
      for (const field of kind.fields) if (field.reset_by === cause) delete this.picked[`${side} ${kind.name} ${field.name}`];
    }
  }

  opposed = (menu) => this.#sides(menu).length > 1;

  // One tap sets the form to a check from someone's sheet, whatever it showed before.
  shortcutsView(menu, shortcuts) {
    const [{ kind: now }, rival] = this.#sides(menu);
    const shortcut = (each) => {
      const said = ([name, value]) => now.fields.some((field) => field.name === name && (this.#said(0, now, field) || field.start) === value);
      const chosen = this.#game(menu).by_name && now.name === each.kind && Object.entries(each.values).every(said);
      const take = () => (this.take(menu, each, rival && now.name === each.kind), this.changed());
      return button(each.title, take, { "aria-pressed": Boolean(chosen) });
    };
    return shortcuts.length && group("Sheet", "group", shortcuts.map(shortcut));
  }

  take(menu, { kind, values }, opposed = false) {
    const { name } = menu.games.find((game) => game.by_name);
    Object.assign(this.picked, { [gameKey(menu)]: name, [`${name} kind 0`]: kind });
    if (!opposed) this.picked[`${name} rival`] = "";
    for (const field of Object.keys(values)) this.reset(menu, 0, field);
    for (const [field, value] of Object.entries(values)) this.picked[`0 ${kind} ${field}`] = value;
  }

  view(menu) {
    const game = this.#game(menu);
    const [first, second] = this.#sides(menu);
    const named = (things) => things.map(({ name, title }) => [name, title]);
    const fields = ({ side, kind }, rare) => kind.fields.filter((field) => field.rare === rare).map((field) => this.#field(menu, side, kind, field));
    const games = chooser("game", "Game", named(menu.games), game.name, (chosen) => {
      localStorage.setItem(gameKey(menu), chosen);
      this.#pick(gameKey(menu), chosen);
    });
    if (game.keys) return [games, padView(game.keys, this.expression, (text) => ((this.expression = text), this.typed()))];
    const rivals = [["", "Nobody"], ...(game.by_name ? menu.words.map((word, at) => [word, menu.people[at]]) : [["someone", "Someone"]])];
    const oppose = (chosen) => (this.reset(menu, 1, "who"), this.#pick(`${game.name} rival`, chosen));
    const ontoggle = (event) => (this.unfolded = event.target.open);
    return [
      games,
      game.kinds.length > 1 && this.#chooser(`${game.name} kind 0`, "Check", named(game.kinds), first.kind.name),
      fields(first, false),
      this.#modifiers(first),
      game.opposable && first.kind.opposable && chooser(`${game.name} rival`, "Against", rivals, second ? this.picked[`${game.name} rival`] : "", oppose),
      second && element(
        "div",
        { className: "rival", role: "group", "aria-label": "The opponent" },
        this.#chooser(`${game.name} kind 1`, "Check", named(game.kinds.filter((kind) => kind.opposable)), second.kind.name),
        fields(second, false),
        fields(second, true),
        this.#modifiers(second),
      ),
      first.kind.fields.some((field) => field.rare) && element("details", { open: this.unfolded, ontoggle }, element("summary", {}, "More"), fields(first, true)),
    ];
  }

  #game(menu) {
    const chosen = (this.picked[gameKey(menu)] ??= localStorage.getItem(gameKey(menu)) ?? "");
    return menu.games.find(({ name }) => name === chosen) ?? menu.games[0];
  }

  #sides(menu) {
    const game = this.#game(menu);
    const kind = (side) => game.kinds.find(({ name }) => name === this.picked[`${game.name} kind ${side}`]) ?? game.kinds[0];
    const rival = game.opposable && kind(0).opposable && this.picked[`${game.name} rival`];
    const who = game.by_name && rival;
    const second = rival && (!who || menu.words.includes(who)) && { side: 1, kind: kind(1), who };
    return [{ side: 0, kind: kind(0) }, second].filter(Boolean);
  }

  #said(side, kind, field) {
    const picked = this.picked[`${side} ${kind.name} ${field.name}`];
    const offered = picked !== undefined && picked.split(",").every((each) => valuesOf(field).includes(each) || (field.many && !each));
    return offered ? picked : field.start === field.default ? "" : field.start;
  }

  #field(menu, side, kind, field) {
    const most = field.labels.some((label) => menu.people.includes(label) || menu.creatures.includes(label)) ? MOST_TARGETS : undefined;
    const name = `${side} ${kind.name} ${field.name}`;
    const value = this.#said(side, kind, field);
    const choose = (chosen) => (this.reset(menu, side, field.name), this.#pick(name, chosen));
    if (field.many) {
      const options = optionsOf(field).filter(([each]) => each !== field.default);
      return collector(field.title, options, value, choose, most);
    }
    return field.usual.length > 1 && chooser(name, field.title, optionsOf(field), value || field.start, choose, most);
  }

  #modifiers({ side, kind }) {
    const taken = this.modifiers[side];
    const adder = namedNumber(side, "modifier", "such as cover", (name, value) => (taken.push({ name, value }), this.changed()));
    this.#adders[side] = adder;
    for (const control of adder.controls) control.oninput = this.typed;
    const chip = (each, at) => {
      const words = `${each.name} ${signed(each.value)}`;
      return button(`${words} ✕`, () => (taken.splice(at, 1), this.changed()), { className: "taken", "aria-label": `Remove ${words}` });
    };
    return kind.modified && group("Modifiers", "group", [taken.map(chip), adder.controls]);
  }

  #chooser = (name, title, options, value) => chooser(name, title, options, value, (chosen) => this.#pick(name, chosen));

  #pick(name, value) {
    this.picked[name] = value;
    this.changed();
  }
}
