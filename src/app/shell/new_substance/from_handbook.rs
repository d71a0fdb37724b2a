//! The form for a handbook's figures, which says at each keystroke what they would make.

use eframe::egui::{Response, Ui};

use super::{show_notes, take};
use crate::app::kit::{self, DialogAnswer, DialogState, Memo, NumberError, Tone};
use crate::app::typed_values::units_for;
use crate::app::view::View;
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::Kelvin;
use crate::core::exchange::data::handbook::{HandbookEntry, usual_end};
use crate::core::exchange::data::plan::DataPlan;
use crate::core::exchange::error::ImportError;
use crate::core::text::phrase::{exact, quoted, sentence};

const COLUMNS: f32 = 3.0;
const ENTHALPY_UNIT: &str = "kJ/mol";
const ENTROPY_UNIT: &str = "J/mol·K";
const TEMPERATURE_UNIT: &str = "K";

const FORMULA_HELP: &str = "The elements in it, each followed by its number of atoms.";
const NAME_HELP: &str = "The name that people read.";
const PHASE_HELP: &str = "Whether the figures are for a solid, a liquid, a gas, or a solution in water (aqueous).";
const ENTHALPY_HELP: &str = "The heat that is taken up when one mole forms from its elements. It is negative if heat \
    is given off.";
const ENTROPY_HELP: &str = "The standard entropy of one mole, which handbooks list as S°.";
const HEAT_CAPACITY_HELP: &str = "The heat that warms one mole by one kelvin.";
const CITATION_HELP: &str = "Where the figures come from, so that someone else can check them.";
const END_HELP: &str = "The highest temperature at which the record is used. You can type degrees Celsius, such as \
    900 C.";
const CHARGE_HELP: &str = "The electric charge of an ion. Anything else has 0.";

/// The texts are as they were typed.
#[derive(Default)]
pub(super) struct HandbookForm {
    name: String,
    formula: String,
    /// `None` until one is chosen, which means a solid.
    phase: Option<Phase>,
    formation_enthalpy: String,
    entropy: String,
    heat_capacity: String,
    up_to: String,
    charge: String,
    citation: String,
    /// By the entry and the revision.
    plan: Memo<(HandbookEntry, u64), Result<DataPlan, ImportError>>,
}

