// A check under construction. Its games, kinds and fields all come from the daemon's menu.

import { chooser, collector, group, optionsOf } from "./choices.js";
import { padView } from "./dice-pad.js";
import { button, element } from "./dom.js";
import { signed } from "./words.js";

// Each campaign remembers its own choice of game.
const gameKey = (menu) => `faceup-game ${menu.games[0].title}`;

export class CheckForm {
  // `picked` holds only what a person has chosen, so that the rest follows the menu and the table's defaults.
  picked = {};
  modifiers = [[], []];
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
      const modifiers = kind.modified ? this.modifiers[side].map(({ name, value }) => `${value < 0 ? "" : "+"}${value}[${name}]`) : [];
      return [kind.name, who && `who=${who}`, ...said.map(([name, value]) => value && `${name}=${value}`), ...modifiers];
    });
    return `${game.name} ${sides.map((words) => words.filter(Boolean).join(" ")).join(" vs ")}`;
  }

  opposed = (menu) => this.#sides(menu).length > 1;

  view(menu) {
    const game = this.#game(menu);
    const [first, second] = this.#sides(menu);
    const named = (things) => things.map(({ name, title }) => [name, title]);
    const fields = ({ side, kind }, rare) => kind.fields.filter((field) => field.rare === rare).map((field) => this.#field(side, kind, field));
    const games = chooser("game", "Game", named(menu.games), game.name, (chosen) => {
      localStorage.setItem(gameKey(menu), chosen);
      this.#pick(gameKey(menu), chosen);
    });
    if (game.keys) return [games, padView(game.keys, this.expression, (text) => ((this.expression = text), this.typed()))];
    const rivals = [["", "Nobody"], ...(game.by_name ? menu.words.map((word, at) => [word, menu.people[at]]) : [["someone", "Someone"]])];
    const ontoggle = (event) => (this.unfolded = event.target.open);
    return [
      games,
      this.#chooser(`${game.name} kind 0`, "Check", named(game.kinds), first.kind.name),
      fields(first, false),
      this.#modifiers(first),
      game.opposable && this.#chooser(`${game.name} rival`, "Against", rivals, second ? this.picked[`${game.name} rival`] : ""),
      second && element(
        "div",
        { className: "rival", role: "group", "aria-label": "The opponent" },
        this.#chooser(`${game.name} kind 1`, "Check", named(game.kinds), second.kind.name),
        fields(second, false),
        fields(second, true),
        this.#modifiers(second),
      ),
      element("details", { open: this.unfolded, ontoggle }, element("summary", {}, "More"), fields(first, true)),
    ];
  }

  #game(menu) {
    const chosen = (this.picked[gameKey(menu)] ??= localStorage.getItem(gameKey(menu)) ?? "");
    return menu.games.find(({ name }) => name === chosen) ?? menu.games[0];
  }

  #sides(menu) {
    const game = this.#game(menu);
    const kind = (side) => game.kinds.find(({ name }) => name === this.picked[`${game.name} kind ${side}`]) ?? game.kinds[0];
    const rival = game.opposable && this.picked[`${game.name} rival`];
    const who = game.by_name && rival;
    const second = rival && (!who || menu.words.includes(who)) && { side: 1, kind: kind(1), who };
    return [{ side: 0, kind: kind(0) }, second].filter(Boolean);
  }

  #said(side, kind, field) {
    const picked = this.picked[`${side} ${kind.name} ${field.name}`];
    const offered = picked !== undefined && picked.split(",").every((each) => field.usual.includes(each) || (field.many && !each));
    return offered ? picked : field.start === field.default ? "" : field.start;
  }

  #field(side, kind, field) {
    const name = `${side} ${kind.name} ${field.name}`;
    const value = this.#said(side, kind, field);
    if (field.many) {
      const options = optionsOf(field).filter(([each]) => each !== field.default);
      return collector(field.title, options, value, (chosen) => this.#pick(name, chosen));
    }
    return field.usual.length > 1 && this.#chooser(name, field.title, optionsOf(field), value || field.start);
  }

  #modifiers({ side, kind }) {
    const taken = this.modifiers[side];
    const name = element("input", { name: `reason ${side}`, "data-draft": `reason ${side}`, "aria-label": "Reason for a modifier", placeholder: "such as cover", maxLength: 80 });
    const amount = element("input", { name: `amount ${side}`, "data-draft": `amount ${side}`, "aria-label": "Amount of a modifier", placeholder: "±", className: "amount", type: "number" });
    const add = () => {
      const reason = name.value.replace(/[[\]]/g, "").trim();
      if (!reason || !Number.isInteger(amount.valueAsNumber)) return (reason ? amount : name).focus();
      taken.push({ name: reason, value: amount.valueAsNumber });
      name.value = amount.value = "";
      this.changed();
    };
    // Enter adds the modifier, where it would otherwise roll without it.
    name.onkeydown = amount.onkeydown = (event) => void (event.key === "Enter" && (event.preventDefault(), add()));
    const chip = (each, at) => {
      const words = `${each.name} ${signed(each.value)}`;
      return button(`${words} ✕`, () => (taken.splice(at, 1), this.changed()), { className: "taken", "aria-label": `Remove ${words}` });
    };
    return kind.modified && group("Modifiers", "group", [taken.map(chip), name, amount, button("Add", add, { "aria-label": "Add the modifier" })]);
  }

  #chooser = (name, title, options, value) => chooser(name, title, options, value, (chosen) => this.#pick(name, chosen));

  #pick(name, value) {
    this.picked[name] = value;
    this.changed();
  }
}
