// The address holds all that is chosen, so a reload, the Back button and a copied link give the same view.
//
//   view     the tab                          pick      a lens and an item's number, as "phrases.12"
//   g0, g1   a value of each grouping column  from, to  periods
//   q        the search                       doc       a document's number, from 1
//   mark     what is chosen in that document

export const currentState = () => Object.fromEntries(new URLSearchParams(location.hash.slice(1)));

export function addressWith(changes) {
  const entries = Object.entries({ ...currentState(), ...changes });
  return `#${new URLSearchParams(entries.filter(([, value]) => (value ?? "") !== ""))}`;
}

// With `replaces`, the Back button skips the view that is left.
export function go(changes, replaces = false) {
  history[replaces ? "replaceState" : "pushState"](null, "", addressWith(changes));
  dispatchEvent(new Event("popstate"));
}

// A link that the browser can also open in another tab.
export function linkTo(changes) {
  const onclick = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    go(changes);
  };
  return { href: addressWith(changes), onclick };
}
