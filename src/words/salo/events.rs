//! Turns each event of a Salo room into a line of the log.

use super::moves::{SaveLocation, move_name};
use super::room::{Narrator, enclosure_name, sides_name, slot_name, slot_phrase};
use super::{final_room, hints, how_to_open_window, pocket, window_name};
use crate::games::player::Player;
use crate::games::salo::attempt::AttemptEnd;
use crate::games::salo::level::{Color, MAX_WINDOWS};
use crate::games::salo::rules::{Move, POCKET};
use crate::games::window::WindowNumber;
use crate::games::{Game, Score};
use crate::play::Play;
use crate::play::salo::SaloPlay;
use crate::play::salo::event::{Moved, SaloEvent, SharedCommand};
use crate::play::salo::taught::{TaughtIdeas, keeps_sides_secret};
use crate::settings::action::Action;
use crate::store::entry::LevelSource;
use crate::text::{capitalize, join_list, pluralize};
use crate::words::log::{Log, Tone};
use crate::words::terminal_or_tab;
use crate::words::voice::Voice;
use crate::words::{describe_author_hint, describe_full_window, wins};

/// The message for a window that is waiting for a free side.
pub(super) const EVERY_SIDE_IS_TAKEN: &str =
    "Every side is taken. This window will take the first side that another leaves.";

/// Adds the line for `event` to `log`, if the event has one.
pub fn log_event(event: &SaloEvent, play: &SaloPlay, voice: &Voice, log: &mut Log) {
    if let Some(text) = describe_event(event, play, voice) {
        log.push_with_brief(tone(event), text, describe_briefly(event, play));
    }
    if matches!(event, SaloEvent::Moved(moved) if moved.mv == Move::Load(POCKET))
        && let Some(text) = pocket::describe_lost_crates(play)
    {
        log.push(Tone::Warning, text);
    }
}

/// Returns fewer words for an event whose details a screen shows, such as a load. Most events have no briefer form.
fn describe_briefly(event: &SaloEvent, play: &SaloPlay) -> Option<String> {
    let moved = match event {
        SaloEvent::Moved(moved) => moved,
        // The title row says which side this is, and the message row why a spare window waits.
        SaloEvent::Sides { .. } if knows_rule_of_sides(play) => return Some(String::new()),
        SaloEvent::EverySideTaken if play.is_spare() => return Some(String::new()),
        // The row about the pocket says this.
        SaloEvent::PocketChanged => return Some(String::new()),
        _ => return None,
    };
    let in_slot = |slot: usize, word| slot_phrase(word, play.level(), slot);
    // Such saves say where they are kept, which no board shows.
    let is_unusual =
        play.visit().entry.source == LevelSource::FinalRoom || play.visit().store().why_in_memory().is_some();
    match moved.mv {
        Move::Save(slot) if is_unusual && slot != POCKET => None,
        Move::Save(slot) if moved.after.color == Color::Red => {
            Some(format!("Saved{}: your place and the red things.", in_slot(slot, "to ")))
        }
        Move::Save(slot) => Some(format!(
            "Saved{}: the red things. You are blue, so the slot keeps the place it had.",
            in_slot(slot, "to ")
        )),
        Move::Load(slot) => Some(match enclosure_name(play.level(), &moved.after) {
            Some(name) => format!("Loaded{}. You are inside {name}, which does no harm.", in_slot(slot, "")),
            None => {
                format!("Loaded{}: red things are as saved, blue things as they began.", in_slot(slot, ""))
            }
        }),
        Move::Step(_) | Move::Use(_) | Move::ToggleColor | Move::Restart => None,
    }
}

/// Says what a screen should go on saying for as long as it is true: that this window has no side, or a side no window.
pub fn describe_standing_state(play: &SaloPlay, voice: &Voice) -> Option<String> {
    if play.is_spare() {
        return Some(EVERY_SIDE_IS_TAKEN.to_owned());
    }
    let unopened = play.unopened_sides();
    if unopened.is_empty() || !TaughtIdeas::from_play(play).sides {
        return None;
    }
    Some(describe_unopened_sides(&unopened, play, voice))
}

fn describe_unopened_sides(unopened: &[WindowNumber], play: &SaloPlay, voice: &Voice) -> String {
    format!("Nobody has {} open: {}.", sides_name(unopened), how_to_open_window(play, voice))
}

