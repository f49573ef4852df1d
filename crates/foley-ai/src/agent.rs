//! One character.

use foley_core::{
    AnimationEvent, Dimension, Fallback, InstanceId, Name, Post, Refusal, Request, Rng, Say,
    Seconds, Seed, SpeechId, Tag, internal::SecondsExt,
};

use crate::{
    Squad, ids,
    squad::{Bark, INTERRUPTION, Urgency},
};

/// What an agent makes of its situation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mood {
    /// It mutters now and then.
    #[default]
    Calm,
    /// It calls out as it starts to search, and now and then after.
    Searching,
    /// It shouts, unless it was hostile already.
    Alert,
    /// It shouts, unless it was alert already.
    Hostile,
}

/// Something that an agent did, or that happened to it.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum AgentEvent<'a> {
    /// A change of mood. One that calls for no bark is refused as `NoEntry`, and still takes effect.
    Mood(Mood),
    /// A step, on this surface.
    Footstep(Option<Name<'a>>),
    /// An attack. It is no bark, so nothing holds it back. The agent becomes hostile.
    Attack,
    /// Damage.
    Hurt,
    /// Nothing more sounds after it.
    Death,
    /// A grunt.
    Grunt,
    /// An effort.
    Exertion,
    /// Any other id, with the agent's mood. It is no bark.
    Custom(Name<'a>),
}

impl<'a> From<AnimationEvent<'a>> for AgentEvent<'a> {
    fn from(event: AnimationEvent<'a>) -> Self {
        match event {
            AnimationEvent::FootstepLeft | AnimationEvent::FootstepRight => Self::Footstep(None),
            AnimationEvent::Fire => Self::Attack,
            AnimationEvent::ReloadInsert => Self::Custom(ids::RELOAD_INSERT),
            AnimationEvent::ReloadRack => Self::Custom(ids::RELOAD_RACK),
            AnimationEvent::ReloadDrop => Self::Custom(ids::RELOAD_DROP),
            AnimationEvent::Exertion => Self::Exertion,
            AnimationEvent::Custom(id) => Self::Custom(id),
            _ => Self::Grunt,
        }
    }
}

/// A bark that is later than this is no longer about what happened.
const LONGEST_WAIT: Seconds = Seconds(1.0);

