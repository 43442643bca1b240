//! How a level in play looks, for the play screen and for watching a solution.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use crate::games::grid::Pos;
use crate::games::windup::rules::{Arrival, Event};
use crate::play::windup::Beat;
use crate::play::{Play, Table};
use crate::text::list;
use crate::ui::boards::{salo, windup};
use crate::ui::layout::{Pane, Scene};
use crate::ui::paint::KeyHint;
use crate::ui::theme::Theme;

const FLASH: Duration = Duration::from_millis(140);

/// What is still being shown of the last move. The move itself is already over, so a key never waits for it.
#[derive(Default)]
pub struct Animation {
    flash: Vec<Pos>,
    beats: VecDeque<Beat>,
    pub until: Option<Instant>,
}

impl Animation {
    /// Takes whatever the last move left to show, in place of anything that is still showing.
    pub fn of(play: &mut Play, enabled: bool) -> Self {
        let (flash, beats) = match &mut play.table {
            Table::Salo(table) => (std::mem::take(&mut table.flash), VecDeque::new()),
            Table::Windup(table) => (Vec::new(), std::mem::take(&mut table.beats).into()),
        };
        let first = beats.front().map(length).or((!flash.is_empty()).then_some(FLASH));
        first.filter(|_| enabled).map_or_else(Self::default, |first| Self {
            flash,
            beats,
            until: Some(Instant::now() + first),
        })
    }

    pub fn advance(&mut self, now: Instant) {
        if self.until.is_some_and(|until| until <= now) {
            self.flash.clear();
            self.beats.pop_front();
            self.until = self.beats.front().map(|beat| now + length(beat));
        }
    }

    /// The board is still showing a moment before the move's end.
    pub fn is_telling(&self) -> bool {
        !self.beats.is_empty()
    }
}

fn length(beat: &Beat) -> Duration {
    Duration::from_millis(match beat.event {
        Event::Blew(_) | Event::Paid { .. } => 60,
        Event::Shifted { arrival: Arrival::Landed, .. } => 130,
        Event::Shifted { .. } | Event::Exploded { .. } | Event::WindDestroyed => 300,
        _ => 200,
    })
}

/// What a scene may speak of. The first rooms hold some of it back.
#[derive(Clone, Copy)]
pub struct Shown {
    pub slots: bool,
    pub windows: bool,
}

pub fn of<'a>(
    play: &'a Play,
    animation: &'a Animation,
    shown: Shown,
    keys: Vec<KeyHint>,
    theme: &Theme,
) -> Scene<'a> {
    let (stage, level) = (&play.stage, &play.stage.entry.level);
    let par = level.par().map_or("-".to_owned(), |par| par.acts.to_string());
    let best = stage.best.as_ref().map_or(String::new(), |best| match level.par() {
        Some(par) if best.score.windows > par.windows => {
            format!(" · best {} in {} windows", best.score.acts, best.score.windows)
        }
        _ => format!(" · best {}", best.score.acts),
    });
    let (brand, status, panes, focus, panels) = match &play.table {
        Table::Salo(table) => {
            let pane = |index: usize| {
                let mut title = format!("Window {}", table.panes[index].seat.number);
                if index == table.focus && !table.others.is_empty() {
                    title += &format!(
                        " · {} also open",
                        list(table.others.iter().map(|other| other.number), "and")
                    );
                } else if let Some(needed @ 2..) =
                    level.claims().windows.filter(|_| shown.windows && table.panes.len() == 1)
                {
                    title += &format!(" · this room needs {needed}");
                }
                Pane {
                    board: Box::new(salo::Room::of_pane(table, index, &animation.flash)),
                    title,
                    footer: salo::stance(table, index),
                }
            };
            let panels =
                [Some(salo::room_panel(table, theme)), shown.slots.then(|| salo::slot_panel(table, theme))];
            let status = format!("acts {} · par {par}{best}", table.acts());
            (
                "SALO",
                status,
                (0..table.panes.len()).map(pane).collect(),
                table.focus,
                panels.into_iter().flatten().collect(),
            )
        }
        Table::Windup(table) => {
            let beat = animation.beats.front();
            let state = beat.map_or(&table.now.state, |beat| &beat.state);
            let spotlight = beat.filter(|beat| !matches!(beat.event, Event::Blew(_))).map(|beat| beat.at);
            let board = Box::new(windup::Yard {
                spotlight,
                advice: table.advice,
                ..windup::Yard::of(&table.level, state)
            });
            let title = table.loss().filter(|_| beat.is_none()).unwrap_or_else(|| table.clock());
            let status = format!("moves {} · par {par}{best}", table.now.moves);
            (
                "WINDUP",
                status,
                vec![Pane { board, title, footer: windup::stance(state) }],
                0,
                vec![windup::legend(&table.level, state, theme)],
            )
        }
    };
    let status = if play.is_thinking() { "thinking...".to_owned() } else { status };
    Scene {
        brand,
        name: stage.entry.name(),
        status,
        panes,
        focus,
        panels,
        keys,
        note: &level.about().note,
        log: &stage.log,
    }
}
