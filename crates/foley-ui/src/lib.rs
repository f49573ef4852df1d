#![doc = include_str!("../README.md")]

use foley_core::{
    Clock, Frame, InstanceId, Name, Pitch, Post, Refusal, Request, Seconds, internal::SecondsExt,
};

/// The event ids that a [`Ui`] posts.
pub mod ids {
    foley_core::internal::event_ids! {
        CLICK = "ui.button.click";
        HOVER = "ui.button.hover";
        FOCUS = "ui.focus";
        /// is the id that the next two fall back to.
        TOGGLE = "ui.toggle";
        TOGGLE_ON = "ui.toggle.on";
        TOGGLE_OFF = "ui.toggle.off";
        SLIDER = "ui.slider";
        OPEN = "ui.open";
        CLOSE = "ui.close";
        BACK = "ui.back";
        ERROR = "ui.error";
        NOTIFICATION = "ui.notification";
    }
}

/// Something that happened in a menu.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum UiEvent<'a> {
    /// A button was pressed.
    Click,
    /// The pointer came over a control.
    Hover,
    /// The keyboard's or the pad's focus moved. It shares its throttle with `Hover`, as a pointer often
    /// causes both.
    Focus,
    /// A switch was turned on or off.
    Toggle(bool),
    /// A slider moved to this value, from 0 to 1.
    Slider(f32),
    /// A menu opened.
    Open,
    /// A menu closed.
    Close,
    /// A step back.
    Back,
    /// Something was not allowed.
    Error,
    /// A message came up.
    Notification,
    /// Any other id.
    Custom(Name<'a>),
}

/// The numbers that a menu's binder goes by.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuning {
    /// The least time between two hovers.
    pub hover_gap: Seconds,
    /// The least time between two ticks of a slider.
    pub slider_gap: Seconds,
    /// The octaves that a slider's pitch covers, centred on its middle.
    pub slider_octaves: f32,
}

impl Default for Tuning {
    fn default() -> Self {
        Self { hover_gap: Seconds(0.06), slider_gap: Seconds(0.05), slider_octaves: 1.0 }
    }
}

/// A menu's binder. Its throttles go by the rig's clock, which runs on while the game is paused.
#[derive(Clone, Debug, Default)]
pub struct Ui {
    tuning: Tuning,
    /// When a hover, and a slider's tick, may next sound.
    free_at: [Frame; 2],
    slider: Option<f32>,
}

impl Ui {
    /// A binder that goes by `tuning`.
    pub fn new(tuning: Tuning) -> Self {
        Self { tuning, ..Self::default() }
    }

    /// Plays an event. One that is throttled, or a slider that has not moved, is refused as `Cooldown`.
    pub fn handle(
        &mut self,
        event: UiEvent<'_>,
        rig: &mut (impl Post + Clock),
    ) -> Result<InstanceId, Refusal> {
        let throttle = match event {
            UiEvent::Hover | UiEvent::Focus => Some((0, self.tuning.hover_gap)),
            UiEvent::Slider(value) if value.is_nan() => return Err(Refusal::InvalidNumber),
            UiEvent::Slider(value) if self.slider == Some(value.clamp(0.0, 1.0)) => {
                return Err(Refusal::Cooldown);
            }
            UiEvent::Slider(_) => Some((1, self.tuning.slider_gap)),
            _ => None,
        };
        if throttle.is_some_and(|(index, _)| rig.now() < self.free_at[index]) {
            return Err(Refusal::Cooldown);
        }
        let instance = rig.post(self.request(event).interface())?;
        if let Some((index, gap)) = throttle {
            self.free_at[index] = Frame(rig.now().0 + rig.rate().frames(Seconds(gap.elapsed())));
        }
        self.slider =
            if let UiEvent::Slider(value) = event { Some(value.clamp(0.0, 1.0)) } else { None };
        Ok(instance)
    }

    fn request<'a>(&self, event: UiEvent<'a>) -> Request<'a> {
        Request::new(match event {
            UiEvent::Click => ids::CLICK,
            UiEvent::Hover => ids::HOVER,
            UiEvent::Focus => ids::FOCUS,
            UiEvent::Toggle(true) => ids::TOGGLE_ON,
            UiEvent::Toggle(false) => ids::TOGGLE_OFF,
            UiEvent::Slider(value) => {
                let octaves = (value.clamp(0.0, 1.0) - 0.5) * self.tuning.slider_octaves;
                return Request::new(ids::SLIDER).pitch(Pitch(libm::exp2f(octaves)));
            }
            UiEvent::Open => ids::OPEN,
            UiEvent::Close => ids::CLOSE,
            UiEvent::Back => ids::BACK,
            UiEvent::Error => ids::ERROR,
            UiEvent::Notification => ids::NOTIFICATION,
            UiEvent::Custom(id) => id,
        })
    }
}
