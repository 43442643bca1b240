//! Tests that any run of edits leaves a legal draft, and can be undone.

use super::*;

/// One thing that an author does, for the property test to pick at random.
#[derive(Clone, Debug)]
enum Step {
    MoveCursor(Spot),
    /// Paints with the brush that has this index, modulo the number of brushes.
    Paint(usize),
    Select,
    Outline,
    Fill,
    /// Picks up the selection, carries it and puts it down. If it cannot go there, the carry is cancelled.
    Carry {
        mode: TransferMode,
        to: Spot,
        is_turned: bool,
    },
    Transform(Symmetry),
    MoveEdge(Dir, i8),
    TurnDial(usize),
    AddSide,
}

impl Step {
    fn apply(self, editor: &mut Editor) {
        match self {
            Self::MoveCursor(to) => editor.move_cursor_to(to),
            Self::Paint(brush) => {
                editor.brush_index = brush % editor.brush_names().len();
                editor.paint(Tool::Brush);
            }
            Self::Select => editor.begin_selection(),
            Self::Outline => editor.paint_outline(),
            Self::Fill => editor.flood_fill(),
            Self::Carry { mode, to, is_turned } => {
                editor.pick_up(mode);
                editor.move_cursor_to(to);
                editor.transform(if is_turned { Symmetry::QUARTER_TURN } else { Symmetry::default() });
                editor.put_down();
            }
            Self::Transform(symmetry) => editor.transform(symmetry),
            Self::MoveEdge(edge, delta) => editor.move_edge(edge, delta),
            Self::TurnDial(index) => editor.turn_dial(index, 1),
            Self::AddSide => editor.add_side(),
        }
        editor.cancel_carry();
    }
}

fn any_step() -> impl Strategy<Value = Step> {
    // Both games' brush counts divide this, so that every brush is equally likely in either game.
    let brush_indexes = 0..SaloLevel::BRUSHES.len() * WindupLevel::BRUSHES.len();
    let any_spot = || (0..3_u8, 0..8_u8, 0..7_u8).prop_map(|(side, x, y)| Spot { side, ..spot(x, y) });
    prop_oneof![
        8 => any_spot().prop_map(Step::MoveCursor),
        4 => brush_indexes.prop_map(Step::Paint),
        4 => Just(Step::Select),
        2 => select(vec![Step::Outline, Step::Fill, Step::AddSide]),
        5 => (select(vec![TransferMode::Move, TransferMode::Copy]), any_spot(), any::<bool>())
            .prop_map(|(mode, to, is_turned)| Step::Carry { mode, to, is_turned }),
        2 => select(Symmetry::all().collect::<Vec<_>>()).prop_map(Step::Transform),
        2 => (any_dir(), select(vec![-1, 1])).prop_map(|(edge, delta)| Step::MoveEdge(edge, delta)),
        2 => (0..12_usize).prop_map(Step::TurnDial),
    ]
}

#[test]
fn after_any_edits_the_draft_can_be_written_and_read_back_and_undo_restores_the_original() {
    let level =
        prop_oneof![3 => any_room((7, 6)).prop_map(Level::Salo), 1 => any_board().prop_map(Level::Windup)];
    check_property(150, (level, vec(any_step(), 0..40)), |(level, steps)| {
        let mut editor = open(EditSubject::Copy(Box::new(level)), &Store::scratch());
        let original = editor.level().clone();
        for step in steps.iter().cloned() {
            step.apply(&mut editor);
            assert_eq!(
                format::level::parse(&format::level::write(editor.level())).as_ref(),
                Ok(editor.level())
            );
        }
        for _ in &steps {
            editor.undo();
        }
        assert_eq!(editor.level(), &original);
    });
}
