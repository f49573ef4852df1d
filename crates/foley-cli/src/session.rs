//! What `render`, `play` and `analyze` share: a script being played, with its messages and its trace.

use std::{
    io::Write,
    num::NonZeroUsize,
    path::{Path, PathBuf},
};

use foley::{Engine, Problems, SampleRate, ScriptPlayer, Seed, Speakers};
use foley_assets::internal::SoundStoreExt;
use foley_author::internal::OutputFile;
use foley_script::internal::ScriptPlayerExt;
use indicatif::{ProgressBar, ProgressStyle};

use crate::{
    flags::{Flags, Simd},
    input::relabel,
    messages::{Failure, tell},
    setup::Setup,
};

pub(crate) struct Session {
    pub player: ScriptPlayer,
    pub rate: SampleRate,
    /// Whether sound that should be in the output is not, for a fault met while rendering.
    has_failed: bool,
    input: PathBuf,
    stand_in: String,
    /// Files and folders that are read, and so must not be written.
    inputs: Vec<PathBuf>,
    trace: Option<OutputFile>,
    pub progress: ProgressBar,
}

impl Session {
    pub fn start(
        flags: &Flags,
        default_rate: SampleRate,
        speakers: Option<Speakers>,
    ) -> Result<Self, Failure> {
        let input = &flags.input;
        let Setup { mut project, folder, mut script, single } = Setup::of(flags)?;
        flags.seconds.into_iter().for_each(|seconds| script.set_seconds(seconds));
        for assignment in &flags.parameters {
            assignment.apply(&mut project.settings, &mut script)?;
        }
        if let Some(tag) = &flags.language {
            project.set_language(tag);
        }
        let own_files = folder.iter().flat_map(|folder| {
            ["foley.json", "events", "packs", "profiles", "surfaces", "lines", "languages", "heads"]
                .map(|name| folder.join(name))
        });
        let banks = folder.iter().flat_map(|folder| {
            folder.read_dir().into_iter().flatten().flatten().map(|entry| entry.path())
        });
        let own_files =
            own_files
                .chain(banks.filter(|path| {
                    path.extension().is_some_and(|it| it == foley::Bank::EXTENSION)
                }));
        let inputs = project
            .sounds
            .files()
            .map(std::borrow::Cow::into_owned)
            .chain(own_files)
            .chain([input.clone()])
            .collect();

        let rate = flags.rate.unwrap_or(default_rate);
        let mut builder =
            Engine::builder(crate::loading::preloaded(project)).rate(rate).seed(Seed(flags.seed));
        if let Some(speakers) = speakers {
            builder = builder.speakers(speakers);
        }
        if let Some(listening) = flags.listening {
            builder = builder.listening(listening);
        }
        if let Some(Simd(Some(level))) = flags.simd {
            builder = builder.simd(level);
        }
        let stand_in = single.as_ref().map(|(_, file)| file.clone()).unwrap_or_default();
        let start = if flags.remix { ScriptPlayer::remix } else { ScriptPlayer::new };
        let mut player = start(script, builder).map_err(|error| match Failure::from(error) {
            Failure::Input(problems) => relabel(problems, &stand_in, input).into(),
            usage => usage,
        })?;
        if let Some((name, _)) = &single {
            player.engine().load(name).map_err(|problems| relabel(problems, &stand_in, input))?;
        }
        let problems = relabel(player.engine().problems().iter().cloned(), &stand_in, input);
        tell(&problems);
        flags
            .block
            .and_then(|frames| NonZeroUsize::new(frames as usize))
            .into_iter()
            .for_each(|frames| player.set_callback_frames(frames));
        player.engine().set_tracing(flags.trace.is_some());

        let (progress, rate) = (ProgressBar::hidden(), player.engine().rate());
        let mut session = Self {
            player,
            rate,
            has_failed: false,
            input: input.clone(),
            stand_in,
            inputs,
            trace: None,
            progress,
        };
        session.trace = flags.trace.as_deref().map(|path| session.create(path)).transpose()?;
        session.report()?;
        Ok(session)
    }

    /// Begins an output file, unless it would replace an input or the trace.
    pub fn create(&self, path: &Path) -> Result<OutputFile, Failure> {
        let file = OutputFile::create(path, &self.inputs)?;
        if self.trace.as_ref().is_some_and(|trace| trace.target() == file.target()) {
            return Err(Failure::Usage("the trace and the output are the same file".to_owned()));
        }
        Ok(file)
    }

    /// Shows a bar on a terminal, or a count where the length is not known.
    pub fn show_progress(&mut self) {
        let is_known = self.player.is_length_known();
        let template = if is_known { "{wide_bar} {percent:>3}% {msg}" } else { "{spinner} {msg}" };
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        self.progress = ProgressBar::new(self.player.least_frames()).with_style(style);
    }

    pub fn set_progress(&self, frames: u64) {
        if !self.progress.is_hidden() {
            self.progress.set_message(format!("{:.1} s", self.rate.seconds(frames).0));
            self.progress.set_position(frames);
        }
    }

    /// Prints new problems and writes new trace lines.
    pub fn report(&mut self) -> Result<(), Failure> {
        let problems = relabel(self.player.take_problems(), &self.stand_in, &self.input);
        if !problems.is_empty() {
            self.has_failed |= problems.has_errors();
            self.progress.suspend(|| tell(&problems));
        }
        let Some(trace) = &mut self.trace else { return Ok(()) };
        let written =
            self.player.engine().take_trace().iter().try_for_each(|line| writeln!(trace, "{line}"));
        Ok(written.map_err(|error| trace.failure(error))?)
    }

    pub fn finish(&mut self) -> Result<(), Failure> {
        self.report()?;
        self.progress.finish_and_clear();
        if self.has_failed {
            return Err(Problems::default().into());
        }
        Ok(self.trace.take().map_or(Ok(()), OutputFile::finish)?)
    }
}
