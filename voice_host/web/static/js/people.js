// Players as they appear everywhere: a coloured badge with an initial, and a name in any script.

import { h } from "./dom.js";

const HUES = [350, 195, 45, 140, 275, 22, 170, 315, 80, 220, 5, 250];
const initials = new Map(); // finding one is slow

export const hueOf = (index) => HUES[Math.max(0, index) % HUES.length];

function initialOf(name) {
  if (!initials.has(name)) {
    const first = Intl.Segmenter ? [...new Intl.Segmenter().segment(name)][0]?.segment : [...name][0];
    initials.set(name, (first ?? "").toUpperCase());
  }
  return initials.get(name);
}

export const badge = (name, index) => h("span.badge", { "aria-hidden": "true", vars: { hue: hueOf(index) } }, initialOf(name));

/** `--length` lets a style shrink a long name to fit. */
export const named = (name) => h("bdi.name", { vars: { length: [...name].length } }, name);