/// Why the form makes no entry yet.
#[derive(Debug, thiserror::Error)]
enum Unfinished {
    #[error("Give the {0} first")]
    Blank(&'static str),
    #[error("The {what}, {}, is not a number. {}", quoted(.written), .cause.sentence())]
    NotANumber { what: &'static str, written: String, cause: NumberError },
    #[error("The charge is a whole number, such as 2 or -1.")]
    BadCharge,
    #[error("The range must end above 298.15 K.")]
    BadEnd,
}

impl HandbookForm {
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) -> DialogState {
        kit::weak(
            ui,
            "Give the figures for 298.15 K (25 °C). The heat capacity is held constant, so the record is marked as an \
             estimate, and is less exact the hotter it gets.",
        );
        let inputs = self.inputs(ui);
        let entry = match self.entry() {
            Ok(entry) => entry,
            Err(unfinished) => {
                if !matches!(unfinished, Unfinished::Blank(_)) {
                    kit::remark(ui, Tone::Error, &unfinished.to_string());
                }
                return DialogState::after(kit::confirm(ui, "Add", Some(&unfinished.to_string()), &[]));
            }
        };
        let plan = self.plan.get((entry.clone(), view.revision), || entry.plan(view.snapshot));
        let obstacle = show_outlook(ui, plan);
        let answer = kit::confirm(ui, "Add", obstacle.as_deref(), &inputs);
        if answer == Some(DialogAnswer::Confirmed)
            && let Ok(plan) = plan
        {
            take(plan, view);
        }
        DialogState::after(answer)
    }

    fn inputs(&mut self, ui: &mut Ui) -> Vec<Response> {
        let gap = ui.spacing().item_spacing.x;
        let width = (ui.available_width() - (COLUMNS - 1.0) * gap) / COLUMNS;
        let mut phase = self.phase();
        let usual_end = exact(usual_end(phase).get());
        let mut inputs = Vec::new();
        let mut text_input = |ui: &mut Ui, caption: &str, example: &str, help: &str, text: &mut String| {
            let text_box = kit::text_box(text).id_salt(caption).hint_text(example.to_owned()).desired_width(width);
            let input = kit::captioned(ui, caption, width, |ui| ui.add(text_box).accessible_name(caption));
            inputs.push(input.clone());
            input.on_hover_text(help)
        };
        ui.horizontal_top(|ui| {
            text_input(ui, "Formula", "Such as ZnCO3 or CuSO4·5H2O", FORMULA_HELP, &mut self.formula);
            text_input(ui, "Name", "The formula, if left empty", NAME_HELP, &mut self.name);
            let phases = Phase::ALL.map(|phase| (phase, phase.name()));
            kit::captioned(ui, "Phase", width, |ui| {
                kit::dropdown_known_as(ui, "Phase", "Phase", width, &mut phase, &phases).on_hover_text(PHASE_HELP);
            });
        });
        ui.horizontal_top(|ui| {
            let caption = "Enthalpy of formation ΔfH (kJ/mol)";
            let input = text_input(ui, caption, "", ENTHALPY_HELP, &mut self.formation_enthalpy);
            show_result(&input, &self.formation_enthalpy, ENTHALPY_UNIT);
            let input = text_input(ui, "Entropy S (J/mol·K)", "", ENTROPY_HELP, &mut self.entropy);
            show_result(&input, &self.entropy, ENTROPY_UNIT);
            let input = text_input(ui, "Heat capacity Cp (J/mol·K)", "", HEAT_CAPACITY_HELP, &mut self.heat_capacity);
            show_result(&input, &self.heat_capacity, ENTROPY_UNIT);
        });
        ui.horizontal_top(|ui| {
            text_input(ui, "Handbook", "Its title and page", CITATION_HELP, &mut self.citation);
            let input = text_input(ui, "Valid up to (K)", &usual_end, END_HELP, &mut self.up_to);
            show_result(&input, &self.up_to, TEMPERATURE_UNIT);
            text_input(ui, "Charge", "0", CHARGE_HELP, &mut self.charge);
        });
        self.phase = Some(phase);
        kit::focus_first(&inputs[0]);
        inputs
    }

    fn phase(&self) -> Phase {
        self.phase.unwrap_or(Phase::Solid)
    }

    fn entry(&self) -> Result<HandbookEntry, Unfinished> {
        // What is mistyped is told before what is still missing.
        let formation_enthalpy = number_in(&self.formation_enthalpy, "enthalpy of formation", ENTHALPY_UNIT)?;
        let entropy = number_in(&self.entropy, "entropy", ENTROPY_UNIT)?;
        let heat_capacity = number_in(&self.heat_capacity, "heat capacity", ENTROPY_UNIT)?;
        let up_to = match number_in(&self.up_to, "end of the range", TEMPERATURE_UNIT)? {
            Some(kelvin) => Kelvin::new(kelvin).map_err(|_| Unfinished::BadEnd)?,
            None => usual_end(self.phase()),
        };
        let charge = match kit::unless_blank(&self.charge) {
            Some(written) => charge_in(&written).ok_or(Unfinished::BadCharge)?,
            None => 0,
        };
        Ok(HandbookEntry {
            formula: kit::unless_blank(&self.formula).ok_or(Unfinished::Blank("formula"))?,
            charge,
            phase: self.phase(),
            formation_enthalpy: formation_enthalpy.ok_or(Unfinished::Blank("enthalpy of formation"))?,
            entropy: entropy.ok_or(Unfinished::Blank("entropy"))?,
            heat_capacity: heat_capacity.ok_or(Unfinished::Blank("heat capacity"))?,
            up_to,
            name: kit::unless_blank(&self.name),
            key: None,
            citation: kit::unless_blank(&self.citation),
        })
    }
}

/// `None` while the input is empty.
fn number_in(typed: &str, what: &'static str, unit: &str) -> Result<Option<f64>, Unfinished> {
    let Some(written) = kit::unless_blank(typed) else { return Ok(None) };
    match kit::read_number(&written, &units_for(unit)) {
        Ok(number) => Ok(Some(number)),
        Err(cause) => Err(Unfinished::NotANumber { what, written, cause }),
    }
}

fn charge_in(typed: &str) -> Option<i32> {
    let whole = kit::read_whole_number(typed, &[]).ok()?;
    whole.try_into().ok()
}

/// Says what arithmetic comes to while it is typed.
fn show_result(input: &Response, typed: &str, unit: &str) {
    if input.has_focus()
        && !kit::is_plain_number(typed)
        && let Ok(number) = kit::read_number(typed, &units_for(unit))
    {
        kit::bubble(input, &format!("= {} {unit}", exact(number)));
    }
}

/// Says what would be added, or else why nothing can be, which it also gives.
fn show_outlook(ui: &mut Ui, plan: &Result<DataPlan, ImportError>) -> Option<String> {
    let obstacle = match plan {
        Err(error) => error.to_string(),
        Ok(plan) => {
            if let Some(record) = plan.records.first() {
                let key = quoted(&record.substance.key);
                let outlook = format!("It becomes {key} ({}), {}.", record.data.phase, record.data.coverage());
                kit::prose(ui, &outlook, kit::palette(ui).weak);
                show_notes(ui, plan);
                return None;
            }
            plan.account.skipped.iter().map(|skipped| skipped.reason.to_string()).collect()
        }
    };
    let obstacle = sentence(&obstacle);
    kit::remark(ui, Tone::Error, &obstacle);
    Some(obstacle)
}
