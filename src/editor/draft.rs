//! What the author has made, apart from what the solver says of it.

use crate::games::{Level, Score};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Draft {
    /// It carries no claim but `needs`.
    pub level: Level,
    /// The author's own. It is kept through edits, since a later one may make it win again.
    pub solution: Option<String>,
}

impl Draft {
    pub fn of_file(mut level: Level) -> Self {
        if let Level::Windup(level) = &mut level {
            // A limit that was only implied by a claim must outlive it.
            level.limit = level.limit.or(level.move_limit().filter(|limit| Some(*limit) != level.claims.par));
        }
        Self::of_backup(level)
    }

    pub fn of_backup(mut level: Level) -> Self {
        let solution = level.claims().solution.clone();
        level.claim(None);
        Self { level, solution }
    }

    /// A file cannot hold moves that name a slot or a side which its level lacks.
    pub fn backup(&self) -> Level {
        let mut level = self.level.clone();
        level.claims_mut().solution =
            self.solution.clone().filter(|moves| self.level.score_of(moves).is_ok());
        level
    }

    /// The author's solution with its score, if it wins.
    pub fn winning_solution(&self) -> Option<(&str, Score)> {
        let moves = self.solution.as_deref()?;
        Some((moves, self.level.score_of(moves).ok()??))
    }

    /// Whether the solver would say the same of both.
    pub fn plays_like(&self, other: &Self) -> bool {
        let bare = |draft: &Self| {
            let mut level = draft.level.clone();
            *level.about_mut() = Default::default();
            if let Level::Salo(room) = &mut level {
                room.needs.clear();
                room.fog = false;
            }
            level
        };
        bare(self) == bare(other)
    }
}
