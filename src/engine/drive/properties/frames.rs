//! Any prefix that runs down a block, known or not, changes no verdict.

use proptest::prelude::*;

use super::inputs::{DOCUMENTS, documents};
use super::layout::{LaidOut, frame, starred, unmarked};
use super::{promises, seeded};

#[test]
fn without_a_frame_just_the_marked_values_go() {
    for marked in DOCUMENTS {
        assert_eq!(LaidOut::plain(&unmarked(marked)).verdicts(), starred(marked));
    }
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_frame_changes_no_verdict(marked in documents(), frame in frame()) {
        let laid = LaidOut::framed(&unmarked(&marked), &frame);
        prop_assert_eq!(laid.verdicts(), starred(&marked), "\n{}", laid.text);
    }

    #[test]
    fn a_marked_value_goes_behind_any_frame(bytes in prop::collection::vec(any::<u8>(), 0..60)) {
        promises::frames(&bytes);
    }
}
