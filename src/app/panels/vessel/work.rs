//! What the user has set up in the lab. It follows the catalogs, and can be set aside.

use super::inputs::ProcessInputs;
use super::opened::OpenedScenario;
use crate::app::view::View;
use crate::core::edit::identity::handles::Handle;
use crate::core::kinds::scenario::charge_spec::ChargeSpec;
use crate::core::kinds::scenario::typed::Process;
use crate::core::schema::kind::Kind;
use crate::core::text::phrase::listed_up_to;
use crate::core::words::name_of;

/// The most things that the title of a process names.
const MOST_NAMED: usize = 2;

#[derive(Default)]
pub(super) struct Work {
    pub inputs: ProcessInputs,
    pub opened: Option<OpenedScenario>,
    /// What another lab sent over, if it began so.
    sent: Option<Process>,
    /// What each of its keys stood for when it was last shown.
    known_keys: Vec<KnownKey>,
}

struct KnownKey {
    kind: Kind,
    key: String,
    handle: Handle,
}

impl Work {
    pub fn on_charge(charge: ChargeSpec) -> Self {
        let inputs = ProcessInputs::charged_with(charge);
        Self { sent: inputs.process(), inputs, ..Self::default() }
    }

    pub fn on_process(process: &Process) -> Self {
        let inputs = ProcessInputs::of(process, None);
        Self { sent: inputs.process(), inputs, ..Self::default() }
    }

    pub fn on_scenario(opened: OpenedScenario, fuel: Option<String>) -> Self {
        Self { inputs: ProcessInputs::of(opened.process(), fuel), opened: Some(opened), ..Self::default() }
    }

    pub fn scenario(&self) -> Option<Handle> {
        self.opened.as_ref().map(|opened| opened.handle)
    }

    /// Whether it holds something that is nowhere else.
    pub fn is_unkept(&self) -> bool {
        match &self.opened {
            Some(opened) => opened.is_changed_by(&self.inputs),
            None => self.inputs.request().is_some() && self.inputs.process() != self.sent,
        }
    }

    /// One stage with no scenario is a quick trial, and not worth a question before the window closes.
    pub fn would_be_missed(&self) -> bool {
        let has_stages = self.inputs.process().is_some_and(|process| !process.later.is_empty());
        self.is_unkept() && (self.opened.is_some() || has_stages)
    }

    pub fn title(&self, view: &View<'_>) -> String {
        if let Some(scenario) = self.scenario().and_then(|handle| view.definition(handle)) {
            return scenario.title().to_owned();
        }
        let mut charge = self.inputs.process().map(|process| process.whole_charge()).unwrap_or_default();
        let names: Vec<_> = charge.keys_mut().map(|(kind, key)| name_of(view.snapshot, kind, key).to_owned()).collect();
        listed_up_to(MOST_NAMED, names.into_iter())
    }

    pub fn follow_the_catalogs(&mut self, view: &View<'_>) {
        let known_keys = std::mem::take(&mut self.known_keys);
        for (kind, key) in self.keys_mut() {
            let known = known_keys.iter().find(|known| known.kind == kind && known.key == *key);
            if let Some(definition) = known.and_then(|known| view.definition(known.handle))
                && !definition.key().is_empty()
            {
                definition.key().clone_into(key);
            }
        }
        if let Some(opened) = &mut self.opened {
            opened.follow(view, &mut self.inputs);
        }
        self.inputs.wanted = self.opened.as_ref().and_then(OpenedScenario::wanted).map(str::to_owned);
    }

    /// Notes what each key stands for, so that it can follow a rename.
    pub fn note_keys(&mut self, view: &View<'_>) {
        let mut known_keys = Vec::new();
        for (kind, key) in self.keys_mut() {
            if let Some(definition) = view.snapshot.definitions(kind).with_key(key).next() {
                known_keys.push(KnownKey { kind, key: key.clone(), handle: view.handles.of(definition.at) });
            }
        }
        self.known_keys = known_keys;
    }

    fn keys_mut(&mut self) -> impl Iterator<Item = (Kind, &mut String)> {
        self.inputs.keys_mut().chain(self.opened.iter_mut().flat_map(OpenedScenario::keys_mut))
    }
}
