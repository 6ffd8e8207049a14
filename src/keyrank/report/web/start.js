// The address says what is shown: "#3" is the third document, so the browser's Back button works.

function showCollection(report) {
  const collection = new CollectionView(report).node;
  let opened = null;
  let scrolled = 0;
  function route() {
    const entry = report.documents[Number(location.hash.slice(1)) - 1];
    if (!opened) scrolled = scrollY;
    opened?.remove();
    opened = entry && documentView(report, entry, entry.id);
    collection.hidden = Boolean(opened);
    if (opened) {
      opened.prepend(element("p", { class: "back" }, element("a", { class: "link", href: "#all" }, "← All documents")));
      document.body.append(opened);
    }
    scrollTo(0, opened ? 0 : scrolled);
  }
  document.body.append(collection);
  addEventListener("hashchange", route);
  route();
}

const report = JSON.parse(document.getElementById("data").textContent);
if (report.documents.length === 1) document.body.append(documentView(report, report.documents[0], report.title));
else showCollection(report);
