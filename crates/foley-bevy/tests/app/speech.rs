//! Entities that talk.

use bevy_app::App;
use bevy_ecs::{message::Messages, prelude::*};
use foley_bevy::{
    AudioCaption, AudioRig, FoleyPlugin, SayLine, SpeechEnded,
    foley::{Refusal, SpeechEnd},
};
use foley_tests::{measure::peak, signal::side};

use crate::{Game, at, studio};

#[derive(Resource, Default)]
struct Ends(Vec<(Entity, SpeechEnd)>);

#[test]
fn each_line_of_a_conversation_comes_from_its_speakers_entity_with_its_caption() {
    let studio = studio()
        .lines("id,speaker,en,conversation\nsine,Guard,Halt!,gate\nlow,Scout,A friend.,gate\n");
    let mut game = Game::with(App::new(), FoleyPlugin::from_project(studio.0));
    game.0.init_resource::<Ends>().add_observer(|it: On<SpeechEnded>, mut ends: ResMut<Ends>| {
        ends.0.push((it.entity, it.why));
    });
    let [guard, scout] = [("Guard", -1.0), ("Scout", 1.0)]
        .map(|(speaker, x)| game.spawn((AudioRig::new("hero").speaker(speaker), at(x))));
    game.world().trigger(SayLine::new(guard, "gate"));
    game.world().trigger(SayLine::new(scout, "nonsense"));

    let (mut heard, mut captions) = (Vec::new(), Vec::new());
    for _ in 0..180 {
        heard.extend(game.play(1));
        let mut messages = game.world().resource_mut::<Messages<AudioCaption>>();
        captions.extend(messages.drain().map(|it| (it.entity, it.caption.text.to_string())));
    }
    let sides =
        |frame: usize| [0, 1].map(|it| peak(&side(&heard[1600 * frame..][..1600], it)) > 0.1);
    assert_eq!([sides(30), sides(100)], [[true, false], [false, true]]);
    assert_eq!(
        captions,
        [(Some(guard), "Halt!".to_owned()), (Some(scout), "A friend.".to_owned())]
    );
    let ends = &game.world().resource::<Ends>().0;
    assert_eq!(
        *ends,
        [(scout, SpeechEnd::Refused(Refusal::UnknownName)), (guard, SpeechEnd::Finished)]
    );
}
