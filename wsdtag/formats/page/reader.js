"use strict";
// The user's text reaches the page only through textContent, never as markup.
const entries = JSON.parse(document.getElementById("entries").textContent);
const main = document.querySelector("main");
const details = document.getElementById("details");
const download = document.getElementById("download");
const corrections = new Map(); // a word's element to its chosen sense's place
const USES_AT_ONCE = 100;
let shown = null;
let pinned = false;
let unsaved = false;

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

// The model's senses for a word, best first: each one's place, and its probability.
function odds(word) {
  return new Map(word.dataset.odds.split(" ").map((pair) => pair.split(":").map(Number)));
}

function senseOf(word) {
  return corrections.get(word) ?? odds(word).keys().next().value;
}

// The word's sentence: before it, itself, and after it.
function sentenceParts(word) {
  const nodes = [...word.parentNode.childNodes];
  const place = nodes.indexOf(word);
  return [nodes.slice(0, place), [word], nodes.slice(place + 1)].map((side) =>
    side.map((node) => node.textContent).join("").replace(/\s+/g, " "));
}

function show(word) {
  shown?.classList.remove("shown");
  shown = word;
  word.classList.add("shown");
  const [lemma, pos, senses] = entries[word.dataset.entry];
  const ranked = odds(word);
  const choices = [...new Set([...ranked.keys(), ...senses.keys()])].map((place) => {
    const [key, synset, definition] = senses[place];
    const checked = place === senseOf(word);
    const onclick = () => correct(word, place);
    return make("label", {},
      make("input", { type: "radio", name: "sense", value: key, checked, onclick }),
      make("span", {}, definition || key),
      make("b", {}, ranked.has(place) ? `${Math.round(100 * ranked.get(place))}%` : ""),
      make("small", {}, `${key} ${synset}`));
  });
  const uses = make("div", { id: "uses" });
  const list = make("button", { id: "list", onclick: () => listUses(word, uses) }, "List its uses by sense");
  details.replaceChildren(make("h3", {}, `${lemma.replaceAll("_", " ")} (${pos})`), ...choices, list, uses);
}

function correct(word, place) {
  pinned = unsaved = true;
  // Choosing the model's own answer confirms it, or else takes a correction back.
  const takenBack = corrections.has(word) && place === odds(word).keys().next().value;
  if (takenBack) corrections.delete(word);
  else corrections.set(word, place);
  word.classList.toggle("corrected", !takenBack);
  download.disabled = corrections.size === 0;
  document.getElementById("corrected").textContent = `${corrections.size} chosen`;
}

function listUses(word, container) {
  pinned = true;
  const senses = entries[word.dataset.entry][2];
  const groups = senses.map(() => []);
  for (const use of main.querySelectorAll(`[data-entry="${word.dataset.entry}"]`)) {
    groups[senseOf(use)].push(use);
  }
  container.replaceChildren();
  groups.forEach((uses, place) => {
    if (!uses.length) return;
    const [key, , definition] = senses[place];
    const more = make("button", {}, "More");
    container.append(make("h4", {}, `${uses.length} × ${definition || key}`), more);
    more.onclick = () => {
      more.before(...uses.splice(0, USES_AT_ONCE).map(useLine));
      more.hidden = !uses.length;
    };
    more.onclick();
  });
}

function useLine(use) {
  const [before, text, after] = sentenceParts(use);
  const onclick = () => {
    use.scrollIntoView({ block: "center" });
    use.focus();
    pinned = true;
  };
  return make("button", { className: "use", onclick }, before.slice(-40), make("b", {}, text), after.slice(0, 40));
}

// A cell of the examples file: never a formula, and quoted where it must be.
function cell(text) {
  const safe = /^[=+\-@]/.test(text) ? `'${text}` : text;
  return safe.includes('"') ? `"${safe.replaceAll('"', '""')}"` : safe;
}

download.onclick = () => {
  const rows = [["lemma", "pos", "sense", "example"]];
  for (const [word, place] of corrections) {
    const [lemma, pos, senses] = entries[word.dataset.entry];
    const parts = sentenceParts(word).map((part) => part.replaceAll("*", "∗"));
    rows.push([lemma, pos, senses[place][0], parts.join("*")]);
  }
  const table = rows.map((row) => `${row.map(cell).join("\t")}\n`).join("");
  const href = URL.createObjectURL(new Blob([table], { type: "text/tab-separated-values" }));
  make("a", { href, download: "corrections.tsv" }).click();
  unsaved = false;
};

function onWord(type, act) {
  main.addEventListener(type, (event) => event.target.matches(".w") && act(event.target, event));
}
onWord("mouseover", (word) => pinned || show(word));
onWord("focusin", (word) => { pinned = false; show(word); });
onWord("click", (word) => { pinned = true; show(word); });
onWord("keydown", (word, event) => {
  if (event.key !== "Enter") return;
  pinned = true;
  show(word);
  details.querySelector(":checked").focus();
});
document.addEventListener("keydown", (event) => {
  if (event.key !== "Escape") return;
  pinned = false;
  shown?.focus();
});
window.addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
