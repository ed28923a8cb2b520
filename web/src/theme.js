// The system's colour scheme holds until the button chooses the other one.

import { byId } from "./dom.js";

/** @param {(storage: Storage) => void} use */
function withStorage(use) {
  try {
    use(localStorage);
  } catch {
    // A browser that blocks storage only forgets the choice.
  }
}

export function offerThemes() {
  const { style } = document.documentElement;
  withStorage((storage) => (style.colorScheme = storage.getItem("jacobian-theme") ?? ""));
  byId("theme").addEventListener("click", () => {
    const isDark = style.colorScheme
      ? style.colorScheme === "dark"
      : matchMedia("(prefers-color-scheme: dark)").matches;
    style.colorScheme = isDark ? "light" : "dark";
    withStorage((storage) => storage.setItem("jacobian-theme", style.colorScheme));
  });
}
