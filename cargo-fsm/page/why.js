// The answer about a rule or a state.

/** @import { Answer, Description, Finding, Located, Question } from "./types.js" */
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
    make("ul", {}, ...findings.map(({ tone, text, at, until }) =>
      make("li", { "data-tone": tone }, ...sentence(text), " ", at && linkTo(chart.clock, at),
        until !== null && make("span.place", {}, ` to ${instant(chart.clock, until)}`))));
  const state = "state" in question ? chart.states[question.state] : undefined;
  const accounts = answer.rules.flatMap(({ rule: index, findings }) => {
    const rule = chart.rules[index];
    if (!rule) return [];
    const source = chart.states[rule.source ?? -1] ?? chart.machine;
    return [make("article", {},
      make("button.link", { "data-rule": index }, code(rule.text)),
      make("div.place", {}, `${source.path} · ${place(rule)}`),
      list(findings))];
  });
  const about = state ? [make("h3", {}, state.path), make("div.place", {}, place(state)), list(answer.findings)] : [];
  show(part("why-body"), [...about, ...accounts]);
}
