//! An event's limits, actions and effects.

use foley_core::{
    EffectSetting, NameHash,
    definition::{Action, ActionKind, Amount, BusEffect, Event, ParameterValue, StealMode},
    internal::{
        EffectKindExt, EffectSettingExt, FIXED_SETTING, SettingsExt,
        graph::{ActionPlan, Control, EffectPlan},
        kind_of, with_impulse,
    },
};
use foley_json::internal::did_you_mean;

use super::builder::Builder;

impl Builder<'_, '_> {
    pub(super) fn rules(&mut self, event: &Event) {
        self.graph.cooldown = event.cooldown;
        self.graph.while_loading = event.while_loading;
        self.graph.owner_limit = event.max_per_owner.map(|most| (most, event.steal_mode));
        self.graph.group = event.group.as_ref().and_then(|name| self.group(name));
        self.graph.on_start = self.actions(&event.on_start, "onStart");
        self.graph.on_end = self.actions(&event.on_end, "onEnd");
        for (index, effect) in event.effects.iter().enumerate() {
            let plan = self.effect(effect, &format!("effects[{index}]"));
            self.graph.effects.extend(plan);
            self.graph.reads.is_varied = true;
        }
    }

    fn group(&mut self, name: &str) -> Option<(NameHash, (u32, StealMode))> {
        let groups = &self.compiler.settings.groups;
        let Some(group) = groups.iter().find(|group| group.name == name) else {
            let hint = did_you_mean(name, groups.iter().map(|group| &group.name));
            self.problems
                .error("group", format!("no group {name:?} is declared in foley.json{hint}"));
            return None;
        };
        Some((NameHash::of(&format!("group {name}")), (group.max_instances, group.steal_mode)))
    }

    fn actions(&mut self, actions: &[Action], key: &str) -> Vec<ActionPlan> {
        let mut plans = Vec::new();
        for (index, action) in actions.iter().enumerate() {
            match self.action(action) {
                Ok(plan) => plans.push(plan),
                Err(cause) => self.problems.error(format!("{key}[{index}]"), cause),
            }
        }
        plans
    }

    fn action(&self, action: &Action) -> Result<ActionPlan, String> {
        let settings = self.compiler.settings;
        match &action.kind {
            ActionKind::Parameter(name, new) => {
                let (id, parameter) =
                    settings.parameter(name).ok_or_else(|| settings.no_parameter(name))?;
                let number = parameter.number(&new.value).map_err(|refusal| match &new.value {
                    ParameterValue::Label(label) => format!(
                        "the parameter {name:?} has no label {label:?}{}",
                        did_you_mean(label, &parameter.labels)
                    ),
                    _ => refusal.to_string(),
                });
                Ok(ActionPlan::Parameter(id, number?))
            }
            ActionKind::Snapshot(name) => {
                let known = settings.mixer.snapshots.iter().map(|snapshot| &snapshot.name);
                if known.clone().all(|known| known != name) {
                    return Err(format!("no snapshot {name:?}{}", did_you_mean(name, known)));
                }
                Ok(ActionPlan::Hold(NameHash::of(name)))
            }
            ActionKind::Stop(name, options) => {
                let (name, _) = (self.compiler.events)(name).map_err(|problem| problem.message)?;
                Ok(ActionPlan::Stop {
                    event: NameHash::of(name),
                    fade: options.fade,
                    same_owner: options.same_owner,
                })
            }
            _ => Err("this version cannot play such an action".to_owned()),
        }
    }

    fn effect(&mut self, effect: &BusEffect, place: &str) -> Option<EffectPlan> {
        let kind = kind_of(effect, self.compiler.effects, place, &mut self.problems)?;
        if let Some(cause) = effect.side_chain.as_ref().and_then(|bus| self.compiler.no_bus(bus)) {
            self.problems.error(format!("{place}.sidechain"), cause);
        }
        let (mut settings, mut first_values) = (Vec::new(), Vec::new());
        for setting in kind.settings() {
            let default = Amount::from(setting.default);
            let amount = effect.settings.get(&setting.name).unwrap_or(&default);
            settings.push(self.setting(setting, amount, &format!("{place}.{}", setting.name)));
            first_values.push(if let Amount::Span(span) = amount {
                span.min
            } else {
                setting.default
            });
        }
        let kind =
            with_impulse(kind, effect, Some(self.compiler.sounds), place, &mut self.problems)?;
        Some(EffectPlan {
            name: effect.name.as_ref().unwrap_or(&effect.kind).clone(),
            impulse: kind.impulse().and(effect.impulse.clone()),
            kind,
            side_chain: effect.side_chain.as_deref().map(NameHash::of),
            settings,
            first_values,
        })
    }

    fn setting(&mut self, setting: &EffectSetting, amount: &Amount<f32>, place: &str) -> Control {
        let is_number = matches!(amount, Amount::Span(span) if span.min == span.max);
        let mut fault = (setting.fixed && !is_number).then(|| FIXED_SETTING.to_owned());
        let control = self.control(amount, place, |value| {
            setting.checked_position(value).unwrap_or_else(|cause| {
                fault = Some(cause);
                0.0
            })
        });
        if let Some(cause) = fault {
            self.problems.error(place, cause);
        }
        control
    }
}
