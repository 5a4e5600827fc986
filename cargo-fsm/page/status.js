// Says how the game is.

/** @import { Status } from "./types.js" */
import { part } from "./dom.js";

/**
 * The words of the header and their colour, and what to say as long as there is nothing to show.
 * @param {Status} status
 * @returns {[words: string, tone: string, title: string, text: string]}
 */
function describe({ phase }) {
  const none = "No machine has run yet";
  switch (phase.is) {
    case "building":
      return ["Waiting for the game", "warning", "Waiting for the game", "Cargo is building it. The terminal shows how far it is."];
    case "running":
      return ["The game is running", "good", none, "The game is running. A machine appears here as soon as it starts."];
    case "file":
      return ["Recording", "", none, "This recording has no instance. One appears here if a game adds it to the file."];
    case "ended": {
      const words = phase.failure === null ? "The game has ended" : `The game has ended (${phase.failure})`;
      return [words, phase.failure === null ? "" : "bad", words, "No machine has run in it."];
    }
  }
}

/**
 * @param {string} words
 * @param {string} tone
 */
function showPhase(words, tone) {
  if (part("phase").textContent !== words) part("phase").textContent = words;
  part("phase").className = `pill ${tone}`;
}

/** @param {Status} status */
export function showStatus(status) {
  const [words, tone, title, text] = describe(status);
  showPhase(words, tone);
  document.title = `${status.title} – cargo fsm`;
  part("title").textContent = status.title;
  part("empty-title").textContent = title;
  part("empty-text").textContent = text;
  part("damage").hidden = status.damaged === 0;
  part("damage").textContent = `${String(status.damaged)} damaged ${status.damaged === 1 ? "line" : "lines"} left out`;
}

export function showLostTouch() {
  showPhase("The inspector has stopped", "bad");
  part("empty-title").textContent = "The inspector has stopped";
  part("empty-text").textContent = "The terminal in which it ran says why.";
}
