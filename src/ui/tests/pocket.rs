//! The pocket on the screen, from its discovery to the true ending.

use super::*;
use crate::play::journey::Journey;

#[test]
fn nothing_mentions_the_pocket_before_the_ending_but_its_key_works() {
    let mut screens = sample_screens();
    screens.retain(|(name, _)| *name != "pocket");
    for (name, mut app) in screens {
        assert!(!screen_text(&mut app, 160, 80).to_lowercase().contains("pocket"), "{name}");
    }
    assert_shows(&mut play_with_keys("the-door", "0 c"), "Pocket, from 1-1 The Door: you (2, 2)");
}

#[test]
fn a_player_who_solved_an_earlier_releases_main_path_still_has_the_ending() {
    let mut app = open(StartScreen::Title);
    assert_eq!(built_in::first_main_path().count(), 52);
    record_wins(&app, built_in::first_main_path().skip(1));
    assert!(!Journey::read(&app.shell.context.store).has_earned_ending());

    record_wins(&app, built_in::first_main_path().take(1));
    press_keys(&mut app, "down e");
    assert_shows(&mut app, "has something to tell you");
}

#[test]
fn the_ending_leads_to_a_doorway_that_only_a_save_from_a_room_can_reach() {
    let mut app = open(StartScreen::Title);
    record_wins(&app, built_in::campaign(Game::Salo).entries());
    press_keys(&mut app, "down e");
    assert_shows(&mut app, "has something to tell you");
    assert_does_not_show(&mut app, "pocket");
    press_keys(&mut app, "e e e e");
    assert_shows(&mut app, "a pocket all along");

    app.shell.context.store.progress.record_final_room_won().unwrap();
    press_keys(&mut app, "esc");
    assert_shows(&mut app, "top left corner of world 1");
    press_keys(&mut app, ". t t t");
    assert_shows(&mut app, "stand at (1, 3)");
    press_keys(&mut app, "m");
    assert_shows(&mut app, "141/141 solved");

    press_keys(&mut app, "e left down 0 c m v e");
    assert_shows(&mut app, "9-1 Hard-Boiled");
    app.after_frame();
    assert!(Journey::read(&app.shell.context.store).has_found_pocket_world());
    press_keys(&mut app, "m");
    assert_shows(&mut app, "9. Deep pockets");
}

#[test]
fn a_donor_is_found_in_the_list_and_one_key_hops_back_with_the_pocket_still_chosen() {
    let mut app = play_with_keys("hard-boiled", "m / t i m e r space 9");
    assert_shows(&mut app, "Red: timer A (10), wall a, wall a2.");
    assert_does_not_show(&mut app, "4-2");

    press_keys(&mut app, "enter right right down e c -");
    assert_shows(&mut app, "9-1 Hard-Boiled");
    assert_shows(&mut app, "from 4-1 Egg Timer: you (3, 1), A on 10 steps");
    press_keys(&mut app, "- v");
    assert_shows(&mut app, "records nothing");
    assert_shows(&mut app, "no score");

    press_keys(&mut app, "- v right e left left down down right right right right e");
    assert_shows(&mut app, "The door opens.");
    assert_does_not_show(&mut app, "acts");

    press_keys(&mut app, "m / 1 - 2 enter c");
    assert_shows(&mut app, "Pocket, from 1-2 Walls");
}

#[test]
fn a_hop_leads_back_to_the_pocket_room_after_several_donors() {
    let mut app = play_with_keys("hard-boiled", "m / e g g enter m / d o o r m a t enter");
    assert_shows(&mut app, "Doormat");
    press_keys(&mut app, "-");
    assert_shows(&mut app, "Hard-Boiled");
    press_keys(&mut app, "-");
    assert_shows(&mut app, "Doormat");
}

#[test]
fn watching_a_pocket_room_goes_to_its_donor_and_back_and_leaves_the_players_pocket_alone() {
    let mut app = play_with_keys("hard-boiled", "o y right");
    assert_shows(&mut app, "Watching 4-1 Egg Timer");
    press_keys(&mut app, &"right ".repeat(20));
    assert_shows(&mut app, "Watching 9-1 Hard-Boiled");
    assert_shows(&mut app, "The door opens.");
    press_keys(&mut app, "esc");
    assert_shows(&mut app, "Pocket: empty");
}

#[test]
fn the_last_room_is_won_with_a_room_made_in_the_editor_and_leads_to_the_true_ending() {
    let (last, earlier) = built_in::pocket_world().entries.split_last().unwrap();
    let mut app = open(StartScreen::Play(last.clone()));
    record_wins(&app, earlier.iter());

    // In a copy of the room, make Z a timer of seven steps that starts on, and shut its red wall.
    press_keys(
        &mut app,
        &format!("i down {} tab down e down e down {}", "right ".repeat(6), "right ".repeat(4)),
    );
    press_keys(&mut app, "tab down left tab down e tab p c");
    assert_shows(&mut app, "Z on 7 steps, z on");

    press_keys(&mut app, "- v up left e down down right right right right right right up e right e");
    assert_shows(&mut app, &format!("{0} of {0}", earlier.len() + 1));
    app.handle(key_event(Key::Enter), Instant::now() + Duration::from_secs(5));
    assert_shows(&mut app, "The true end");
    press_keys(&mut app, "e e e");
    assert_shows(&mut app, "My Room");
}
