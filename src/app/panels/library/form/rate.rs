//! A reaction's rate as the time in which it is half done. Typing a time sets the speed factor.

use eframe::egui::{Id, Ui};

use super::DefinitionForm;
use super::lines::{LABEL_WIDTH, NUMBER_WIDTH};
use crate::app::command::Command;
use crate::app::draft::input_id;
use crate::app::kit;
use crate::app::typed_values::{factor_for, pace_at, rate_draft, time_in, units_for};
use crate::app::view::View;
use crate::app::widgets::field;
use crate::app::widgets::temperature::{TYPED_DEGREES, scale_choice};
use crate::core::chemistry::half_time::{ChangeOfPace, Pace};
use crate::core::chemistry::substance::Phase;
use crate::core::chemistry::units::Kelvin;
use crate::core::kinds::reaction::rate_path;
use crate::core::schema::path::FieldPath;

/// 900 °C.
const FURNACE_KELVINS: f64 = 1173.15;

const TEMPERATURE_HELP: &str = "The temperature at which the time below is shown and typed. It is not stored, and \
    changing it leaves the rate alone.";
const TIME_HELP: &str = "How long it takes to use up half of the reactants. Type a time, such as 60 s, 5 min or 2 h, \
    and the speed factor is set to match. The activation energy stays as it is.";

impl DefinitionForm<'_> {
    /// It shows nothing unless `path` is that of a reaction's rate.
    pub(super) fn half_time(&self, ui: &mut Ui, view: &mut View<'_>, path: &FieldPath) {
        if *path == rate_path() && view.snapshot.rate_law().is_err() {
            kit::caption(ui, "Mend the game's rate law to see or type the time in which this is half done.");
        }
        let Some(pace) = pace_at(view.snapshot, self.definition, path) else { return };
        let spot = view.handles.spot(self.definition.at, path);
        let slot = input_id(&spot).with("temperature");
        ui.separator();
        let temperature = self.temperature_line(ui, view, slot);

        let draft = view.draft_at(&spot);
        let mut time = match draft {
            Some(draft) => time_in(draft).to_owned(),
            None => kit::duration(pace.half_time(temperature)),
        };
        let line = ui.horizontal(|ui| {
            kit::fixed_label(ui, "Half done in", LABEL_WIDTH).on_hover_text(TIME_HELP);
            let width = NUMBER_WIDTH.max(kit::text_box_width(ui, &time));
            ui.add(kit::text_box(&mut time).id(input_id(&spot)).desired_width(width))
        });
        let input = line.inner.accessible_name("Half done in").on_hover_text(TIME_HELP);
        if input.changed() {
            view.send(Command::Type(spot, rate_draft(&time, temperature)));
        }
        if let Some(draft) = draft
            && let Err(problem) = factor_for(&pace, draft)
        {
            field::tell_of(ui, &input, &problem);
        }
        kit::caption(ui, conditions(&pace));
    }

    /// Gives the temperature, which egui's memory keeps in `slot`.
    fn temperature_line(&self, ui: &mut Ui, view: &mut View<'_>, slot: Id) -> Kelvin {
        let mut temperature = ui.data(|data| data.get_temp(slot)).unwrap_or_else(|| self.usual_temperature());
        let scale = view.scale;
        let mut degrees = scale.value(temperature);
        ui.horizontal(|ui| {
            kit::fixed_label(ui, "At a temperature of", LABEL_WIDTH).on_hover_text(TEMPERATURE_HELP);
            let input = kit::with_id(ui, slot, |ui| {
                kit::number_in(ui, "At a temperature of", &mut degrees, TYPED_DEGREES, 0, &units_for(scale.unit()))
            });
            if input.on_hover_text(TEMPERATURE_HELP).changed()
                && let Some(typed) = scale.temperature(degrees)
            {
                temperature = typed;
                ui.data_mut(|data| data.insert_temp(slot, typed));
            }
            scale_choice(ui, view);
        });
        temperature
    }

    /// That of a room for a reaction in water, and that of a furnace for any other.
    fn usual_temperature(&self) -> Kelvin {
        let terms = self.definition.as_reaction().map_or(&[][..], |reaction| &reaction.terms);
        if terms.iter().any(|term| term.record.phase == Some(Phase::Aqueous)) {
            return Kelvin::STANDARD;
        }
        Kelvin::new(FURNACE_KELVINS).unwrap_or(Kelvin::STANDARD)
    }
}

fn conditions(pace: &Pace) -> String {
    let with_more = match pace.larger_charge() {
        ChangeOfPace::IsSlower => "A larger charge takes longer.",
        ChangeOfPace::TakesAsLong => "A larger charge takes just as long.",
        ChangeOfPace::IsFaster => "A larger charge is quicker.",
    };
    let with_gangue = match pace.diluted_charge() {
        ChangeOfPace::IsSlower => " Other matter in it, such as gangue, slows it.",
        ChangeOfPace::TakesAsLong => "",
        ChangeOfPace::IsFaster => " Other matter in it, such as gangue, speeds it up.",
    };
    format!("This is for the moles in the equation, while equilibrium does not hold it back. {with_more}{with_gangue}")
}
