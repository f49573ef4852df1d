//! A whole game in one file, on nothing but `foley` and a project from `foley init`. A keeper carries a
//! lantern over snow and a metal bridge to a fire, lights it, and leaves by the menu.
//!
//! `cargo run --example lantern PROJECT` renders it, and prints what was heard. The project needs a
//! footstep, a click, and a sound called `fire`.

use foley::{
    Emit, Engine, Error, Gain, Listener, Notice, Project, Request, Seconds, Tag,
    definition::{Clip, Event, Rule, Trigger},
    testing::Audio,
    ui::{Ui, UiEvent},
};

const STRIDE_FRAMES: usize = 30;
const FIRE: f64 = 8.0;

/// Returns what was heard, and how many sounds started.
fn play(mut project: Project) -> Result<(Audio, usize), Error> {
    let mut crackle = Event::new(Clip::looped("fire"));
    crackle.is_3d = true;
    project.events.insert("crackle", crackle)?;
    let (mut audio, mut renderer) = Engine::builder(project).offline()?;

    let (keeper, menu) = (audio.rig("player")?, audio.rig("ui")?);
    audio.rig_mut(keeper)?.set_state(Tag::WALKING);
    let lantern = audio.add_emitter(Emit::new("crackle").volume(Gain(0.1)))?;
    let hearth = Trigger::new([Rule::new("light", "crackle").until("douse")]);
    let hearth = audio.add_trigger(&hearth, [FIRE, 0.0, -1.0])?;

    let (mut samples, mut started) = (Vec::new(), 0);
    for frame in 0..360 {
        let place = [(frame as f64 / 30.0).min(FIRE), 0.0, 0.0];
        audio.set_listener(Listener::at(place))?;
        audio.rig_mut(keeper)?.set_position(place)?;
        audio.emitter_mut(lantern).set_position(place)?;
        if place[0] < FIRE && frame % STRIDE_FRAMES == 0 {
            let surface = if (3.0..6.0).contains(&place[0]) { "metal" } else { "snow" };
            audio.post(keeper, Request::new("player.footstep").surface(surface))?;
        }
        match frame {
            250 => {
                audio.trigger_mut(hearth).send("light")?;
                audio.emitter_mut(lantern).fade_out(Seconds(0.5))?;
            }
            330 => _ = Ui::default().handle(UiEvent::Click, &mut audio.rig_mut(menu)?)?,
            _ => {}
        }
        started += audio.update().iter().filter(|it| matches!(it, Notice::Started { .. })).count();
        let mut part = [0.0; 1600];
        renderer.render(&mut part);
        samples.extend(part);
    }
    Ok((Audio::new(audio.rate(), 2, samples), started))
}

fn main() -> Result<(), Error> {
    let folder = std::env::args_os().nth(1).unwrap_or_else(|| ".".into());
    let (heard, started) = play(Project::open(folder)?)?;
    let mix = |sum: u64, sample: &f32| sum.rotate_left(5) ^ u64::from(sample.to_bits());
    let digest = heard.samples().iter().fold(0, mix);
    println!("{started} sounds, peak {:.2}, digest {digest:016x}", heard.peak().0);
    Ok(())
}

#[test]
fn it_is_as_released() {
    use foley_tests::{
        digests::{Rendered, assert_as_released},
        signal::{mono, noise},
        studio::demo_folder,
    };

    let mut project = Project::open(demo_folder().join("../formats/0.1/project")).unwrap();
    project.sounds.add("fire", mono(48_000, noise(0, 20_000)));
    let (heard, _) = play(project).unwrap();
    assert_as_released([Rendered::new("lantern", heard.samples(), Vec::new())]);
}