enum Reaction<'a> {
    Post(Request<'a>),
    Bark(Name<'a>, Urgency),
}

/// One character's binder. It barks one thing at a time, and a more urgent bark interrupts: death,
/// then hurt, alert, search, efforts and idle.
#[derive(Clone, Debug)]
pub struct Agent {
    mood: Mood,
    is_dead: bool,
    bark: Option<Bark>,
    rng: Rng,
    /// The range of the waits between idle barks, and what is left of this one.
    waits: [f64; 2],
    wait: f64,
}

impl Agent {
    /// A calm agent that mutters every 8 to 20 seconds. Give each its own `seed`.
    pub fn new(seed: Seed) -> Self {
        let agent = Self {
            mood: Mood::Calm,
            is_dead: false,
            bark: None,
            rng: Rng::new(seed),
            waits: [0.0; 2],
            wait: 0.0,
        };
        agent.idle_every(Seconds(8.0), Seconds(20.0))
    }

    /// Sets the range of the waits between its idle barks. While it searches, they are half as long.
    pub fn idle_every(mut self, least: Seconds, most: Seconds) -> Self {
        self.waits = [least, most].map(Seconds::elapsed);
        // Agents that are made together start at any point of a wait.
        self.wait = self.rng.between(0.0, self.waits[1]);
        self
    }

    /// Its mood.
    pub fn mood(&self) -> Mood {
        self.mood
    }

    /// Once a frame. It plays the idle and searching barks.
    pub fn tick(&mut self, elapsed: Seconds, squad: &mut Squad, rig: &mut impl Post) {
        if let Some((id, urgency)) = self.idle(elapsed) {
            let _ = self.bark(id, urgency, squad, rig);
        }
    }

    /// Plays an event, which may be an [`AnimationEvent`]. A bark that has to give way is refused as
    /// `Polyphony` or `Cooldown`; anything after death, as `Disabled`.
    pub fn handle<'a>(
        &mut self,
        event: impl Into<AgentEvent<'a>>,
        squad: &mut Squad,
        rig: &mut impl Post,
    ) -> Result<InstanceId, Refusal> {
        let (id, urgency) = match self.react(event.into(), rig)? {
            Reaction::Post(request) => return rig.post(request),
            Reaction::Bark(id, urgency) => (id, urgency),
        };
        // Even if its cry is not heard, a dead agent says no more.
        let last_words = self.bark.filter(|_| self.is_dead);
        self.bark(id, urgency, squad, rig).inspect_err(|_| {
            if let Some(bark) = last_words.filter(|it| rig.is_alive(it.instance)) {
                rig.stop(bark.instance, INTERRUPTION);
            }
        })
    }

    /// Like [`tick`](Self::tick), for an agent whose barks are [lines](Self::handle_with_lines).
    pub fn tick_with_lines(&mut self, elapsed: Seconds, channel: &str, rig: &mut impl Post) {
        if let Some((id, urgency)) = self.idle(elapsed) {
            let _ = self.say(id, urgency, channel, rig);
        }
    }

    /// Like [`handle`](Self::handle), and says a bark as dialogue: a line of the group that is named as its id, such as
    /// `ai.alert`. Agents in one `channel` take turns, by priorities from −6 for idle to −1 for death, and a bark that
    /// waits a second is dropped. It returns `None` for an event that is no bark, which is posted.
    pub fn handle_with_lines<'a>(
        &mut self,
        event: impl Into<AgentEvent<'a>>,
        channel: &str,
        rig: &mut impl Post,
    ) -> Result<Option<SpeechId>, Refusal> {
        match self.react(event.into(), rig)? {
            Reaction::Post(request) => rig.post(request).map(|_| None),
            Reaction::Bark(id, urgency) => self.say(id, urgency, channel, rig).map(Some),
        }
    }

    /// The bark that is due after `elapsed`, if any is.
    fn idle(&mut self, elapsed: Seconds) -> Option<(Name<'static>, Urgency)> {
        let (id, urgency, pace) = match self.mood {
            _ if self.is_dead => return None,
            Mood::Calm => (ids::IDLE, Urgency::Idle, 1.0),
            Mood::Searching => (ids::SEARCH, Urgency::Search, 2.0),
            Mood::Alert | Mood::Hostile => return None,
        };
        self.wait -= elapsed.elapsed() * pace;
        (self.wait < 0.0).then_some((id, urgency))
    }

    fn react<'a>(
        &mut self,
        event: AgentEvent<'a>,
        rig: &impl Post,
    ) -> Result<Reaction<'a>, Refusal> {
        if self.is_dead {
            return Err(Refusal::Disabled);
        }
        Ok(match event {
            AgentEvent::Mood(mood) => match (std::mem::replace(&mut self.mood, mood), mood) {
                (Mood::Calm | Mood::Searching, Mood::Alert | Mood::Hostile) => {
                    Reaction::Bark(ids::ALERT, Urgency::Alert)
                }
                (before, Mood::Searching) if before != mood => {
                    Reaction::Bark(ids::SEARCH, Urgency::Search)
                }
                _ => return Err(Refusal::NoEntry),
            },
            AgentEvent::Footstep(surface) => {
                let mut request = self.request(ids::FOOTSTEP, rig);
                request.surface = surface;
                Reaction::Post(request)
            }
            AgentEvent::Attack => {
                self.mood = Mood::Hostile;
                Reaction::Post(self.request(ids::ATTACK, rig))
            }
            AgentEvent::Hurt => Reaction::Bark(ids::HURT, Urgency::Hurt),
            AgentEvent::Death => {
                self.is_dead = true;
                Reaction::Bark(ids::DEATH, Urgency::Death)
            }
            AgentEvent::Grunt => Reaction::Bark(ids::GRUNT, Urgency::Effort),
            AgentEvent::Exertion => Reaction::Bark(ids::EXERTION, Urgency::Effort),
            AgentEvent::Custom(id) => {
                // A reload's part must not fall back to the whole.
                let is_part =
                    [ids::RELOAD_INSERT, ids::RELOAD_RACK, ids::RELOAD_DROP].contains(&id);
                let fallback = if is_part { Fallback::Exact } else { Fallback::Broaden };
                Reaction::Post(self.request(id, rig).fallback(fallback))
            }
        })
    }

    fn say(
        &mut self,
        id: Name<'_>,
        urgency: Urgency,
        channel: &str,
        rig: &mut impl Post,
    ) -> Result<SpeechId, Refusal> {
        self.wait = self.rng.between(self.waits[0], self.waits[1]);
        if self.is_dead {
            rig.stop_speaking();
        }
        // All are under the default of 0, so that no bark cuts off a line of the story.
        let priority = urgency as i32 - Urgency::Death as i32 - 1;
        rig.say(Say::new(id.text()).channel(channel).priority(priority).max_wait(LONGEST_WAIT))
    }

    fn request<'a>(&self, id: Name<'a>, rig: &impl Post) -> Request<'a> {
        let mood = match self.mood {
            Mood::Calm => Tag::CALM,
            Mood::Searching => Tag::SEARCHING,
            Mood::Alert => Tag::ALERT,
            Mood::Hostile => Tag::HOSTILE,
        };
        let state = rig.state().without_dimension(Dimension::Mood).with(mood);
        Request::new(id).state(if self.is_dead { state.with(Tag::DEAD) } else { state })
    }

    fn bark(
        &mut self,
        id: Name<'_>,
        urgency: Urgency,
        squad: &mut Squad,
        rig: &mut impl Post,
    ) -> Result<InstanceId, Refusal> {
        self.wait = self.rng.between(self.waits[0], self.waits[1]);
        let bark = squad.bark(self.request(id, rig), urgency, self.bark, rig)?;
        Ok(self.bark.insert(bark).instance)
    }
}
