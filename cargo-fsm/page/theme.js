// Light or dark: as the system has it, until the user picks.

import { onClick } from "./dom.js";

/** @param {() => void} onChange */
export function setUpTheme(onChange) {
  const system = matchMedia("(prefers-color-scheme: dark)");
  // Unlike the page's storage, a cookie outlasts a change of port.
  const picked = () => /(?:^|; )fsm-theme=(light|dark)/.exec(document.cookie)?.[1];
  /** @param {string | undefined} theme */
  const apply = (theme) => {
    document.documentElement.dataset["theme"] = theme ?? (system.matches ? "dark" : "light");
    onChange();
  };
  system.addEventListener("change", () => apply(picked()));
  onClick("theme", () => {
    const theme = document.documentElement.dataset["theme"] === "dark" ? "light" : "dark";
    document.cookie = `fsm-theme=${theme}; max-age=31536000; samesite=strict`;
    apply(theme);
  });
  apply(picked());
}
