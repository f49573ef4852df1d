//! The event ids that a [`Player`](crate::Player) posts.

foley_core::internal::event_ids! {
    /// is the id that each gait's falls back to.
    FOOTSTEP = "player.footstep";
    FOOTSTEP_WALK = "player.footstep.walk";
    FOOTSTEP_RUN = "player.footstep.run";
    FOOTSTEP_CROUCH = "player.footstep.crouch";
    JUMP = "player.jump";
    LAND = "player.land";
    VAULT = "player.vault";
    MANTLE = "player.mantle";
    /// is a loop.
    SLIDE = "player.slide";
    /// is a loop.
    WALL_RUN = "player.wallrun";
    HURT = "player.hurt";
    HEAL = "player.heal";
    DEATH = "player.death";
    /// plays once, as health becomes low.
    LOW_HEALTH = "player.lowhealth";
    /// loops while health is low.
    HEARTBEAT = "player.heartbeat";
    /// loops while the player is winded.
    BREATH = "player.breath";
    GRUNT = "player.grunt";
    EXERTION = "player.exertion";
    FIRE = "weapon.fire";
    DRY_CLICK = "weapon.fire.dryclick";
    RELOAD = "weapon.reload";
    RELOAD_INSERT = "weapon.reload.insert";
    RELOAD_RACK = "weapon.reload.rack";
    RELOAD_DROP = "weapon.reload.drop";
    EQUIP = "weapon.equip";
}
