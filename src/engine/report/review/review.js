const filter = document.getElementById("filter");
const kind = document.getElementById("kind");
const rows = Array.from(document.querySelectorAll("#rows details"), (row) => [row, row.textContent.toLowerCase()]);

function applyFilter() {
  const wanted = filter.value.trim().toLowerCase();
  for (const [row, text] of rows) {
    row.hidden = !text.includes(wanted) || (kind.value !== "" && row.dataset.kind !== kind.value);
  }
  const shown = rows.filter(([row]) => !row.hidden).length;
  document.getElementById("shown").textContent = `${shown} of ${rows.length} pseudonyms`;
}

filter.addEventListener("input", applyFilter);
kind.addEventListener("input", applyFilter);
applyFilter();

document.addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== filter) {
    event.preventDefault();
    filter.focus();
  }
});

for (const button of document.querySelectorAll(".suspects button")) {
  button.addEventListener("click", async () => {
    const flag = button.previousElementSibling;
    getSelection().selectAllChildren(flag);
    try {
      await navigator.clipboard.writeText(flag.textContent);
      button.textContent = "Copied";
    } catch {
      button.textContent = "Selected: press Ctrl-C";
    }
  });
}
