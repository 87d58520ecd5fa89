// Discord's messages and forms as elements. Only `html` fields, which the server has escaped, become markup.

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

const option = ({ label, value, default: selected = false }) => make("option", { value, selected }, label);

function drawControl(message, control, act) {
  const deed = { do: "click", message: message.id, control: control.id };
  if (control.options) {
    const prompt = make("option", { value: "", disabled: true, selected: true }, control.label);
    const onchange = ({ target }) => {
      act({ ...deed, choice: target.value });
      target.value = "";
    };
    return make("select", { ariaLabel: control.label, onchange }, prompt, ...control.options.map(option));
  }
  const button = make("button", { className: `button ${control.style}`, onclick: () => act(deed) }, control.label);
  Object.assign(button.dataset, { id: control.id, verb: control.id.split(":")[1] });
  return button;
}

function drawPart(message, { row, html, box, colour }, act) {
  if (row) return make("div", { className: "row" }, ...row.map((control) => drawControl(message, control, act)));
  if (!box) return make("div", { innerHTML: html });
  const card = make("div", { className: "card" }, ...box.map((part) => drawPart(message, part, act)));
  card.style.borderLeftColor = colour;
  return card;
}

const drawCard = ({ title, html, footer }) =>
  make(
    "div",
    { className: "card" },
    title && make("h3", {}, title),
    make("div", { innerHTML: html }),
    footer && make("p", { className: "small" }, footer),
  );

export const encoded = (file) =>
  new Promise((resolve) => {
    const reader = new FileReader();
    reader.onload = () => resolve({ name: file.name, data: reader.result.split(",")[1] });
    reader.readAsDataURL(file);
  });

function drawMenu(message, { menu, words }, act) {
  const onchange = ({ target }) => {
    act({ do: "menu", message: message.id, value: target.value });
    target.value = "";
  };
  const prompt = make("option", { value: "", disabled: true, selected: true }, "⋯");
  return make("select", { className: "menu", ariaLabel: words.menu, onchange }, prompt, ...menu.map(option));
}

const drawFile = ({ name, link, alt, picture, spoiler }) =>
  picture
    ? make("img", { className: `picture ${spoiler ? "veiled" : ""}`, src: link, alt, tabIndex: spoiler ? 0 : -1 })
    : make("a", { className: "file", href: link }, `📄 ${name}`);

export function drawMessage(message, follows, page, act) {
  const { words } = page;
  const face = message.face
    ? make("img", { className: "face", src: message.face, alt: "" })
    : make("span", { className: "face" }, message.author[0]);
  const app = message.bot && make("i", {}, "APP");
  return make(
    "article",
    { className: `${follows ? "follows" : ""} ${message.private ? "private" : ""}` },
    !message.bot && drawMenu(message, page, act),
    !follows && face,
    !follows && make("div", { className: "byline" }, make("b", {}, message.author), app, make("span", {}, message.time)),
    make("div", { innerHTML: message.html }),
    ...message.files.map(drawFile),
    ...message.cards.map(drawCard),
    ...message.layout.map((part) => drawPart(message, part, act)),
    message.private && make("p", { className: "small" }, `👁 ${words.private}`),
  );
}

function drawField({ id: name, options, several, long, required, limit, value, file }) {
  if (file) return make("input", { name, required, type: "file" });
  // Unlike Discord, a browser would choose the first option of a menu that has no default.
  const blank = options && !several && !options.some((each) => each.default) && make("option", { value: "" });
  return options
    ? make("select", { name, required, multiple: several }, blank, ...options.map(option))
    : make(long ? "textarea" : "input", { name, required, value, maxLength: limit ?? 4000 });
}

export function drawForm(dialog, { form, words, mistake, view, seat }, act) {
  if (!form) return dialog.close();
  if (dialog.open) return void (dialog.querySelector(".mistake").textContent = mistake);
  const controls = form.fields.map(drawField);
  const labelled = ({ label, hint }, index) =>
    make("label", {}, make("b", {}, label), hint && make("span", { className: "small" }, hint), controls[index]);
  const read = (control) => (control.options ? [...control.selectedOptions].filter((each) => each.text).map((each) => each.value) : control.value);
  const values = (kind = (control) => !control.files) => Object.fromEntries(controls.filter(kind).map((control) => [control.name, read(control)]));
  // What was filled in outlives a reload or a slip on Cancel, until it is sent.
  const draft = JSON.stringify([view, seat, form.id]);
  const kept = JSON.parse(sessionStorage.getItem(draft)) ?? {};
  for (const control of controls.filter(({ name }) => name in kept)) {
    if (control.options) for (const each of control.options) each.selected = kept[control.name].includes(each.value);
    else control.value = kept[control.name];
  }
  const oninput = () => sessionStorage.setItem(draft, JSON.stringify(values()));
  const onsubmit = async (event) => {
    event.preventDefault();
    const sent = values();
    for (const { name, files } of controls) if (files?.length) sent[name] = await encoded(files[0]);
    if (await act({ do: "submit", values: sent })) sessionStorage.removeItem(draft);
  };
  // Cancel keeps only the prose, or the next form would open on a speaker or a target that was never confirmed.
  dialog.oncancel = () => {
    sessionStorage.setItem(draft, JSON.stringify(values((control) => control.type === "textarea")));
    act({ do: "cancel" });
  };
  const buttons = [
    make("button", { type: "button", className: "button", onclick: dialog.oncancel }, words.cancel),
    make("button", { className: "button primary", autofocus: true }, words.send),
  ];
  dialog.replaceChildren(
    make(
      "form",
      { oninput, onsubmit },
      make("h2", {}, form.title),
      ...form.fields.map(labelled),
      make("p", { className: "mistake", role: "alert" }),
      make("div", { className: "row" }, ...buttons),
    ),
  );
  dialog.showModal();
}
