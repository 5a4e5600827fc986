// Asks the server.

/** @import { Picture, Status, View } from "./types.js" */

/** @typedef {Record<string, string | number | boolean | null | undefined>} Query */

/**
 * @param {string} path
 * @param {Query} query
 * @returns {Promise<unknown>}
 */
async function get(path, query) {
  const given = Object.entries(query).flatMap(([key, value]) => (value === null || value === undefined ? [] : [[key, String(value)]]));
  const response = await fetch(`api/${path}?${new URLSearchParams(given).toString()}`);
  return response.ok ? response.json() : null;
}

/** @param {Query} query */
export const getStatus = async (query) => /** @type {Status | null} */ (await get("status", query));

/** @param {Query} query */
export const getPicture = async (query) => /** @type {Picture | null} */ (await get("chart", query));

/** @param {Query} query */
export const getView = async (query) => /** @type {View | null} */ (await get("view", query));

/**
 * Runs a task again and again, but never twice at once. Returns a function that has it run as soon as it can.
 * @param {() => Promise<number>} task gives the milliseconds until its next run
 * @param {() => void} onFailure
 */
export function repeat(task, onFailure) {
  let [isRunning, isWanted, timer] = [false, false, 0];
  const run = () => {
    clearTimeout(timer);
    isWanted = isRunning;
    if (isRunning) return;
    isRunning = true;
    void task()
      .catch((/** @type {unknown} */ error) => {
        console.warn(error);
        onFailure();
        return 1000;
      })
      .then((pause) => {
        isRunning = false;
        timer = setTimeout(run, isWanted ? 0 : pause);
      });
  };
  timer = setTimeout(run);
  return run;
}
