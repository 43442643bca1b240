//! Plays a plan through the real rules, and records its moves.

use super::plan::{Plan, PlanId, loading_order};
use crate::games::grid::Dir;
use crate::games::salo::level::{SaloLevel, Tile};
use crate::games::salo::moves::{Replay, Turn};
use crate::games::salo::rules::{Move, WindowState};
use crate::games::salo::solve::space::{Edge, EdgeKind};
use crate::games::salo::solve::window::{LocalAct, WindowGraph};

/// Plays the plan `first` to the door, starting from `replay`. Returns the moves, or `None` if the rules refuse one.
pub fn play<const N: usize>(
    graph: &mut WindowGraph<N>,
    replay: Replay,
    plans: &[Plan],
    first: PlanId,
) -> Option<Vec<Turn>> {
    let mut recorder = Recorder { level: graph.level(), replay, turns: Vec::new() };
    let mut plan = &plans[first];
    loop {
        let window = usize::from(plan.window);
        recorder.switch_to(window);
        if let Some(walk) = &plan.walks[window] {
            while let Some(dir) = walk.first_step_from(graph.boards.placement(recorder.replay.window())) {
                recorder.play(Move::Step(dir))?;
            }
        }

        let Some((edge, rest)) = plan.next else {
            recorder.use_adjacent(Tile::Door)?;
            return Some(recorder.turns);
        };
        plan = &plans[rest];
        recorder.play_edge(edge, plan.window)?;
    }
}

/// A game in memory that records its moves. Each method that plays a move returns `None` if the rules refuse it.
struct Recorder<'a> {
    level: &'a SaloLevel,
    replay: Replay,
    turns: Vec<Turn>,
}

impl Recorder<'_> {
    /// Plays what an edge does after its walk. `next_window` is the window that will move after the edge.
    fn play_edge(&mut self, edge: Edge, next_window: u8) -> Option<()> {
        match edge.kind {
            EdgeKind::Restart => self.play(Move::Restart),
            EdgeKind::Load { slot } => self.play(Move::Load(slot.into())),
            EdgeKind::Local { act: LocalAct::Use { switch }, .. } => self.use_adjacent(Tile::Switch(switch)),
            EdgeKind::Local { act: LocalAct::Push { dir, .. }, .. } => self.play(Move::Step(dir)),
            EdgeKind::Save { slot, color, loaders } => {
                if self.replay.window().color != color {
                    self.play(Move::ToggleColor)?;
                }
                self.play(Move::Save(slot.into()))?;
                for loader in loading_order(loaders, edge.window, next_window) {
                    self.switch_to(loader);
                    self.play(Move::Load(slot.into()))?;
                }
                Some(())
            }
        }
    }

    /// Uses `tile`, which should be next to the player.
    fn use_adjacent(&mut self, tile: Tile) -> Option<()> {
        let WindowState { side, at, .. } = *self.replay.window();
        let dir = Dir::ALL.into_iter().find(|dir| self.level.tile(side, at.toward(*dir)) == tile)?;
        self.play(Move::Use(dir))
    }

    fn play(&mut self, mv: Move) -> Option<()> {
        self.replay.play(self.level, Turn::Move(mv))?;
        self.turns.push(Turn::Move(mv));
        Some(())
    }

    fn switch_to(&mut self, window: usize) {
        if self.replay.current != window {
            self.replay.play(self.level, Turn::Window(window));
            self.turns.push(Turn::Window(window));
        }
    }
}
