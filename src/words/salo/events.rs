//! The line that the log gives each of a room's events.

use super::moves::{SaveLocation, move_name};
use super::room::{Narrator, sides_name, slot_name};
use super::{final_room, hints, how_to_open, window_name};
use crate::games::Game;
use crate::games::player::Player;
use crate::games::salo::attempt::Ending;
use crate::games::salo::level::MAX_WINDOWS;
use crate::games::window::WindowNumber;
use crate::play::Play;
use crate::play::salo::SaloPlay;
use crate::play::salo::event::{Event, Moved, SharedStep};
use crate::play::salo::taught::keeps_sides_secret;
use crate::settings::action::Action;
use crate::store::entry::Source;
use crate::text::{capitalize, join_list, pluralize};
use crate::words::log::Tone;
use crate::words::voice::Voice;
use crate::words::{nudge, window_is_full, wins};

pub const EVERY_SIDE_IS_TAKEN: &str =
    "Every side is taken. This window will take the first side that another leaves.";

/// `None` if there is nothing to say.
pub fn sentence(event: &Event, play: &SaloPlay, voice: &Voice) -> Option<(Tone, String)> {
    if play.visit().entry.source == Source::FinalRoom
        && let Some(text) = final_room::describe_event(event, play, voice)
    {
        return Some((tone(event), text));
    }
    let level = &*play.level;
    let slot_name = |slot: &usize| slot_name(level, *slot);
    let window = |number: &WindowNumber| window_name(play, *number);
    let windows = |numbers: &[WindowNumber]| join_list(numbers.iter().map(window), "and");
    let is_a_guests = |number: &WindowNumber| play.player_of(*number).is_some_and(Player::is_guest);
    let text = match event {
        Event::Moved(moved) => story(moved, play)?,
        Event::Undid { mv, was_act } => format!("Undid {}.", move_name(*mv, *was_act)),
        Event::StartedOver => "Started over: the slots are empty, and every window is as new.".to_owned(),
        Event::Won(score) => {
            let credit = play.visit().victory.as_ref().and_then(wins::credit);
            format!("{} {}", wins::solved(Game::Salo, *score), credit.unwrap_or_default())
                .trim_end()
                .to_owned()
        }
        Event::ChoseSlot(slot) => format!("Saving and loading now use slot {}.", slot + 1),
        Event::OpenedPane(number) if level.has_several_sides() => {
            format!(
                "Window {number} is open, on side {number}. To switch, {}.",
                voice.press(Action::NextPane)
            )
        }
        Event::OpenedPane(number) => {
            format!(
                "Window {number} is open, and shares the slots. To switch, {}.",
                voice.press(Action::NextPane)
            )
        }
        Event::ClosedPane(number) => format!("Window {number} is closed."),
        Event::Nudge => nudge(&level.about, voice),
        Event::Hint(hint, grade) => hints::describe_hint(hint, *grade, play, voice),

        Event::Impossible { mv, window, slots, sight } => {
            Narrator::new(play, window, sight).explain_refusal(*mv, slots, voice)
        }
        Event::NothingToUse => "There is no switch or door beside you.".to_owned(),
        Event::SeveralToUse => "Several things are beside you. Face the one that you mean.".to_owned(),
        Event::NoWayThere => "You see no way to walk there.".to_owned(),
        Event::NothingToUndo => "There is nothing to undo.".to_owned(),
        Event::NothingToRedo => "There is nothing to redo.".to_owned(),
        Event::SaveIsTouched { slot } => {
            format!(
                "Undo stops at this save: another window has loaded or written {} since.",
                slot_name(slot)
            )
        }
        Event::TooFewSlots => format!("This room has only {}.", pluralize(level.slots, "slot")),
        Event::NoSuchSlot(number) => format!("There is no slot {number}."),
        Event::TooManyPanes => format!("One terminal holds at most {MAX_WINDOWS} windows."),
        Event::EverySideTaken if play.is_spare() => EVERY_SIDE_IS_TAKEN.to_owned(),
        Event::EverySideTaken => format!("Every side is taken: this room has {}.", level.sides.len()),
        Event::NoOtherPane => {
            format!("There is one window here. For another, {}.", voice.press(Action::NewPane))
        }
        Event::LastPaneStays => "This is the only window here, so it stays open.".to_owned(),
        Event::WindowIsFull => window_is_full(&voice.press(Action::StartOver)),
        Event::HostIsAway => {
            "The host has left a window here, so the room is not started over without them.".to_owned()
        }
        Event::TooLate(step) => format!("{}: that attempt had already ended.", not_done(*step)),
        Event::Failed(step, error) => format!("{}: {error}", not_done(*step)),
        Event::WinNotWritten(error) => wins::not_written(error),

        Event::Continued(numbers) if numbers.len() == 1 => {
            format!("{} is as it was left.", capitalize(&windows(numbers)))
        }
        Event::Continued(numbers) => format!("Windows {} are as they were left.", join_list(numbers, "and")),
        Event::AlsoParked(numbers)
            if play.visit().store().policy.is_remote || numbers.iter().all(is_a_guests) =>
        {
            format!("Parked in this room: {}.", windows(numbers))
        }
        Event::AlsoParked(numbers) => format!(
            "Parked in this room: {}. To go on there, {} or open another terminal.",
            windows(numbers),
            voice.press(Action::NewPane)
        ),
        Event::Fog => "Fog: you see what is in line of sight, and dimly how the rest last looked.".to_owned(),
        Event::NeedsWindows(needed) => {
            format!("This room needs {needed} windows: {}.", how_to_open(play, voice))
        }
        Event::Sides { own, unopened } => {
            // The campaign has shown this by the time that it comes to a second room with sides.
            let rule = if play.visit().entry.id().is_some() && !keeps_sides_secret(&play.visit().entry) {
                ""
            } else {
                " Each window has its own map, and all share the slots."
            };
            let sides = format!("This is side {own} of {}.{rule}", level.sides.len());
            if unopened.is_empty() {
                sides
            } else {
                format!("{sides} Nobody has {} open: {}.", sides_name(unopened), how_to_open(play, voice))
            }
        }
        Event::SlotsInUse => {
            let slot = if level.slots == 1 { "The slot" } else { "A slot" };
            format!(
                "{slot} still holds a save. To empty it and start over, {}.",
                voice.press(Action::StartOver)
            )
        }

        Event::Joined(numbers) if numbers.iter().all(|number| play.player_of(*number).is_some()) => {
            format!("Here with you: {}.", windows(numbers))
        }
        Event::Joined(numbers) => format!("Another terminal has this room open: {}.", windows(numbers)),
        Event::GuestWaits(guest) if play.panes.len() > 1 => {
            format!(
                "{guest} is waiting for a side. To give them this one, {}.",
                voice.press(Action::ClosePane)
            )
        }
        Event::GuestWaits(guest) => format!("{guest} is waiting for a side."),
        Event::HostCame => {
            format!("The host has opened this room too. To join them, {}.", voice.press(Action::Follow))
        }
        Event::BackInOwnRoom => "The host is not here, so you go on with slots of your own.".to_owned(),
        Event::Left(numbers) => format!("{} left.", capitalize(&windows(numbers))),
        Event::Saved { slot, by } => format!("{} saved to {}.", capitalize(&window(by)), slot_name(slot)),
        Event::Edited { slot } => format!("The file of {} has been edited.", slot_name(slot)),
        Event::SaveUndone { slot } => format!("Another window changed {}.", slot_name(slot)),
        Event::Ended(ending) => {
            let why = match ending {
                Some(Ending::Won(number)) => {
                    format!("Solved! {} opened the door", capitalize(&window(number)))
                }
                Some(Ending::StartedOver(number)) => format!("{} started over", capitalize(&window(number))),
                Some(Ending::Damaged) | None => "The room's file was replaced".to_owned(),
            };
            format!("{why}, so the slots are empty and this window is as new.")
        }
        Event::OutOfStep(number) => format!("The room's file was replaced, so window {number} is as new."),
        Event::NumberTaken { was, now } => {
            format!("Another terminal has taken window {was}, so this is window {now}.")
        }
    };
    Some((tone(event), text))
}

