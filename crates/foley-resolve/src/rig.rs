//! A rig: a profile's table, and the guards that keep it from spamming.

use std::sync::Arc;

use foley_core::{
    AnchorId, Backend, Clock, Frame, Gain, InstanceId, Launch, Name, NameHash, Pitch, PlayableId,
    Refusal, Request, Rng, Seconds, Seed, State, Ticket, definition::Entry, graph::ChoiceRule,
};

use crate::{Row, Table, choice::History, pick_variant};

/// A [`Table`] whose variants have been looked up in a backend.
#[derive(Debug, PartialEq)]
pub struct BoundTable {
    table: Table,
    playables: Vec<Vec<Result<PlayableId, Refusal>>>,
}

impl BoundTable {
    /// `bind` gives what a row's variant, by index, plays; or the refusal that picking it gives.
    pub fn new(
        table: Table,
        mut bind: impl FnMut(&Row, usize) -> Result<PlayableId, Refusal>,
    ) -> Self {
        let bind_row =
            |row: &Row| (0..row.entry.variants.len()).map(|index| bind(row, index)).collect();
        Self { playables: table.rows().iter().map(bind_row).collect(), table }
    }

    /// The table.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Everything that it can play.
    pub fn playables(&self) -> impl Iterator<Item = PlayableId> {
        self.playables.iter().flatten().flatten().copied()
    }
}

/// What a rig made of one request.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The row of the table that won.
    pub row: Option<usize>,
    /// The variant that was picked.
    pub variant: Option<usize>,
    /// The instance, or why there is none.
    pub outcome: Result<InstanceId, Refusal>,
}

#[derive(Debug, Default)]
struct Guard {
    cooled_at: Frame,
    sounding: u32,
    draws: u64,
    /// For an entry that avoids its latest picks.
    picks: Option<History>,
}

