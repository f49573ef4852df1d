//! Which of a device's channels is which speaker, on a system that says.

use foley_core::Speakers;

/// Core Audio's labels for the speakers of a layout, in Foley's order. Where there are several, any will do.
fn labels_of(speakers: Speakers, has_rear_pair: bool) -> Vec<&'static [u32]> {
    // With no pair that is labelled as rear, the plain surrounds are the back ones.
    let seven: [&[u32]; 4] = if has_rear_pair {
        [&[33], &[34], &[5, 10, 55], &[6, 11, 56]]
    } else {
        [&[5], &[6], &[10, 55], &[11, 56]]
    };
    let (front, surrounds): ([&[u32]; 4], [&[u32]; 2]) =
        ([&[1], &[2], &[3], &[4]], [&[5, 33], &[6, 34]]);
    let top: [&[u32]; 4] = [&[13, 49], &[15, 51], &[16, 52], &[18, 54]];
    match speakers {
        Speakers::Quad => [&front[..2], &surrounds].concat(),
        Speakers::Surround51 => [&front[..], &surrounds].concat(),
        Speakers::Surround71 => [front, seven].concat(),
        Speakers::Surround512 => [&front[..], &surrounds, &top[..2]].concat(),
        Speakers::Surround714 => [front, seven, top].concat(),
        _ => front[..2].to_vec(),
    }
}

/// The device's channel for each speaker of `wanted`, or else of the largest smaller layout that it has all of. `None`
/// if it has not even labelled a left and a right.
pub(crate) fn channels_for(wanted: Speakers, labels: &[u32]) -> Option<Vec<usize>> {
    let flat = [Speakers::Surround71, Speakers::Surround51, Speakers::Quad, Speakers::Stereo];
    let smaller = flat.into_iter().filter(|layout| layout.channels() < wanted.channels());
    [wanted].into_iter().chain(smaller).find_map(|layout| {
        let find = |own: &[u32]| own.iter().find_map(|own| labels.iter().position(|it| it == own));
        labels_of(layout, labels.contains(&33)).into_iter().map(find).collect()
    })
}

#[test]
fn speakers_are_found_by_their_labels() {
    // An HDMI receiver: the subwoofer is before the centre, and the sides before the backs.
    let receiver = [1, 2, 4, 3, 5, 6, 33, 34];
    assert_eq!(channels_for(Speakers::Surround71, &receiver), Some(vec![0, 1, 3, 2, 6, 7, 4, 5]));
    assert_eq!(
        channels_for(Speakers::Surround714, &receiver),
        channels_for(Speakers::Surround71, &receiver)
    );
    assert_eq!(channels_for(Speakers::Surround512, &receiver), Some(vec![0, 1, 3, 2, 4, 5]));
    // An interface whose monitors are on its third and fourth outputs.
    assert_eq!(channels_for(Speakers::Surround51, &[0, 0, 1, 2]), Some(vec![2, 3]));
    assert_eq!(channels_for(Speakers::Quad, &[u32::MAX; 4]), None);
}
