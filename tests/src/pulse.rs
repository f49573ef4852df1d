//! A real sound device with no hardware: a private PulseAudio server with a null sink.

use std::{
    fs::File,
    path::PathBuf,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use tempfile::TempDir;

use crate::programs::{floats, lacks, skip};

/// Two sinks, of which only the default is recorded. The second is also listed as a card is, with no device's number.
const DEVICES: &str = r#"pcm.!default { type pulse hint { show on description "Speakers" } }
pcm.spare { type pulse device spare hint { show on description "Headphones" } }
pcm.card { @args [ CARD ] @args.CARD { type string } type pulse device spare }
namehint.pcm.card "card:CARD=PCH|Built in"
pcm.null { type null hint { show on description "Nowhere" } }
"#;

/// A child process that is killed when dropped.
pub struct Running(pub Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Waits for `condition`, and panics if it takes a minute.
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let started = Instant::now();
    while !condition() {
        assert!(started.elapsed() < Duration::from_secs(60), "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// A place for a server, which ALSA can be pointed at whether or not one runs there.
pub struct Pulse {
    recorder: Option<Running>,
    server: Option<Running>,
    folder: TempDir,
}

impl Pulse {
    /// Whether the running test has to be skipped, for want of PulseAudio or of device support.
    pub fn is_unavailable(has_device_feature: bool) -> bool {
        if !has_device_feature || !cfg!(target_os = "linux") {
            skip("this build has no ALSA device support");
            return true;
        }
        lacks(&["pulseaudio", "parec"])
    }

    /// No server runs yet, so programs pointed at it have no device.
    pub fn unplugged() -> Self {
        Self { recorder: None, server: None, folder: tempfile::tempdir().unwrap() }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Points `command` at this server and no other.
    pub fn point<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        std::fs::write(self.path("asound.conf"), DEVICES).unwrap();
        command
            .env("PULSE_SERVER", format!("unix:{}", self.path("socket").display()))
            .env("ALSA_CONFIG_PATH", self.path("asound.conf"));
        command.env("HOME", self.folder.path()).env("XDG_RUNTIME_DIR", self.folder.path())
    }

    /// Starts the server at 48 kHz, and records its sink.
    pub fn plug_in(&mut self) {
        self.plug_in_at(48_000);
    }

    /// Starts the server at `hertz`, and records its sink at 48 kHz.
    pub fn plug_in_at(&mut self, hertz: u32) {
        let _ = std::fs::remove_file(self.path("socket"));
        let protocol = format!(
            "module-native-protocol-unix socket={} auth-anonymous=1",
            self.path("socket").display()
        );
        let sink = &format!(
            "module-null-sink sink_name=out rate={hertz} channels=2 format=float32le norewinds=1"
        );
        let mut server = Command::new("pulseaudio");
        server.args([
            "-n",
            "--exit-idle-time=-1",
            "--use-pid-file=no",
            "--disable-shm",
            "-L",
            sink,
            "-L",
            "module-null-sink sink_name=spare norewinds=1",
            "-L",
            &protocol,
        ]);
        self.server = Some(Running(self.point(&mut server).stderr(Stdio::null()).spawn().unwrap()));
        wait_until("PulseAudio listens", || self.path("socket").exists());

        let mut recorder = Command::new("parec");
        recorder.args([
            "-d",
            "out.monitor",
            "--format=float32le",
            "--rate=48000",
            "--channels=2",
            "--latency-msec=50",
        ]);
        let recording = File::create(self.path("recording")).unwrap();
        self.recorder = Some(Running(
            self.point(&mut recorder).stdout(recording).stderr(Stdio::null()).spawn().unwrap(),
        ));
        wait_until("the recorder runs", || !self.recording().is_empty());
    }

    /// Kills the server.
    pub fn pull_out(&mut self) {
        (self.recorder, self.server) = (None, None);
    }

    /// The interleaved stereo recorded since the server started.
    pub fn recording(&self) -> Vec<f32> {
        floats(&std::fs::read(self.path("recording")).unwrap())
    }
}