impl Guard {
    fn of(Row { entry, .. }: &Row) -> Self {
        let avoided = entry.avoid_last.filter(|count| *count > 0 && entry.variants.len() > 1);
        let weights = entry.variants.iter().map(|variant| variant.weight);
        Self {
            picks: avoided.map(|count| History::new(ChoiceRule::AvoidLast(count), weights)),
            ..Self::default()
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct RunningLoop {
    event: NameHash,
    pub instance: InstanceId,
    fade: Seconds,
}

/// Anything that makes noise. It answers requests from its profile's table, through a [`Backend`].
#[derive(Debug)]
pub struct Rig {
    table: Arc<BoundTable>,
    /// Counts tables from 1, so that a ticket from an earlier one frees no slot.
    epoch: u32,
    guards: Vec<Guard>,
    loops: Vec<RunningLoop>,
    seed: Seed,
    state: State,
    anchor: Option<AnchorId>,
    enabled: bool,
}

impl Rig {
    /// A rig whose picks all follow from `seed`.
    pub fn new(table: Arc<BoundTable>, seed: Seed) -> Self {
        let mut rig = Self {
            table: table.clone(),
            epoch: 0,
            guards: Vec::new(),
            loops: Vec::new(),
            seed,
            state: State::EMPTY,
            anchor: None,
            enabled: true,
        };
        rig.set_table(table);
        rig
    }

    /// Its table.
    pub fn table(&self) -> &BoundTable {
        &self.table
    }

    /// Changes profile. Cooldowns and polyphony counts are cleared; loops play on.
    pub fn set_table(&mut self, table: Arc<BoundTable>) {
        let rows = table.table.rows();
        self.guards = rows.iter().map(Guard::of).collect();
        // Several ids can fall back to one looping entry.
        self.loops.reserve(4 * rows.iter().filter(|row| row.entry.looping).count());
        (self.table, self.epoch) = (table, self.epoch.wrapping_add(1).max(1));
    }

    /// The state of requests that bring none.
    pub fn state(&self) -> State {
        self.state
    }

    /// Sets the state of requests that bring none.
    pub fn set_state(&mut self, state: State) {
        self.state = state;
    }

    /// Sets what sounds follow when their request has no position and no parent.
    pub fn set_anchor(&mut self, anchor: Option<AnchorId>) {
        self.anchor = anchor;
    }

    /// Whether it takes requests.
    pub fn is_enabled(&self) -> bool {
        self.enabled
    }

    /// Disabling it stops its loops, and refuses requests until it is enabled again.
    pub fn set_enabled(&mut self, enabled: bool, backend: &mut impl Backend) {
        self.enabled = enabled;
        if !enabled {
            self.loops.drain(..).for_each(|running| running.stop(backend));
        }
    }

    /// Plays what `request` resolves to. An entry that is a loop starts as one.
    pub fn post(&mut self, request: &Request<'_>, host: &mut (impl Backend + Clock)) -> Decision {
        self.decide(request, host, |_| true)
    }

    /// Starts what `request` resolves to, if it is a loop and its id is not running.
    pub fn start_loop(
        &mut self,
        request: &Request<'_>,
        host: &mut (impl Backend + Clock),
    ) -> Decision {
        self.decide(request, host, |entry| entry.looping)
    }

    /// Fades out the loop that was started as `event`, and returns its instance.
    pub fn stop_loop(&mut self, event: Name<'_>, backend: &mut impl Backend) -> Option<InstanceId> {
        let running = self.running_loop(event, backend)?;
        self.release_loop(running.instance);
        running.stop(backend);
        Some(running.instance)
    }

    /// Its loops in the order they started, each with its event id.
    pub fn loops(&self) -> impl Iterator<Item = (NameHash, InstanceId)> {
        self.loops.iter().map(|running| (running.event, running.instance))
    }

    /// Tells it that an instance has ended, or has been stopped. `ticket` is the one from its
    /// [`Launch`], and is to be given only once.
    pub fn ended(&mut self, instance: InstanceId, Ticket(ticket): Ticket) {
        self.release_loop(instance);
        if ticket >> 32 == u64::from(self.epoch)
            && let Some(guard) = self.guards.get_mut(ticket as u32 as usize)
        {
            guard.sounding = guard.sounding.saturating_sub(1);
        }
    }

    fn release_loop(&mut self, instance: InstanceId) {
        self.loops.retain(|running| running.instance != instance);
    }

    /// The loop that was started as `event`, unless the backend knows that it has been stopped.
    pub(crate) fn running_loop(
        &self,
        event: Name<'_>,
        backend: &impl Backend,
    ) -> Option<RunningLoop> {
        let is_it =
            |it: &RunningLoop| it.event == event.hash() && !backend.has_stopped(it.instance);
        self.loops.iter().copied().find(is_it)
    }

    fn decide(
        &mut self,
        request: &Request<'_>,
        host: &mut (impl Backend + Clock),
        accepts: impl Fn(&Entry) -> bool,
    ) -> Decision {
        let (mut row, mut variant) = (None, None);
        let outcome = self.admit(request, host, accepts, &mut row).and_then(|row| {
            let (picked, launch) = self.draw(row, request).ok_or(Refusal::MissingSound)?;
            variant = Some(picked);
            let instance = host.start(&launch?)?;
            self.record(row, request.event, instance, host);
            Ok(instance)
        });
        Decision { row, variant, outcome }
    }

    fn admit(
        &self,
        request: &Request<'_>,
        host: &(impl Backend + Clock),
        accepts: impl Fn(&Entry) -> bool,
        matched: &mut Option<usize>,
    ) -> Result<usize, Refusal> {
        if !self.enabled {
            return Err(Refusal::Disabled);
        } else if !request.is_valid() {
            return Err(Refusal::InvalidNumber);
        }
        let (table, state) = (&self.table.table, request.state.unwrap_or(self.state));
        *matched = table.resolve(request.event, state, request.surface, request.fallback);
        let row = matched.ok_or(Refusal::NoEntry)?;
        let (entry, guard) = (&table.rows()[row].entry, &self.guards[row]);

        match entry.looping {
            _ if !accepts(entry) => Err(Refusal::NotALoop),
            true if self.running_loop(request.event, host).is_some() => {
                Err(Refusal::AlreadyRunning)
            }
            false if host.now() < guard.cooled_at => Err(Refusal::Cooldown),
            false if entry.polyphony != 0 && guard.sounding >= entry.polyphony => {
                Err(Refusal::Polyphony)
            }
            _ => Ok(row),
        }
    }

    fn draw(
        &mut self,
        index: usize,
        request: &Request<'_>,
    ) -> Option<(usize, Result<Launch, Refusal>)> {
        let row = &self.table.table.rows()[index];
        let (entry, guard) = (&row.entry, &mut self.guards[index]);
        // Each entry has a stream of its own, so a gunshot changes no footstep.
        let names = [&entry.event, &entry.surface].into_iter().chain(&entry.when);
        let stream = names.fold(self.seed, |seed, name| seed.branch(NameHash::of(name).bits()));
        let seed = stream.branch(self.epoch.into()).branch(guard.draws);
        guard.draws += 1;

        let mut rng = Rng::new(seed);
        let picked = match &guard.picks {
            Some(picks) => picks.choose(rng.unit())?,
            None => pick_variant(&entry.variants, rng.unit())?,
        };
        let variant = &entry.variants[picked];
        let pitch = rng.between(variant.pitch.min.into(), variant.pitch.max.into()) as f32;
        let unset_as_one = |factor: f32| if factor == 0.0 { 1.0 } else { factor };
        let launch = self.table.playables[index][picked].map(|playable| {
            let mut launch = Launch::new(playable);
            launch.volume = Gain(unset_as_one(variant.volume.0) * request.volume.0);
            launch.pitch = Pitch(unset_as_one(pitch) * request.pitch.0);
            launch.ignore_pause = request.is_interface;
            if !request.is_interface {
                (launch.position, launch.parent) =
                    (request.position, request.parent.or(self.anchor));
            }
            launch.seed = Some(seed.branch(1));
            if entry.looping {
                launch.fade_in = entry.fade_time;
            } else {
                launch.ticket = Ticket(u64::from(self.epoch) << 32 | index as u64);
            }
            launch
        });
        Some((picked, launch))
    }

    fn record(&mut self, row: usize, event: Name<'_>, instance: InstanceId, clock: &impl Clock) {
        let entry = &self.table.table.rows()[row].entry;
        if entry.looping {
            self.loops.push(RunningLoop { event: event.hash(), instance, fade: entry.fade_time });
        } else if entry.cooldown.0 > 0.0 {
            let window = clock.rate().frames(entry.cooldown);
            self.guards[row].cooled_at = Frame(clock.now().0.saturating_add(window));
        }
        self.guards[row].sounding += u32::from(!entry.looping);
    }
}

impl RunningLoop {
    pub(crate) fn stop(self, backend: &mut impl Backend) {
        backend.stop(self.instance, (self.fade.0 > 0.0).then_some(self.fade));
    }
}
