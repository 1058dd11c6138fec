// Runs in the report's page. It draws with the code that wrote the page, which escapes all text from transcripts.
import { lists } from "./lists.ts";
import { overview } from "./overview.ts";
import { narrowed } from "./selection.ts";
import { tables } from "./tables.ts";

const report = JSON.parse(document.getElementById("report").textContent);
const form = document.getElementById("filters");
let drawn = JSON.stringify(selection());

document.documentElement.classList.add("scripted");
document.addEventListener("input", draw);
document.addEventListener("click", ({ target }) => target.matches(".copy") && copy(target));
form.addEventListener("submit", (event) => event.preventDefault());
// The controls are emptied only after this event.
form.addEventListener("reset", () => setTimeout(draw));
addEventListener("popstate", restore);
restore();

function selection() {
  return Object.fromEntries(new FormData(form));
}

/** Browsers refill a form at different moments and without an event, so theirs is off and the history holds our own. */
function restore() {
  for (const [name, value] of Object.entries(history.state ?? {})) form.elements[name].value = value;
  draw();
}

function draw() {
  const chosen = selection();
  history.replaceState(chosen, "");
  if (drawn === JSON.stringify(chosen)) return;
  drawn = JSON.stringify(chosen);
  const shown = narrowed(report, chosen);
  for (const [id, part] of Object.entries({ overview, tables, lists }))
    document.getElementById(id).innerHTML = part(shown, chosen).text;
  document.getElementById("status").textContent = `${document.querySelectorAll(".finding").length} listed`;
}

async function copy(button) {
  const command = button.previousElementSibling;
  getSelection().selectAllChildren(command);
  try {
    await navigator.clipboard.writeText(command.textContent);
    button.textContent = "Copied";
  } catch {
    button.textContent = "Selected";
  }
}
