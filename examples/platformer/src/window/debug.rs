//! Shows each character's active states, and the last lines of the logs.

use fsm_runtime::chart::Kind;
use fsm_runtime::{Log, Machine, StateId, Trace};
use macroquad::prelude::*;
use platformer::body::Body;
use platformer::enemies::Enemy;
use platformer::{Game, LOG_LINES};

use super::{ACCENT, INK, SHADE, TEXT, WIDTH, draw_label, scroll};

const LINE: f32 = 15.0;
/// How many characters fit in half of the picture.
const COLUMNS: usize = 66;

pub fn draw(Game { screens, world }: &Game) {
    let (player, left) = (&world.player, scroll(world));
    world.guards.iter().for_each(|it| draw_states(&it.machine, &it.body, left, 32.0));
    world.boars.iter().for_each(|it| draw_states(&it.machine, &it.body, left, 32.0));
    world.bosses.iter().for_each(|it| draw_states(&it.machine, &it.body, left, 54.0));
    draw_states(&player.machine, &player.body, left, 18.0);

    draw_rectangle(0.0, 0.0, WIDTH, LINE * (LOG_LINES + 2) as f32 + 12.0, SHADE);
    let stack = path(screens.paused().chain(screens.active()));
    draw_text(format!("Screens: {stack}"), 10.0, LINE + 2.0, TEXT, ACCENT);
    draw_log("Heroine", &player.log, 10.0);

    let all = logs(&world.guards).chain(logs(&world.boars)).chain(logs(&world.bosses));
    let distance = |body: &Body| body.feet.distance(player.body.feet);
    if let Some((_, draw)) = all.min_by(|a, b| distance(a.0).total_cmp(&distance(b.0))) {
        draw();
    }
}

/// Each enemy's box, and what draws its log.
fn logs<M: Machine>(enemies: &[Enemy<M>]) -> impl Iterator<Item = (&Body, Box<dyn Fn() + '_>)> {
    enemies.iter().map(|it| (&it.body, Box::new(|| draw_log(M::CHART.name(), &it.log, WIDTH / 2.0 + 10.0)) as _))
}

/// Labels a character with its active states, one line for each region. The picture begins at `left`.
fn draw_states<M: Machine>(machine: &M, body: &Body, left: f32, above: f32) {
    let (active, x): (Vec<_>, _) = (machine.active().collect(), body.feet.x - left);
    let is_region = |state: &M::StateId| M::CHART.states()[state.index()].kind() == Kind::Region;
    let mut baseline = body.feet.y - body.height - above;
    for states in active.rsplit(is_region).filter(|states| !states.is_empty() && (0.0..WIDTH).contains(&x)) {
        draw_label(&path(states.iter().copied()), x, baseline, TEXT, INK);
        baseline -= TEXT;
    }
}

fn draw_log(title: &str, log: &Log<impl StateId, LOG_LINES>, x: f32) {
    let mut baseline = 2.0 * LINE + 4.0;
    draw_text(title, x, baseline, TEXT, ACCENT);
    for event in log.iter() {
        baseline += LINE;
        let mut line = event.to_string();
        if line.chars().count() > COLUMNS {
            line = line.chars().take(COLUMNS - 3).chain("...".chars()).collect();
        }
        draw_text(&line, x, baseline, TEXT, if matches!(event, Trace::Fired { .. }) { INK } else { GRAY });
    }
}

fn path(states: impl Iterator<Item = impl StateId>) -> String {
    states.map(|state| state.to_string()).collect::<Vec<_>>().join(" > ")
}