/// Returns the line for `event`, or `None` for a move that is not logged, such as an ordinary step.
fn describe_event(event: &SaloEvent, play: &SaloPlay, voice: &Voice) -> Option<String> {
    if play.visit().entry.source == LevelSource::FinalRoom
        && let Some(text) = final_room::describe_event(event, play, voice)
    {
        return Some(text);
    }

    let level = play.level();
    let text = match event {
        // What the player did.
        SaloEvent::Moved(moved) => describe_move(moved, play)?,
        SaloEvent::Undid { mv, was_act } => format!("Undid {}.", move_name(*mv, *was_act)),
        SaloEvent::StartedOver if level.is_pocket_room() => {
            "Every window is as new. The pocket is as it was.".to_owned()
        }
        SaloEvent::StartedOver => {
            format!(
                "{}: the slots are empty, and every window is as new.",
                voice.pick("Wiped", "Started over")
            )
        }
        SaloEvent::Won(score) => describe_win(*score, play),
        SaloEvent::Smuggled => pocket::NO_SCORE_WARNING.to_owned(),
        SaloEvent::ChoseSlot(POCKET) => "Saving and loading now use the pocket.".to_owned(),
        SaloEvent::ChoseSlot(slot) => format!("Saving and loading now use slot {}.", slot + 1),
        SaloEvent::OpenedPane(number) => describe_opened_pane(*number, play, voice),
        SaloEvent::ClosedPane(number) => format!("Window {number} is closed."),
        // Without a score, there is nothing for help to count against.
        SaloEvent::AuthorHint if !play.visit().has_score() => {
            format!("Hint 1 of 3: {} For more, {}.", level.about.hint, voice.press(Action::Hint))
        }
        SaloEvent::AuthorHint => describe_author_hint(&level.about, voice),
        SaloEvent::Hint(hint, grade) => hints::describe_hint(hint, *grade, play, voice),

        // Why nothing happened.
        SaloEvent::Impossible { mv, window, slots, sight } => {
            Narrator::new(play, window, sight).explain_refusal(*mv, slots, voice)
        }
        SaloEvent::NothingToUse => "There is no switch or door beside you.".to_owned(),
        SaloEvent::SeveralToUse => "Several things are beside you. Face the one that you mean.".to_owned(),
        SaloEvent::NoWayThere => "You see no way to walk there.".to_owned(),
        SaloEvent::NothingToUndo => "There is nothing to undo.".to_owned(),
        SaloEvent::NothingToRedo => "There is nothing to redo.".to_owned(),
        SaloEvent::SaveIsTouched { slot } => {
            let slot = slot_name(level, *slot);
            format!("Undo stops at this save: another window has loaded or written {slot} since.")
        }
        SaloEvent::TooFewSlots if level.is_pocket_room() => "This room has only the pocket.".to_owned(),
        SaloEvent::TooFewSlots => format!("This room has only {}.", pluralize(level.slots, "slot")),
        SaloEvent::NoSuchSlot(number) => format!("There is no slot {number}."),
        SaloEvent::TooManyPanes => {
            format!("One {} holds at most {MAX_WINDOWS} windows.", terminal_or_tab(play.visit()))
        }
        SaloEvent::EverySideTaken if play.is_spare() => EVERY_SIDE_IS_TAKEN.to_owned(),
        SaloEvent::EverySideTaken => format!("Every side is taken: this room has {}.", level.sides.len()),
        SaloEvent::NoOtherPane => {
            format!("There is one window here. For another, {}.", voice.press(Action::NewPane))
        }
        SaloEvent::CannotCloseLastPane => "This is the only window here, so it stays open.".to_owned(),
        SaloEvent::WindowIsFull => describe_full_window(&voice.press(Action::StartOver)),
        SaloEvent::HostIsAway => {
            format!(
                "The host has left a window here, so the room is not {} without them.",
                voice.pick("wiped", "started over")
            )
        }
        SaloEvent::TooLate(command) => {
            format!("{}: that attempt had already ended.", describe_failed_command(*command, voice))
        }
        SaloEvent::Failed(command, error) => format!("{}: {error}", describe_failed_command(*command, voice)),
        SaloEvent::WinNotWritten(error) => wins::describe_write_error(error),

        // The state in which the player finds the room.
        SaloEvent::Continued(numbers) if numbers.len() == 1 => {
            format!("{} is as it was left.", capitalize(&list_windows(numbers, play)))
        }
        SaloEvent::Continued(numbers) => {
            format!("Windows {} are as they were left.", join_list(numbers, "and"))
        }
        SaloEvent::AlsoParked(numbers) => describe_parked_windows(numbers, play, voice),
        SaloEvent::Fog => {
            "Fog: you see what is in line of sight, and dimly how the rest last looked.".to_owned()
        }
        SaloEvent::NeedsWindows(needed) => {
            format!("This room needs {needed} windows: {}.", how_to_open_window(play, voice))
        }
        SaloEvent::Sides { own, unopened } => describe_sides(*own, unopened, play, voice),
        SaloEvent::SlotsInUse => {
            let slot = if level.slots == 1 { "The slot" } else { "A slot" };
            format!(
                "{slot} still holds a save. To {}, {}.",
                voice.pick("wipe it", "empty it and start over"),
                voice.press(Action::StartOver)
            )
        }

        // What others did.
        SaloEvent::Joined(numbers) => describe_joined_windows(numbers, play),
        SaloEvent::GuestWaits(guest) => describe_waiting_guest(guest, play, voice),
        SaloEvent::HostArrived => {
            format!("The host has opened this room too. To join them, {}.", voice.press(Action::Follow))
        }
        SaloEvent::BackInOwnRoom => "The host is not here, so you go on with slots of your own.".to_owned(),
        SaloEvent::Left(numbers) => format!("{} left.", capitalize(&list_windows(numbers, play))),
        SaloEvent::Saved { slot, by } => {
            format!("{} saved to {}.", capitalize(&window_name(play, *by)), slot_name(level, *slot))
        }
        SaloEvent::PocketChanged => {
            play.pocket_save().map_or("The pocket is empty.".to_owned(), pocket::describe_save)
        }
        SaloEvent::Edited { slot } => format!("The file of {} has been edited.", slot_name(level, *slot)),
        SaloEvent::SaveUndone { slot } => format!("Another window changed {}.", slot_name(level, *slot)),
        SaloEvent::Ended(end) => describe_ended_attempt(end.as_ref(), play, voice),
        SaloEvent::OutOfStep(number) => {
            format!("The room's file was replaced, so window {number} is as new.")
        }
        SaloEvent::NumberTaken { was, now } => {
            format!(
                "Another {} has taken window {was}, so this is window {now}.",
                terminal_or_tab(play.visit())
            )
        }
    };
    Some(text)
}

