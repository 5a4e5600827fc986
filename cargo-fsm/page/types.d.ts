// What the server sends: `src/description.rs` and `src/inspect/view` have the same types.

/** A state by its index, or `null` for the machine. */
export type Scope = number | null;
export type Clock = "duration" | "ticks";
export type Axis = "time" | "steps";
export type Tone = "plain" | "held" | "input" | "fired" | "refused" | "alarm";

export interface Located { file: string; line: number }
export interface State extends Located {
  name: string;
  path: string;
  kind: "machine" | "state" | "region" | "overlay" | "final";
  parent: Scope;
  part: string | null;
  part_values: { name: string; value: string }[];
}
export interface Branch extends Located { text: string }
export interface Rule extends Located { source: Scope; text: string; branches: Branch[] }
export interface Description { clock: Clock; machine: State; states: State[]; rules: Rule[] }
export interface Picture { description: Description; svg: string | null; failure: string | null }

export type Phase = { is: "file" | "building" | "running" } | { is: "ended"; failure: string | null };
export interface Status {
  title: string;
  phase: Phase;
  lines: number;
  damaged: number;
  machines: { name: string; place: string; instances: number; capped_at: number | null }[];
  instances: { id: number; label: string; program: string; doing: string; is_left_behind: boolean }[];
  unlisted: number;
}

export interface At { step: number; time: number }
export type Reading = "until" | "left" | "since" | "for" | "waiting" | "fired";
export interface Moment extends At {
  machine: number;
  label: string;
  line: number;
  end: At;
  active: number[];
  paused: number[];
  fired: [rule: number, branch: number | null][];
  fired_at: At | null;
  entered: number[];
  data: [state: Scope, field: string, value: string | null][];
  clocks: [state: Scope, text: string, reading: Reading, value: number][];
  kept: [input: string, keeper: string, until: number | null][];
  history: [state: number, remembered: number[]][];
}
export interface Lanes {
  axis: Axis;
  start: number;
  span: number;
  cursor: number;
  end: number;
  cells: [from: number, states: number][];
  states: [active: number[], paused: number[]][];
  marks: [at: number, tone: Tone][];
}
export interface Line { tone: Tone; verb: string; text: string; rule: number | null; count: number }
export interface Row extends At { lines: Line[] }
export interface Log { rows: Row[]; has_earlier: boolean }
export interface Finding { tone: Tone; text: string; lead: string; at: At | null; until: number | null }
export interface Answer { findings: Finding[]; rules: { rule: number; findings: Finding[] }[] }
export interface View { moment: Moment; lanes: Lanes; log: Log; why: Answer | null }

// The page's own.

/** A moment, as the server is asked for one. With no key it is the latest. */
export interface Cursor { step?: number; time?: number; line?: number }
export type Question = { rule: number } | { state: number };

/** What the parts of the page can ask for. */
export interface Actions {
  pickMachine(machine: number): void;
  pickInstance(instance: number): void;
  /** `null` follows the latest moment. */
  goTo(cursor: Cursor | null): void;
  step(by: number): void;
  stepChanges(by: number): void;
  togglePause(): void;
  ask(question: Question | null): void;
  /** Something else that a request depends on has changed. */
  refresh(): void;
}
