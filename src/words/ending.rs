//! The ending: a farewell, the player's record and the credits.

use crate::games::path_kind::PathKind;
use crate::games::progress::Best;
use crate::play::journey::{self, Journey, Share, Standing};
use crate::text::pluralize;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Page {
    Farewell,
    Record,
    Credits,
    OneMoreDoor,
}

impl Page {
    pub const ALL: [Self; 4] = [Self::Farewell, Self::Record, Self::Credits, Self::OneMoreDoor];

    pub fn title(self) -> &'static str {
        ["The end", "Your record", "Credits", "And yet"][self as usize]
    }

    pub fn paragraphs(self, journey: &Journey) -> Vec<String> {
        let fixed = |paragraphs: &[&str]| paragraphs.iter().map(|text| (*text).to_owned()).collect();
        match self {
            Self::Farewell => fixed(&[
                "The last door opens, and every one of you walks out: the one who pressed the button, the one who \
                 waited by the door, and the one who was only there to be loaded.",
                "The dead ends and the wrong pushes were (blue), and are forgotten. What you worked out is [red], \
                 and is yours to keep.",
            ]),
            Self::Record => record(journey),
            Self::Credits => fixed(&[
                "Salo was designed by Ahmet Fırat Usta.",
                "Windup Wizards was designed by Pandaqi.",
                "These rooms, the art and the code are by the Salo contributors.",
                "Thank you for playing.",
            ]),
            Self::OneMoreDoor => fixed(&[
                "There is one more door.",
                "The solver has tried every move, in any number of windows, and has proved that it cannot be opened.",
            ]),
        }
    }
}

fn record(journey: &Journey) -> Vec<String> {
    let rooms = journey::rooms();
    let share = |path| {
        let Share { solved, of } = journey.share(rooms.on(path));
        format!("{solved} of {of}")
    };
    let bests: Vec<&Best> = rooms.entries().filter_map(|room| journey.best(room)).collect();
    let at_par = rooms.entries().filter(|room| journey.standing(room) == Standing::AtPar).count();
    let unaided = bests.iter().filter(|best| best.ever_unaided).count();
    let acts: u64 = bests.iter().map(|best| u64::from(best.score.acts)).sum();
    let together = bests.iter().filter(|best| best.score.windows > 1).count();
    vec![
        format!(
            "Main path: {}. Side rooms: {}. Secret rooms: {}.",
            share(PathKind::Main),
            share(PathKind::Side),
            share(PathKind::Secret)
        ),
        format!("{at_par} at par and {unaided} unaided, in {} all told.", pluralize(acts, "act")),
        format!("You kept yourself company in {}.", pluralize(together, "room")),
    ]
}