fn tone(event: &SaloEvent) -> Tone {
    match event {
        SaloEvent::Won(_) => Tone::Good,
        SaloEvent::AuthorHint | SaloEvent::Hint(..) => Tone::Hint,
        SaloEvent::SaveIsTouched { .. }
        | SaloEvent::Smuggled
        | SaloEvent::TooLate(_)
        | SaloEvent::Failed(..)
        | SaloEvent::WinNotWritten(_) => Tone::Warning,
        SaloEvent::Joined(_)
        | SaloEvent::Left(_)
        | SaloEvent::GuestWaits(_)
        | SaloEvent::HostArrived
        | SaloEvent::Saved { .. }
        | SaloEvent::PocketChanged
        | SaloEvent::Edited { .. }
        | SaloEvent::SaveUndone { .. }
        | SaloEvent::Ended(_)
        | SaloEvent::OutOfStep(_)
        | SaloEvent::NumberTaken { .. } => Tone::Elsewhere,
        _ => Tone::Plain,
    }
}

fn describe_move(moved: &Moved, play: &SaloPlay) -> Option<String> {
    let Moved { mv, number, before, after, slots, sight, has_other_panes } = moved;
    let is_in_memory = play.visit().store().why_in_memory().is_some();
    let location = if is_in_memory { SaveLocation::InMemory } else { SaveLocation::OnDisk };
    let text = Narrator::new(play, after, sight).describe_move(before, *mv, slots, location)?;
    Some(if *has_other_panes { format!("Window {number}: {text}") } else { text })
}

fn describe_win(score: Score, play: &SaloPlay) -> String {
    if !play.visit().has_scored_win() {
        return wins::THE_DOOR_OPENS.to_owned();
    }
    let solved = wins::describe_score(Game::Salo, score);
    let visit = play.visit();
    match visit.victory.as_ref().and_then(|victory| wins::describe_credit(victory, visit)) {
        Some(credit) => format!("{solved} {credit}"),
        None => solved,
    }
}

