//! Six seconds on the hall's porch. The files beside this one play the same scene from C, C# and Python, to the same
//! bytes. Each takes a project and a file for raw samples, and prints its captions and what was refused.

use std::io::Write;

use foley::{
    BusChange, Category, Cue, Document, Emit, Engine, Gain, Listener, Listening, Live, Notice,
    Play, Position, Priority, Project, Request, SampleRate, Seconds, Seed,
    definition::{EmitterShape, Portal, Room},
};

const HALL: &str =
    r#"{ "box": [[6, -2, -14], [22, 5, 4]], "reverb": "hall", "tone": "hall_tone" }"#;
const DOOR: &str = r#"{ "between": ["outdoors", "hall"], "position": [6, 0, -4] }"#;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let [_, project, output] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: porch PROJECT OUTPUT".into());
    };
    let builder =
        Engine::builder(Project::open(project)?).seed(Seed(7)).listening(Listening::Headphones);
    let (mut audio, mut renderer) = builder.language("de").offline()?;
    audio.set_room("hall", &Room::from_json(HALL.as_bytes()).into_result()?)?;
    audio.set_portal("door", &Portal::from_json(DOOR.as_bytes()).into_result()?)?;
    let river = EmitterShape::Line(vec![[-6, 0, 60].into(), [-3, 0, -60].into()]);
    audio.add_emitter(Emit::new("river").shape(&river))?;
    audio.add_emitter(Emit::new("campfire").position([2, 0, -1]).acoustic(true))?;
    let hero = audio.rig("player")?;
    let walking = audio.tags().state(["walking"])?;
    audio.rig_mut(hero)?.set_state(walking);
    let score = audio.play(Play::new("score").volume(Gain(0.5)))?;
    audio.say("gate")?;
    let mut chat = audio.open_live("chat", Live::voice(SampleRate::default(), 1))?;
    audio.play(Play::new("chat").position([1, 0, 1]))?;
    let (impact, submitter) = (audio.load("impact")?, audio.submitter());
    let barrel = submitter.register(Priority::Normal)?;

    let (mut file, mut samples) = (std::fs::File::create(output)?, [0.0; 1600]);
    let buzz: [f32; 800] = std::array::from_fn(|index| (index % 100) as f32 / 4096.0);
    for frame in 0..360 {
        let position = [f64::from(frame) / 32.0, 0.0, -4.0];
        audio.set_listener(Listener::at(position).facing([1, 0, 0], [0, 1, 0]))?;
        audio.set_portal_open("door", (frame % 128) as f32 / 128.0)?;
        // The second of each pair of steps comes within the first's cooldown.
        if frame % 60 < 2
            && audio
                .post(hero, Request::new("player.footstep").surface("snow").position(position))
                .is_err()
        {
            println!("refused in frame {frame}");
        }
        if frame == 100 {
            audio.set_parameter("mood", "fight")?;
            audio.change_bus("ambient", BusChange::Volume(Gain(0.25), Seconds(0.5)))?;
            submitter
                .post(barrel, Cue::new(impact).category(Category::Impact).position([9, 0, -8]))?;
        } else if frame == 300 {
            audio.fade_out(score, Seconds(0.25));
        }
        chat.push(&buzz);
        for notice in audio.update_with(&mut |listener: Position, _| f32::from(listener.0[0] > 2.0))
        {
            match notice {
                Notice::Caption(it) => println!("{}: {}: {}", it.start.0, it.speaker, it.text),
                Notice::Ended { instance, frame, .. } if *instance == score => {
                    println!("{}: the score ends", frame.0)
                }
                _ => {}
            }
        }
        renderer.render(&mut samples);
        file.write_all(samples.map(f32::to_ne_bytes).as_flattened())?;
    }
    Ok(())
}