fn tone(event: &Event) -> Tone {
    match event {
        Event::Won(_) => Tone::Good,
        Event::Nudge | Event::Hint(..) => Tone::Hint,
        Event::SaveIsTouched { .. } | Event::TooLate(_) | Event::Failed(..) | Event::WinNotWritten(_) => {
            Tone::Warning
        }
        Event::Joined(_)
        | Event::Left(_)
        | Event::GuestWaits(_)
        | Event::HostCame
        | Event::Saved { .. }
        | Event::Edited { .. }
        | Event::SaveUndone { .. }
        | Event::Ended(_)
        | Event::OutOfStep(_)
        | Event::NumberTaken { .. } => Tone::Elsewhere,
        _ => Tone::Plain,
    }
}

fn story(moved: &Moved, play: &SaloPlay) -> Option<String> {
    let Moved { mv, number, was, now, slots, sight, is_among_panes } = moved;
    let keeping = if play.visit().store().why_in_memory().is_some() {
        SaveLocation::InMemory
    } else {
        SaveLocation::OnDisk
    };
    let story = Narrator::new(play, now, sight).describe_move(was, *mv, slots, keeping)?;
    Some(if *is_among_panes { format!("Window {number}: {story}") } else { story })
}

fn not_done(step: SharedStep) -> &'static str {
    match step {
        SharedStep::Save => "Not saved",
        SharedStep::Load => "Not loaded",
        SharedStep::Undo => "Not undone",
        SharedStep::Door => "The door stays shut",
        SharedStep::StartOver => "Could not start over",
    }
}
