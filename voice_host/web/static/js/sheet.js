// The one dialog, which follows the game while it is open.

import { byId, element, h, patch } from "./dom.js";
import { icon } from "./icons.js";

let current = null;
let body = null;

export const closeSheet = () => byId("sheet").close();

export function sheetButton(title, iconName, content) {
  const open = () => {
    current = { title, content };
    fill();
    byId("sheet").showModal();
  };
  return h("button.button.quiet", { key: title, onclick: open, "aria-haspopup": "dialog" }, icon(iconName), h("span", title));
}

export function drawSheet() {
  if (byId("sheet").open) fill();
}

function fill() {
  body ??= byId("sheet").appendChild(element(h("div.sheet")));
  const close = h("button.button.quiet", { onclick: closeSheet }, icon("cross"), "Close");
  const { title, content } = current;
  patch(body, h("div.sheet-head", h("h2", { id: "sheet-title" }, title), close), h("div", { key: title }, content()));
}
