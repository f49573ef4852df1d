//! Surface types, the chain that says which is underfoot, and their requests.

use foley_core::{
    Clock, InstanceId, Metres, Name, Position, Post, Refusal, Request, Tag, definition::Surface,
};

use crate::{Footfall, FootfallKind, GroundProbe, Hit, Stamps, ids};

/// A surface type of a [`Ground`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SurfaceId(u32);

/// A surface type whose cues are `player.footstep`, `player.land` and `player.jump`.
pub fn player_surface() -> Surface {
    let mut surface = Surface::default();
    [surface.step, surface.land, surface.takeoff] =
        [ids::STEP, ids::LAND, ids::TAKEOFF].map(|id| Some(id.text().to_owned()));
    surface
}

/// One more way to tell what is underfoot, such as puddles or snow cover.
pub trait Resolver: Send + Sync {
    /// The surface at `hit`, or `None` to leave it to the next in the chain.
    fn resolve(&self, hit: &Hit) -> Option<SurfaceId>;
}

impl<F: Fn(&Hit) -> Option<SurfaceId> + Send + Sync> Resolver for F {
    fn resolve(&self, hit: &Hit) -> Option<SurfaceId> {
        self(hit)
    }
}

enum Link {
    FreshlyDug,
    Collider,
    Added(Box<dyn Resolver>),
}

/// What all walkers share: the surface types, the dug ground, and the chain of resolvers.
///
/// The chain starts as freshly dug ground, then the collider's own surface. The first to answer wins,
/// and the rest are not asked. If none does, it is the default surface.
pub struct Ground {
    /// The first is the default that needs no definition.
    surfaces: Vec<(String, Surface)>,
    chain: Vec<Link>,
    default: SurfaceId,
    dug: Option<SurfaceId>,
    stamps: Stamps,
}

impl Ground {
    /// From named surface types. One called `default` is the default, and one called `dug` is freshly
    /// dug ground. With no `default`, that has the player's cues and no tag.
    pub fn new<'a>(surfaces: impl IntoIterator<Item = (&'a str, &'a Surface)>) -> Self {
        let named = surfaces.into_iter().map(|(name, surface)| (name.to_owned(), surface.clone()));
        let mut ground = Self {
            surfaces: [(String::new(), player_surface())].into_iter().chain(named).collect(),
            chain: vec![Link::FreshlyDug, Link::Collider],
            default: SurfaceId(0),
            dug: None,
            stamps: Stamps::default(),
        };
        (ground.default, ground.dug) =
            (ground.surface("default").unwrap_or(ground.default), ground.surface("dug"));
        ground
    }

    /// The surface type called `name`, in any letter case.
    pub fn surface(&self, name: &str) -> Option<SurfaceId> {
        self.surfaces
            .iter()
            .position(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|index| SurfaceId(index as u32))
    }

    /// The surface that requests on this type carry.
    pub fn tag(&self, surface: SurfaceId) -> Option<Name<'_>> {
        let (name, surface) = self.entry(surface);
        Some(surface.tag.as_ref().unwrap_or(name)).filter(|tag| !tag.is_empty()).map(Name::from)
    }

    /// Sets what answers when nothing else does.
    pub fn set_default(&mut self, surface: SurfaceId) {
        self.default = surface;
    }

    /// Sets what freshly dug ground is.
    pub fn set_dug(&mut self, surface: SurfaceId) {
        self.dug = Some(surface);
    }

    /// Adds a resolver with `place` others before it: 0 is before dug ground, and 2 after the collider.
    pub fn add_resolver(&mut self, place: usize, resolver: impl Resolver + 'static) {
        self.chain.insert(place.min(self.chain.len()), Link::Added(Box::new(resolver)));
    }

    /// The latest digs, to add to.
    pub fn stamps(&mut self) -> &mut Stamps {
        &mut self.stamps
    }

    /// Casts one ray, and gives the surface at its nearest hit, and that hit.
    pub fn under(
        &self,
        from: Position,
        reach: Metres,
        probe: &mut impl GroundProbe,
        clock: &impl Clock,
    ) -> (SurfaceId, Option<Hit>) {
        let mut nearest: Option<Hit> = None;
        probe.cast_down(from, reach, &mut |hit| {
            let is_nearer =
                nearest.map_or(hit.distance <= reach, |nearest| hit.distance < nearest.distance);
            nearest = if is_nearer && hit.point.is_valid() { Some(hit) } else { nearest };
        });
        let answer = nearest.and_then(|hit| {
            self.chain.iter().find_map(|link| match link {
                Link::FreshlyDug => self.dug.filter(|_| self.stamps.is_fresh(hit.point, clock)),
                Link::Collider => self.surface(probe.surface(&hit)?),
                Link::Added(resolver) => resolver.resolve(&hit),
            })
        });
        (answer.unwrap_or(self.default), nearest)
    }

    /// The request for a footfall, with its surface's cue, pitch and volume; `None` if that has no cue.
    pub fn request(&self, footfall: &Footfall) -> Option<Request<'_>> {
        let (_, surface) = self.entry(footfall.surface);
        let (cue, tag) = match footfall.kind {
            FootfallKind::Step => {
                (&surface.step, if footfall.is_sprinting { Tag::SPRINTING } else { Tag::WALKING })
            }
            FootfallKind::Land => (&surface.land, Tag::AIRBORNE),
            FootfallKind::Takeoff => (&surface.takeoff, Tag::AIRBORNE),
        };
        let request = Request::new(cue.as_ref().filter(|cue| !cue.is_empty())?).state(tag);
        let mut request =
            request.position(footfall.position).pitch(surface.pitch).volume(surface.volume);
        request.surface = self.tag(footfall.surface);
        Some(request)
    }

    /// Posts the [`request`](Self::request) for a footfall, its gait laid over the rig's own state. With
    /// no cue, nothing is posted and it is refused as `NoEntry`.
    pub fn route(&self, footfall: &Footfall, rig: &mut impl Post) -> Result<InstanceId, Refusal> {
        let request = self.request(footfall).ok_or(Refusal::NoEntry)?;
        let gait = [Tag::SPRINTING, Tag::WALKING, Tag::AIRBORNE]
            .into_iter()
            .filter(|tag| request.state.is_some_and(|it| it.contains(*tag)));
        rig.post(request.state(gait.fold(
            rig.state().without_dimension(foley_core::Dimension::Locomotion),
            |state, tag| state.with(tag),
        )))
    }

    pub(crate) fn stride_factor(&self, surface: SurfaceId) -> f64 {
        f64::from(self.entry(surface).1.step_distance)
    }

    /// An id from another ground may be out of range.
    fn entry(&self, SurfaceId(index): SurfaceId) -> &(String, Surface) {
        self.surfaces.get(index as usize).unwrap_or(&self.surfaces[0])
    }
}