fn describe_opened_pane(number: WindowNumber, play: &SaloPlay, voice: &Voice) -> String {
    let how_to_switch = voice.press(Action::NextPane);
    if play.level().has_several_sides() {
        format!("Window {number} is open, on side {number}. To switch, {how_to_switch}.")
    } else {
        format!("Window {number} is open, and shares the slots. To switch, {how_to_switch}.")
    }
}

/// Lists the other windows that are parked in the room, and says how to continue one if this player can.
fn describe_parked_windows(numbers: &[WindowNumber], play: &SaloPlay, voice: &Voice) -> String {
    let parked = format!("Parked in this room: {}.", list_windows(numbers, play));
    let all_belong_to_guests =
        numbers.iter().all(|number| play.player_of(*number).is_some_and(Player::is_guest));
    let policy = &play.visit().store().policy;
    if policy.is_remote || all_belong_to_guests {
        return parked;
    }
    let mut advice = voice.press(Action::NewPane);
    if policy.can_open_another_terminal() {
        advice += &format!(" or open another {}", terminal_or_tab(play.visit()));
    }
    format!("{parked} To go on there, {advice}.")
}

/// Says which side this window is on, and how to open the sides that nobody has open.
fn describe_sides(own: WindowNumber, unopened: &[WindowNumber], play: &SaloPlay, voice: &Voice) -> String {
    let mut text = format!("This is side {own} of {}.", play.level().sides.len());

    if !knows_rule_of_sides(play) {
        text += " Each window has its own map, and all share the slots.";
    }
    // A screen says this only for as long as it is true. See `describe_standing_state`.
    if !unopened.is_empty() && matches!(voice, Voice::Words) {
        text += &format!(" {}", describe_unopened_sides(unopened, play, voice));
    }
    text
}

/// The campaign teaches the rule in its first room with sides, so its later rooms do not repeat it.
fn knows_rule_of_sides(play: &SaloPlay) -> bool {
    let entry = &play.visit().entry;
    entry.id().is_some() && !keeps_sides_secret(entry)
}

fn describe_joined_windows(numbers: &[WindowNumber], play: &SaloPlay) -> String {
    let windows = list_windows(numbers, play);
    let are_players_named = numbers.iter().all(|number| play.player_of(*number).is_some());
    if are_players_named {
        format!("Here with you: {windows}.")
    } else {
        format!("Another {} has this room open: {windows}.", terminal_or_tab(play.visit()))
    }
}

/// Says that a guest needs a side. A player who has several panes is told how to give one up.
fn describe_waiting_guest(guest: &Player, play: &SaloPlay, voice: &Voice) -> String {
    if play.panes().len() > 1 {
        format!("{guest} is waiting for a side. To give them this one, {}.", voice.press(Action::ClosePane))
    } else {
        format!("{guest} is waiting for a side.")
    }
}

/// Says why the attempt ended elsewhere, which has reset this window.
fn describe_ended_attempt(end: Option<&AttemptEnd>, play: &SaloPlay, voice: &Voice) -> String {
    let reason = match end {
        Some(AttemptEnd::Won(number)) => {
            format!("Solved! {} opened the door", capitalize(&window_name(play, *number)))
        }
        Some(AttemptEnd::StartedOver(number)) => {
            format!(
                "{} {}",
                capitalize(&window_name(play, *number)),
                voice.pick("wiped the saves", "started over")
            )
        }
        Some(AttemptEnd::Damaged) | None => "The room's file was replaced".to_owned(),
    };
    if play.level().is_pocket_room() {
        return format!("{reason}, so this window is as new.");
    }
    format!("{reason}, so the slots are empty and this window is as new.")
}

/// Returns a list such as "window 2 and window 3".
fn list_windows(numbers: &[WindowNumber], play: &SaloPlay) -> String {
    join_list(numbers.iter().map(|number| window_name(play, *number)), "and")
}

/// Returns the start of a sentence which says that `step` did not happen. The reason follows it.
fn describe_failed_command(command: SharedCommand, voice: &Voice) -> &'static str {
    match command {
        SharedCommand::Save => "Not saved",
        SharedCommand::Load => "Not loaded",
        SharedCommand::Undo => "Not undone",
        SharedCommand::Door => "The door stays shut",
        SharedCommand::StartOver => voice.pick("Not wiped", "Could not start over"),
    }
}
