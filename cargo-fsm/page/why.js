// The answer about a rule or a state.

/** @import { Answer, Description, Finding, Located, Question, Scope } from "./types.js" */
import { code, make, part, sentence, show } from "./dom.js";
import { instant, linkTo } from "./time.js";

/**
 * @param {Description} chart
 * @param {Question | null} question
 * @param {Answer | null} answer
 */
export function showWhy(chart, question, answer) {
  part("why").hidden = !question || !answer;
  if (!question || !answer) return;
  const place = (/** @type {Located} */ { file, line }) => `${file}:${String(line)}`;
  const list = (/** @type {Finding[]} */ findings) =>
    make("ul", {}, ...findings.map(({ tone, text, lead, at, until }) =>
      make("li", { "data-tone": tone }, ...sentence(text), " ", at && make("span.note.when", {}, `${lead} `, linkTo(chart.clock, at),
        until !== null && ` to ${instant(chart.clock, until)}`))));
  /** @type {(scope: Scope) => HTMLElement[]} What the parts around a rule or a state were given. */
  const uses = (scope) => {
    const user = chart.states[scope ?? -1] ?? chart.machine;
    const values = user.part_values.map(({ name, value }) => `${name}: ${value}`).join(", ");
    const own = values === "" ? [] : [make("div.note", {}, code(`${user.path}: ${user.part ?? ""}(${values})`), ` at ${place(user)}`)];
    return scope === null ? own : [...own, ...uses(user.parent)];
  };
  const state = "state" in question ? chart.states[question.state] : undefined;
  const accounts = answer.rules.flatMap(({ rule: index, findings }) => {
    const rule = chart.rules[index];
    if (!rule) return [];
    const source = chart.states[rule.source ?? -1] ?? chart.machine;
    return [make("article", {},
      make("button.link", { "data-rule": index }, code(rule.text)),
      make("div.place", {}, `${source.path} · ${place(rule)}`),
      ...uses(rule.source),
      list(findings))];
  });
  const about = state ? [make("h3", {}, state.path), make("div.place", {}, place(state)), list(answer.findings)] : [];
  show(part("why-body"), [...about, ...accounts]);
}
