// Draws the data that `banyan report` put into the page: its `kind`, a `title` and the `content`.
import {drawRun} from "./run.js";
import {drawSweep, drawTraffic} from "./study.js";

function drawPage(main, {kind, title, content}) {
  if (kind === "run") drawRun(main, content);
  else if (kind === "sweep") drawSweep(main, title, content);
  else drawTraffic(main, title, content);
}

drawPage(document.querySelector("main"), JSON.parse(document.getElementById("data").textContent));
