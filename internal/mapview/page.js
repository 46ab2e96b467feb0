"use strict";

const selectAll = (selector, root = document) => [...root.querySelectorAll(selector)];
const readRows = selector => selectAll(selector).map(element => ({ element, ...element.dataset, words: element.dataset.words.toLowerCase() }));

const form = document.getElementById("filters");
const calls = readRows("tr.call");
const dependencies = readRows("tr.dependency");
const uncheckedItems = readRows("tr.item");
const nodes = selectAll(".node");
const edges = selectAll(".edge");
let selectedNode = null;

function matchesQuery(row) {
  return form.query.value.toLowerCase().split(/\s+/).every(word => row.words.includes(word));
}

const matchesCover = row => !form.cover.value || row.cover === form.cover.value;
const matchesFault = call => !form.fault.value || call.faults.split(",").includes(form.fault.value);
const matchesNode = row => !selectedNode || row[selectedNode.dataset.side] === selectedNode.dataset.key;

// filterRows hides the rows for which isMatch is false, and returns the others.
function filterRows(rows, isMatch) {
  for (const row of rows) {
    row.element.hidden = !isMatch(row);
  }
  return rows.filter(row => !row.element.hidden);
}

// updateDiagram fades the nodes and edges that have none of visibleCalls.
function updateDiagram(visibleCalls) {
  const activeKeys = new Set(visibleCalls.flatMap(call => [`system ${call.system}`, `package ${call.package}`, `${call.system} ${call.package}`]));
  for (const node of nodes) {
    node.classList.toggle("faded", node !== selectedNode && !activeKeys.has(`${node.dataset.side} ${node.dataset.key}`));
    node.setAttribute("aria-pressed", node === selectedNode);
  }
  for (const edge of edges) {
    edge.classList.toggle("faded", !activeKeys.has(`${edge.dataset.system} ${edge.dataset.package}`));
  }
}

function applyFilters() {
  const visibleCalls = filterRows(calls, call => matchesNode(call) && matchesCover(call) && matchesFault(call) && matchesQuery(call));
  // A dependency has no package or fault, so those filters select it by the systems of the calls that they match.
  const systems = new Set(calls.filter(call => matchesNode(call) && matchesFault(call)).map(call => call.system));
  const isSystemFiltered = Boolean(selectedNode || form.fault.value);
  filterRows(dependencies, row => (!isSystemFiltered || systems.has(row.system)) && matchesCover(row) && matchesQuery(row));
  filterRows(uncheckedItems, matchesQuery);
  updateDiagram(visibleCalls);

  for (const group of selectAll(".tab tbody")) {
    group.hidden = !group.querySelector("tr[data-words]:not([hidden])");
  }
  for (const message of selectAll(".no-match")) {
    const tab = message.closest(".tab");
    message.hidden = Boolean(tab.querySelector("tbody:not([hidden])"));
    tab.scrollTop = 0;
  }
  for (const panel of selectAll(".impact")) {
    panel.hidden = selectedNode?.dataset.side !== "system" || panel.dataset.system !== selectedNode.dataset.key;
  }
  const isFiltered = Boolean(isSystemFiltered || form.query.value || form.cover.value);
  document.getElementById("shown").textContent = isFiltered ? `${visibleCalls.length} of ${calls.length} calls shown` : "";
  document.getElementById("clear").hidden = !isFiltered;
}

// scrollToActiveNode scrolls a long diagram to the first node that still has calls.
function scrollToActiveNode() {
  const node = selectedNode ?? document.querySelector(".node:not(.faded)");
  if (node) {
    const panel = document.getElementById("diagram");
    const headingHeight = 48;
    panel.scrollTop += node.getBoundingClientRect().top - panel.getBoundingClientRect().top - headingHeight;
  }
}

function toggleNode(node) {
  selectedNode = selectedNode === node ? null : node;
  applyFilters();
}

function clearFilters() {
  form.reset();
  toggleNode(null);
}

for (const node of nodes) {
  node.addEventListener("click", () => toggleNode(node));
  node.addEventListener("keydown", event => {
    if (event.key === "Enter" || event.key === " ") {
      event.preventDefault();
      toggleNode(node);
    }
  });
}
form.addEventListener("input", () => {
  applyFilters();
  scrollToActiveNode();
});
form.addEventListener("submit", event => event.preventDefault());
document.getElementById("clear").addEventListener("click", clearFilters);
document.addEventListener("keydown", event => {
  if (event.key === "Escape") {
    clearFilters();
  }
});
form.hidden = false;
