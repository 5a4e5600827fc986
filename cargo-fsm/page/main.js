// The page of `cargo fsm inspect`. It keeps what the user has picked, and asks the server for all else.

/** @import { Actions, Cursor, Moment, Question } from "./types.js" */
import { getStatus, getView, repeat } from "./api.js";
import { Chart } from "./chart.js";
import { showDetails } from "./details.js";
import { numberAt, onClick, part } from "./dom.js";
import { setUpKeys } from "./keys.js";
import { LogPanel } from "./log.js";
import { Picker } from "./picker.js";
import { showLostTouch, showStatus } from "./status.js";
import { setUpTheme } from "./theme.js";
import { Timeline } from "./timeline.js";
import { showWhy } from "./why.js";

/** In milliseconds. */
const [LIVE_PAUSE, IDLE_PAUSE, STATUS_PAUSE] = [35, 120, 200];

const picked = {
  machine: 0,
  /** @type {number | null} */
  instance: null,
  /** @type {Cursor | null} `null` follows the latest moment. */
  cursor: null,
  /** The steps that are still to be taken from there. */
  by: 0,
  byChanges: 0,
  /** @type {Question | null} */
  question: null,
};
/** @type {Moment | null} As last shown. */
let shown = null;
let [isRunning, lines, linesShown] = [false, 0, -1];

/** @type {Actions} */
const actions = {
  pickMachine(machine) {
    if (machine === picked.machine) return;
    [picked.machine, picked.instance, picked.question] = [machine, null, null];
    keepPlaceInFile();
    timeline.reset();
  },
  pickInstance(instance) {
    if (instance !== picked.instance) keepPlaceInFile();
    picked.instance = instance;
    actions.refresh();
  },
  goTo(cursor) {
    [picked.cursor, picked.by, picked.byChanges] = [cursor, 0, 0];
    refreshView();
  },
  step(by) {
    picked.cursor ??= here();
    picked.by += by;
    refreshView();
  },
  stepChanges(by) {
    picked.cursor ??= here();
    picked.byChanges += by;
    refreshView();
  },
  togglePause() {
    actions.goTo(picked.cursor ? null : here());
  },
  ask(question) {
    picked.question = question;
    part("why").parentElement?.scrollTo(0, 0);
    refreshView();
  },
  refresh() {
    refreshStatus();
    refreshView();
  },
};

const here = () => shown && { step: shown.step, time: shown.time };

/** Each instance has a game time of its own, so another is shown as it was when this one's moment was written. */
function keepPlaceInFile() {
  picked.cursor &&= shown && { line: shown.line };
}

const pollView = repeat(async () => {
  const { instance, cursor, by, byChanges, question } = picked;
  // Nothing can have changed in a file that has not grown.
  if (instance === null || (!isRunning && lines === linesShown)) return IDLE_PAUSE;
  linesShown = lines;
  const view = await getView({ instance, ...cursor, by, by_changes: byChanges, ...question, ...timeline.query, ...log.query });
  if (view && chart.machine !== view.moment.machine) await chart.load(view.moment.machine, true);
  if (!view || !chart.description || chart.machine !== view.moment.machine || instance !== picked.instance) return IDLE_PAUSE;
  if (cursor === null && picked.cursor !== null) return 0;
  shown = view.moment;
  if (cursor !== null && cursor === picked.cursor) {
    [picked.cursor, picked.by, picked.byChanges] = [here(), picked.by - by, picked.byChanges - byChanges];
  }
  chart.show(chart.description, view.moment, question);
  showDetails(chart.description, view.moment);
  showWhy(chart.description, question, view.why);
  timeline.show(chart.description, view.moment, view.lanes, { isFollowing: cursor === null, isRunning });
  log.show(chart.description.clock, view.log, view.moment.step);
  return cursor === null ? LIVE_PAUSE : IDLE_PAUSE;
}, showLostTouch);

function refreshView() {
  linesShown = -1;
  pollView();
}

/** How long a file counts as being written once it has grown, in milliseconds. */
const STILL_GROWING = 3000;
let grewAt = -Infinity;

const refreshStatus = repeat(async () => {
  const { machine } = picked;
  const status = await getStatus({ machine, search: picker.search });
  if (!status || machine !== picked.machine) return STATUS_PAUSE;
  if (status.lines > lines && lines > 0) grewAt = performance.now();
  const wasRunning = isRunning;
  isRunning = status.phase.is === "running" || (status.phase.is === "file" && performance.now() - grewAt < STILL_GROWING);
  lines = status.lines;
  if (wasRunning !== isRunning) refreshView();
  if (picked.instance === null && status.instances[0]) actions.pickInstance(status.instances[0].id);
  if (shown === null && status.instances.length === 0) picked.machine = Math.max(0, status.machines.findIndex((it) => it.instances > 0));
  showStatus(status);
  picker.show(status, machine, picked.instance);
  return picked.instance === null ? LIVE_PAUSE : STATUS_PAUSE;
}, showLostTouch);

const [chart, picker, timeline, log] = [new Chart(actions), new Picker(actions), new Timeline(actions), new LogPanel(actions)];
setUpKeys(actions, timeline, picker);
setUpTheme(refreshView);
onClick("why-close", () => actions.ask(null));
// Outside the chart, a moment, a rule or a state is a link to itself.
for (const id of ["details", "why-body", "rows", "just-fired"]) {
  onClick(id, ({ target }) => {
    const [step, rule, state] = [numberAt(target, "step"), numberAt(target, "rule"), numberAt(target, "state")];
    const question = rule === null ? (state === null ? null : { state }) : { rule };
    if (step !== null) actions.goTo({ step });
    if (!question) return;
    actions.ask(question);
    chart.reveal(question);
  });
}
