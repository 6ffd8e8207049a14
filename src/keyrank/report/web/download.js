// Save a list as CSV.

import { chip, element } from "./elements.js";

// An apostrophe keeps a spreadsheet from running a cell as a formula.
function csvCell(value) {
  if (typeof value !== "string") return value ?? "";
  return `"${(/^[\t\r]|^\s*[=+\-@＝＋－＠]/.test(value) ? `'${value}` : value).replaceAll('"', '""')}"`;
}

// `records` is called at the click, and gives objects with the same fields.
export function saveButton(name, records) {
  function save() {
    const rows = records();
    const lines = [Object.keys(rows[0] ?? {}), ...rows.map(Object.values)].map((row) => row.map(csvCell).join(","));
    const href = URL.createObjectURL(new Blob([`\ufeff${lines.join("\r\n")}\r\n`], { type: "text/csv" }));
    element("a", { href, download: `${name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "-")}.csv` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  const button = chip("Save CSV", save, { kind: "save" });
  button.setAttribute("aria-label", `Save as CSV: ${name}`);
  return button;
}
