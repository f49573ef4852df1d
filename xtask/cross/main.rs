//! Renders scripts with no files or device, at each SIMD level that the target has.
//!
//! For each level it gives 16 bytes of name, 8 of length, and then the samples.

use foley::{Bank, Document, Engine, Listening, Project, Script, ScriptPlayer, SimdLevel};

macro_rules! embedded {
    ($file:literal) => {
        &include_bytes!(concat!(env!("FOLEY_CROSS_FOLDER"), "/", $file))[..]
    };
}

fn render() -> Result<Vec<u8>, foley::Error> {
    let mut project = Project::from_init_bank(Bank::from_bytes("Init", embedded!("Init.bank"))?)?;
    project.add_bank(Bank::from_bytes("Main", embedded!("Main.bank"))?)?;
    project.add_bank(Bank::from_bytes("German", embedded!("language-de.bank"))?)?;
    project.preload();
    let mut output = Vec::new();
    for level in SimdLevel::available() {
        let mut samples = Vec::new();
        for (json, listening) in [
            (embedded!("demo.json"), Listening::Speakers),
            (embedded!("dialogue.json"), Listening::Speakers),
            (embedded!("walk.json"), Listening::Headphones),
        ] {
            let script = Script::from_json(json).into_result()?;
            let mut player = ScriptPlayer::new(
                script,
                Engine::builder(project.clone()).simd(level).listening(listening),
            )?;
            while let Some(chunk) = player.next_chunk() {
                samples.extend(chunk.iter().flat_map(|sample| sample.to_le_bytes()));
            }
        }
        output.extend(
            format!("{:16}", level.name())
                .bytes()
                .chain((samples.len() as u64).to_le_bytes())
                .chain(samples),
        );
    }
    Ok(output)
}

#[cfg(not(target_family = "wasm"))]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    Ok(std::io::Write::write_all(&mut std::io::stdout(), &render()?)?)
}

/// A bare module has no output, so the result is left in its memory, after a mark and its length. The mark
/// is reversed here so that it is found nowhere else.
#[cfg(target_family = "wasm")]
fn main() -> Result<(), foley::Error> {
    let output = render()?;
    let mut marked = Vec::<u8>::with_capacity(output.len() + 64);
    marked.extend(
        std::hint::black_box(b"TUPTUO SSORC YELOF")
            .iter()
            .rev()
            .chain(&(output.len() as u32).to_le_bytes())
            .chain(&output),
    );
    std::hint::black_box(marked.leak());
    Ok(())
}
