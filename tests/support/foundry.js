// A stand-in for the few parts of Foundry that the module calls. Its chat and settings outlast a reload.

const kept = (name, otherwise) => JSON.parse(localStorage.getItem(name)) ?? otherwise;
const keep = (name, value) => localStorage.setItem(name, JSON.stringify(value));
const make = (tag, fields = {}) => Object.assign(document.createElement(tag), fields);
const [hooks, settings] = [{}, {}];
const call = (name, ...given) => hooks[name]?.forEach((hook) => hook(...given));
const on = (name, hook) => (hooks[name] ??= []).push(hook);

class RollResolver {
  roll = { options: {} };
  element = make("form", { innerHTML: '<button type="submit">Submit</button>' });
  #submit = this.element.querySelector("button");

  // A term is like 2d6, or 1d6x to explode. A die that nobody gives is rolled by Foundry: here it is always 1.
  async evaluate(formula) {
    const terms = formula.split("+").map((text) => {
      const [, count, denomination, explodes] = /(\d+)(d\d+)(x?)/.exec(text);
      const term = { id: foundry.utils.randomID(), denomination, explodes };
      return { ...term, inputs: Array.from({ length: count }, () => this.#place(term)) };
    });
    document.body.append(this.element);
    call("renderRollResolver", this, this.element);
    await new Promise((done) => (this.element.onsubmit = (event) => done(event.preventDefault())));
    this.#submit.disabled = true;
    const results = terms.map((term) => term.inputs.map(taken));
    for (const [at, term] of terms.entries()) {
      for (const result of results[at]) if (term.explodes && `d${result}` === term.denomination) results[at].push(await this.#another(term));
    }
    this.close();
    this.roll.total = results.flat().reduce((sum, each) => sum + each);
    return results;
  }

  close() {
    this.element.remove();
    this.element = null;
    call("closeRollResolver", this);
  }

  registerResult(method, denomination, result) {
    const mine = ({ parentElement: { dataset } }) => dataset.method === method && dataset.denomination === denomination;
    const inputs = [...this.element.querySelectorAll("input:enabled")];
    const input = inputs.find((each) => mine(each) && !each.value);
    if (!input || !Number.isInteger(result) || result < 1 || result > input.max) throw new Error(`Foundry can't use ${denomination}: ${result}`);
    input.value = result;
    if (input.given) input.given();
    else if (inputs.every((each) => each.readOnly && each.value)) this.element.requestSubmit(this.#submit);
    return true;
  }

  #place({ id, denomination }) {
    const method = kept("manual", []).includes(denomination) ? "manual" : "faceup";
    const input = make("input", { name: id, type: "number", max: denomination.slice(1), readOnly: CONFIG.Dice.fulfillment.methods[method].interactive && method !== "manual" });
    const label = make("label", { textContent: denomination });
    Object.assign(label.dataset, { method, denomination });
    label.append(input);
    this.element.append(label);
    return input;
  }

  #another(term) {
    const input = this.#place(term);
    return new Promise((done) => (input.given = () => done(taken(input))));
  }
}

function taken(input) {
  Object.assign(input, { value: input.value || 1, disabled: true });
  return input.valueAsNumber;
}

function drawChat() {
  document.querySelector("#chat").replaceChildren(...kept("chat", []).filter(({ content }) => content).map(({ content }) => make("li", { innerHTML: content })));
}

async function save(at, data) {
  await new Promise((wake) => setTimeout(wake, 20)); // Foundry's server answers first
  const chat = kept("chat", []);
  const message = { rolls: [], whisper: [], blind: false, flags: {}, ...chat[at], ...data };
  chat[at ?? chat.length] = message;
  keep("chat", chat);
  drawChat();
  call(at === null ? "createChatMessage" : "updateChatMessage", JSON.parse(JSON.stringify(message)));
}

const generation = kept("generation", 13);
settings[generation < 14 ? "core.rollMode" : "core.messageMode"] = { default: generation < 14 ? "publicroll" : "public" };

Object.assign(window, {
  Hooks: { on, once: on },
  CONFIG: { Dice: { fulfillment: { methods: { manual: { interactive: true } } } } },
  foundry: { applications: { dice: { RollResolver } }, utils: { randomID: () => Math.random().toString(36).slice(2) } },
  ui: { notifications: { notify: (html) => document.querySelector("#notices").append(make("li", { innerHTML: html })) } },
  ChatMessage: { implementation: { create: (data) => save(null, data) } },
  game: {
    release: { generation },
    users: [{ id: "gm", isGM: true }, { id: "mara", isSelf: true }, { id: "teo" }],
    settings: {
      register: (module, name, options) => (settings[`${module}.${name}`] = options),
      get: (module, name) => kept(`${module}.${name}`, settings[`${module}.${name}`].default),
      set(module, name, value) {
        keep(`${module}.${name}`, value);
        settings[`${module}.${name}`].onChange?.(value);
      },
    },
    get messages() {
      return kept("chat", []).map(({ flags }, at) => ({ isAuthor: true, getFlag: (module, name) => flags[module]?.[name], update: (data) => save(at, data) }));
    },
  },
  results: [],
  // As with /gmroll, nothing tells who will see it until its message is made.
  async roll(formula, audience = {}) {
    const own = (window.dialog = new CONFIG.Dice.fulfillment.methods.faceup.resolver());
    own.evaluate(formula).then(async (each) => {
      await save(null, { rolls: [own.roll], ...audience });
      results.push(each);
    });
  },
});

const manifest = await (await fetch("modules/faceup/module.json")).json();
for (const script of manifest.esmodules) await import(`./modules/faceup/${script}`);
drawChat();
call("init");
call("ready");
document.title = "Ready";
