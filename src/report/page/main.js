// Starting a report's page.

import { drawPending } from "./parts.js";
import { ReportViews } from "./views.js";

/** @param {string} id */
function textOf(id) {
  return document.getElementById(id)?.textContent ?? "";
}

const views = new ReportViews(document.body, textOf("style"), JSON.parse(textOf("data")));
document.title = views.root.querySelector("h1")?.textContent ?? "";
views.element.focus();
// For the console, and for tests.
Object.assign(window, { views, drawPending });
