// The controls above a collection: the search, the groups and the periods. They stay in place, and follow the address.

import { currentState, go } from "./address.js";
import { report } from "./data.js";
import { chip, element } from "./elements.js";

function menu(name, label, all, values) {
  const options = [
    element("option", { value: "" }, all),
    ...values.map((value) => element("option", { value }, value)),
  ];
  const select = element("select", { name, onchange: () => go({ [name]: select.value }) }, options);
  return element("label", {}, element("span", { class: "soft" }, label), select);
}

function searchBox() {
  // One step back undoes a whole search, not its last letter.
  const oninput = () => go({ q: input.value }, Boolean(currentState().q));
  const input = element("input", {
    type: "search",
    name: "q",
    placeholder: "Search the texts",
    "aria-label": "Search the texts",
    oninput,
  });
  return input;
}

export function filterBar() {
  const values = (column) => [...new Set(report.groups.map((names) => names[column]))];
  const newestFirst = [...report.periods].reverse();
  const node = element(
    "div",
    { class: "filters", role: "search" },
    !report.countsOnly && searchBox(),
    report.by.map((name, column) => menu(`g${column}`, name, "all", values(column))),
    report.periods.length > 1 && [menu("from", "from", "first", newestFirst), menu("to", "to", "latest", newestFirst)],
  );
  const fields = [...node.querySelectorAll("input, select")];
  const clear = chip("Clear filters", () => {
    go(Object.fromEntries([["pick", null], ...fields.map(({ name }) => [name, null])]));
    fields[0]?.focus();
  });
  node.append(clear);
  function show(state) {
    for (const field of fields) if (field.value !== (state[field.name] ?? "")) field.value = state[field.name] ?? "";
    clear.hidden = !state.pick && !fields.some(({ name }) => state[name]);
  }
  return { node, show };
}
