// The page of `--review`. It has no engine, so decisions wait for the next run of the command.

import { byId, make } from "./script/dom.js";
import { ReviewView } from "./script/view.js";

const view = new ReviewView({ appliesAtOnce: false, onDecision: advise });

function advise() {
  const advice = document.importNode(byId("advice", HTMLTemplateElement).content, true);
  for (const code of advice.querySelectorAll("code")) {
    code.textContent = code.dataset.command?.replace("FILE", view.decisions.fileName) ?? code.textContent;
  }
  const isPending = view.decisions.all.length > 0;
  byId("last-actions").replaceChildren(isPending ? advice : "");
  byId("first-actions").replaceChildren(
    isPending ? make("p", {}, make("a", { href: "#ending" }, "Apply your decisions")) : "",
  );
}

byId("save").classList.add("primary");
view.show(JSON.parse(byId("report").textContent ?? ""));
