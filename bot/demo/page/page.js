// Sends what the visitor does, and draws what comes back. All words come from the server, in the visitor's language.
import { drawForm, drawMessage, encoded, make } from "./draw.js";

const $ = (id) => document.getElementById(id);
const drawn = new Map(); // each message's element, and the data that it was drawn from
let page = null;
let pointed = null;
let pending = Promise.resolve();

const busy = () => document.body.ariaBusy === "true";

async function send(deed) {
  document.body.ariaBusy = "true";
  try {
    const response = await fetch("do", { method: "POST", body: JSON.stringify(deed) });
    if (response.ok) await draw(await response.json());
    else $("mistake").textContent = await response.text();
    return response.ok && !page.mistake;
  } catch (error) {
    $("mistake").textContent = page?.words.closed ?? error;
  } finally {
    document.body.ariaBusy = "false";
  }
}

// A second tap, while the first is being played, is not another move.
const act = (deed) => (busy() ? undefined : send(deed));

// A scene or a language opens on a new server.
const erases = (deed) => ["scene", "language"].includes(deed.do) && page.warning;
const actIfSure = (deed) => (!erases(deed) || confirm(page.warning)) && act(deed);

function drawChoices(id, choices, chosen, deed, short = (key, label) => label) {
  const button = ([value, label]) =>
    make("button", {
      textContent: short(value, label),
      ariaLabel: label,
      ariaPressed: String(value === chosen),
      onclick: () => value !== chosen && actIfSure({ do: deed, value }),
    });
  $(id).replaceChildren(...Object.entries(choices).map(button));
}

function drawOffer({ label, ...deed }, index) {
  const look = { textContent: label, className: index ? "button" : "button next" };
  return deed.do === "story"
    ? make("a", { ...look, href: "story" })
    : make("button", { ...look, onclick: () => actIfSure(deed) });
}

// Returns the elements that are new or changed.
function drawMessages() {
  const fresh = [];
  const elements = page.messages.map((message, index) => {
    const before = page.messages[index - 1];
    const follows = ["author", "time", "private"].every((key) => before?.[key] === message[key]) && !message.private;
    const data = JSON.stringify([message, follows]);
    const known = drawn.get(message.id);
    if (known?.data === data) return known.element;
    const element = drawMessage(message, follows, page, act);
    drawn.set(message.id, { data, element });
    if (!known || (message.private && index === page.messages.length - 1)) fresh.push(element);
    return element;
  });
  const top = $("channel").scrollTop;
  $("messages").replaceChildren(...elements);
  $("channel").scrollTop = top;
  return fresh;
}

const watcher = new IntersectionObserver((seen) => ($("jump").hidden = seen.at(-1).isIntersecting), {
  root: $("channel"),
  threshold: 0.9,
});

function point(verbs) {
  pointed?.classList.remove("next");
  watcher.disconnect();
  $("jump").hidden = true;
  const byId = (id) => `[data-id${id.endsWith(":") ? "^" : ""}="${id}"]`;
  const last = (verb) => [...$("messages").querySelectorAll(`[data-verb="${verb}"], ${byId(verb)}`)].at(-1);
  pointed = verbs.map(last).find(Boolean);
  if (!pointed) return;
  pointed.classList.add("next");
  watcher.observe(pointed);
}

async function draw(next) {
  const opened = next.view !== page?.view;
  const went = next.scene === page?.scene && next.channel !== page.channel;
  const moved = next.seat !== page?.seat;
  page = next;
  const { words } = page;
  document.documentElement.lang = page.language;
  drawChoices("languages", page.languages, page.language, "language", (key) => key.slice(0, 2).toUpperCase());
  drawChoices("scenes", page.scenes, page.scene, "scene");
  drawChoices("channels", page.channels, page.channel, "channel");
  drawChoices("seats", page.seats, page.seat, "seat");
  $("about").textContent = words.about;
  $("who").textContent = page.who;
  $("tip").innerHTML = page.advice.html;
  $("offers").replaceChildren(...page.advice.offers.map(drawOffer));
  $("day").textContent = `⏩ ${words.day}`;
  $("jump").textContent = `↓ ${words.jump}`;
  $("line").placeholder = $("line").ariaLabel = words.box;
  $("send").ariaLabel = words.send;
  $("attach").ariaLabel = words.attach;
  $("mistake").textContent = page.mistake;
  if (opened) drawn.clear();
  const [first] = drawMessages();
  drawForm($("form"), page, act);
  // Pictures take their room before anything is scrolled to.
  await Promise.allSettled([...$("messages").querySelectorAll("img")].map((image) => image.decode()));
  point(page.advice.verbs);
  if (opened && !went) $("channel").scrollTop = 0;
  else if (moved || went) (pointed ?? $("messages").lastChild)?.scrollIntoView({ block: "center" });
  else first?.scrollIntoView({ block: "start", behavior: "smooth" });
}

function suggest() {
  const line = $("line").value;
  pending = pending.then(async () => {
    if (line !== $("line").value) return;
    const response = line.startsWith("/") && (await fetch(`suggest?${new URLSearchParams({ line })}`).catch(() => null));
    const found = response?.ok ? await response.json() : [];
    if (line !== $("line").value) return;
    const choose = (each) => () => {
      $("line").value = each.line;
      $("line").focus();
      suggest();
    };
    const row = (each) =>
      make("button", { onclick: choose(each) }, make("b", {}, each.label), make("span", {}, each.hint));
    $("suggestions").replaceChildren(...found.map(row));
  });
}

const showFile = () => ($("attach").textContent = `📎 ${$("file").files[0]?.name ?? ""}`.trim());

$("box").onsubmit = async (event) => {
  event.preventDefault();
  const [file] = $("file").files;
  if (!$("line").value.trim() && !file) return;
  if (await act({ do: "type", value: $("line").value, file: file && (await encoded(file)) })) $("box").reset();
  $("suggestions").replaceChildren();
  showFile();
};
$("line").oninput = suggest;
$("line").onkeydown = (event) => {
  const first = $("suggestions").firstChild;
  if (event.key === "Enter" && !event.shiftKey) return event.preventDefault(), $("box").requestSubmit();
  if (event.key === "Escape") $("suggestions").replaceChildren();
  if (event.key !== "Tab" || event.shiftKey || !first) return;
  event.preventDefault();
  first.click();
};
$("channel").onclick = ({ target }) => {
  $("suggestions").replaceChildren();
  if (!target.dataset.command) return;
  $("line").value = `${target.dataset.command} `;
  $("line").focus();
  suggest();
};
$("attach").onclick = () => {
  if (!$("file").value) return $("file").click();
  $("file").value = "";
  showFile();
};
$("file").onchange = showFile;
$("day").onclick = () => act({ do: "day" });
$("jump").onclick = () => pointed.scrollIntoView({ block: "center", behavior: "smooth" });
send({ do: "look" });
