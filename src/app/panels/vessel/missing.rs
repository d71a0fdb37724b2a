//! What keeps a process from giving what it is for.

use eframe::egui::Ui;

use super::inputs::ProcessInputs;
use super::solving::{Same, Solved};
use super::wording::{MOST_SENTENCES, in_stage, kilograms, mass_of};
use crate::app::kit::{self, Job, Tone};
use crate::app::preferences::TemperatureScale;
use crate::app::view::View;
use crate::core::lab::process::remedies::{Lack, Remedy};
use crate::core::lab::process::study::Study;
use crate::core::text::phrase::capitalised;
use crate::core::vessel::shortfall::{Shortfall, ShortfallReason};

#[derive(Default)]
pub(super) struct Missing {
    search: Job<Same<Solved>, Vec<Remedy>>,
}

impl Missing {
    pub fn show(&mut self, ui: &mut Ui, view: &View<'_>, solved: &Same<Solved>, inputs: &mut ProcessInputs) {
        let Ok(study) = &solved.outcome else { return };
        if !study.gives_nothing() {
            self.search = Job::default();
            return what_holds_it_back(ui, view.scale, solved, study);
        }
        self.search.get(ui.ctx(), solved.clone(), |solved, is_cancelled| match &solved.outcome {
            Ok(study) => solved.request.process.remedies(study, &solved.snapshot, is_cancelled),
            Err(_) => Vec::new(),
        });
        let message = match &study.returns.purpose {
            Some(unmet) => format!("What is missing for {}:", unmet.goal.name()),
            None => "What is missing for something to happen:".to_owned(),
        };
        // A remedy names its stage by position, which holds only in the process that it was found for.
        let is_current = !self.search.is_running() && inputs.is_asked_by(&solved.request);
        kit::banner_with(ui, Tone::Warning, &message, |ui| match self.search.latest().map(Vec::as_slice) {
            Some([]) if is_current => {
                kit::weak(ui, NOTHING_HELPS);
            }
            None | Some([]) => {
                kit::weak(ui, "Trying more heat, more time and other reactants…");
            }
            Some(remedies) => {
                ui.add_enabled_ui(is_current, |ui| remedy_lines(ui, view.scale, solved, remedies, inputs));
            }
        });
    }
}

const NOTHING_HELPS: &str =
    "No single change that was tried is enough. It may take another stage, or something that the game lacks.";

fn remedy_lines(
    ui: &mut Ui,
    scale: TemperatureScale,
    solved: &Solved,
    remedies: &[Remedy],
    inputs: &mut ProcessInputs,
) {
    let stage_count = solved.request.process.stages().count();
    for remedy in remedies.iter().take(MOST_SENTENCES) {
        ui.horizontal_wrapped(|ui| {
            kit::weak(ui, diagnosis(scale, remedy, stage_count));
            let Some(action) = action(scale, &remedy.lack) else { return };
            if kit::link(ui, action).clicked()
                && let Some(stage_inputs) = inputs.stage_mut(remedy.stage)
                && let Some(mut stage) = stage_inputs.stage()
            {
                remedy.lack.make_up_for(&mut stage);
                stage_inputs.set(stage);
                inputs.select(remedy.stage);
            }
        });
    }
}

fn diagnosis(scale: TemperatureScale, remedy: &Remedy, stage_count: usize) -> String {
    let gives = mass_of(&remedy.gives);
    let (lack, evidence) = match &remedy.lack {
        Lack::Reactant { amount, heat: None } => (
            "A reactant",
            format!("{} of {} would give {gives}", kilograms(amount.kilograms()), amount.substance.name()),
        ),
        Lack::Reactant { amount, heat: Some(at) } => {
            let reactant = format!("{} of {}", kilograms(amount.kilograms()), amount.substance.name());
            ("A reactant and more heat", format!("{reactant} at {} would give {gives}", scale.shown(*at)))
        }
        Lack::Heat(at) => ("More heat", format!("{} would give {gives}", scale.shown(*at))),
        Lack::Time(seconds) => ("More time", format!("{} would give {gives}", kit::duration(seconds.get()))),
        Lack::Reaction => ("A reaction", format!("nature would give {gives}, but the game's reactions do not")),
        Lack::Data(record) => {
            ("Data", format!("nature would give {gives}, but the run is outside the data of {}", record.name()))
        }
    };
    format!("{lack}: {}{evidence}.", in_stage(remedy.stage, stage_count))
}

/// `None` for what only an edit of the catalogs can make up for.
fn action(scale: TemperatureScale, lack: &Lack) -> Option<String> {
    match lack {
        Lack::Reactant { amount, heat: None } => Some(format!("Add {}", amount.substance.name())),
        Lack::Reactant { amount, heat: Some(_) } => Some(format!("Add {} and heat it", amount.substance.name())),
        Lack::Heat(at) => Some(format!("Heat to {}", scale.shown(*at))),
        Lack::Time(seconds) => Some(format!("Run for {}", kit::duration(seconds.get()))),
        Lack::Reaction | Lack::Data(_) => None,
    }
}

fn what_holds_it_back(ui: &mut Ui, scale: TemperatureScale, solved: &Solved, study: &Study) {
    let stage_count = study.shortfalls.len();
    let mut sentences = Vec::new();
    for (index, stage) in solved.request.process.stages().enumerate() {
        let place = in_stage(index, stage_count);
        let shortfalls = study.decisive_shortfalls(index);
        if !shortfalls.is_empty()
            && let Some(reached) = stage.schedule.unfinished_ramp()
        {
            sentences.push(format!("{place}the run ends while it is still heating up, at {}.", scale.shown(reached)));
        }
        sentences.extend(shortfalls.into_iter().map(|shortfall| format!("{place}{}", shortfall_sentences(shortfall))));
    }
    if sentences.is_empty() {
        return;
    }
    kit::banner_with(ui, Tone::Warning, "This charge could give more.", |ui| {
        for sentence in sentences.iter().take(MOST_SENTENCES) {
            kit::weak(ui, capitalised(sentence));
        }
    });
}

/// They start with a small letter.
pub(super) fn shortfall_sentences(shortfall: &Shortfall) -> String {
    let explanation = match &shortfall.reason {
        ShortfallReason::UsedUp => "The game's reactions use up more of it, since they only go forward.".to_owned(),
        ShortfallReason::NeverMade => "None of the game's reactions makes it.".to_owned(),
        ShortfallReason::CannotStart { reaction } => {
            format!("“{reaction}” makes it, but cannot start from this charge.")
        }
        ShortfallReason::Barred { reaction } => {
            format!("“{reaction}” does not run, since it makes something deprecated.")
        }
        ShortfallReason::TooSlow { reaction, moles_per_second } => {
            let rate = kit::scientific(*moles_per_second);
            format!("“{reaction}” is too slow at this heat: it ends at {rate} mol/s.")
        }
        ShortfallReason::Paused { reaction } => {
            format!("“{reaction}” is paused for lack of data, which may hold it up.")
        }
        ShortfallReason::Stopped { reaction } => {
            format!("“{reaction}” has run out of a reactant, or is not favourable here.")
        }
    };
    let mass = kilograms(shortfall.kilograms_at_equilibrium);
    format!("equilibrium has {mass} of {}. {explanation}", shortfall.product.name())
}
