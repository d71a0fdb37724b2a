//! The value that an edit of a selection asks for, if it asks for one.

use eframe::egui::{Response, Ui};

use crate::app::kit::{self, Tone};
use crate::app::typed_values::{is_number, number_in_its_units};
use crate::app::view::View;
use crate::app::widgets::picker;
use crate::core::edit::adjust::Rounding;
use crate::core::edit::typed::{plain_value, ron_value};
use crate::core::query::names::Names;
use crate::core::schema::field::Field;
use crate::core::schema::path::FieldPath;
use crate::core::schema::types::{TextKind, Type};
use crate::core::schema::value::Value;
use crate::core::table::column::Column;
use crate::core::table::operation::Operation;
use crate::core::text::phrase::{capitalised, rounded, sentence};
use crate::core::words;

const INPUT_WIDTH: f32 = 220.0;
const PERCENT_DIGITS: usize = 4;
const ROUNDINGS: [(Rounding, &str); 4] = [
    (Rounding::Refuse, "Are refused"),
    (Rounding::Nearest, "Round to the nearest"),
    (Rounding::Up, "Round up"),
    (Rounding::Down, "Round down"),
];

enum Wanted {
    Nothing(Operation),
    Value(Box<Field>),
    Factor,
    Amount,
}

pub(super) struct Operand {
    wanted: Wanted,
    /// As it is typed, or the name of what is picked.
    text: String,
    /// `None` unless a column holds whole numbers.
    rounding: Option<Rounding>,
}

impl Operand {
    fn new(wanted: Wanted, columns: &[&Column]) -> Self {
        let mut fields = columns.iter().filter_map(|column| column.field.as_ref());
        let has_whole_numbers = fields.any(|field| matches!(field.ty, Type::Whole(_)));
        Self { wanted, text: String::new(), rounding: if has_whole_numbers { Some(Rounding::Refuse) } else { None } }
    }

    pub fn fixed(operation: Operation) -> Self {
        Self::new(Wanted::Nothing(operation), &[])
    }

    pub fn value(field: Field) -> Self {
        Self::new(Wanted::Value(Box::new(field)), &[])
    }

    pub fn factor(columns: &[&Column]) -> Self {
        Self::new(Wanted::Factor, columns)
    }

    pub fn amount(columns: &[&Column]) -> Self {
        Self::new(Wanted::Amount, columns)
    }

    /// Gives the input in which Enter confirms, if there is one.
    pub fn show(&mut self, ui: &mut Ui, view: &mut View<'_>) -> Option<Response> {
        let (label, field) = match &self.wanted {
            Wanted::Nothing(_) => return None,
            Wanted::Value(field) => ("New value", Some(&**field)),
            Wanted::Factor => ("Multiply by", None),
            Wanted::Amount => ("Amount to add", None),
        };
        let row = ui.horizontal(|ui| {
            let input = kit::captioned(ui, label, INPUT_WIDTH, |ui| input(ui, view, label, field, &mut self.text));
            if let Some(rounding) = &mut self.rounding {
                let label = "Fractions in whole numbers";
                kit::captioned(ui, label, INPUT_WIDTH, |ui| {
                    kit::dropdown(ui, label, INPUT_WIDTH, rounding, &ROUNDINGS)
                });
            }
            input
        });
        row.inner
    }

    /// `None` while the text makes no value. It says under the input what the text comes to, or why not.
    pub fn operation(&self, ui: &mut Ui, view: &View<'_>) -> Option<Operation> {
        let rounding = self.rounding.unwrap_or_default();
        match &self.wanted {
            Wanted::Nothing(operation) => Some(operation.clone()),
            Wanted::Value(_) if self.text.trim().is_empty() => None,
            Wanted::Value(field) => {
                let value = value_of(ui, field, &self.text)?;
                Some(Operation::Set(Names::of(view.snapshot).with_keys(&field.ty, value)))
            }
            Wanted::Factor => Some(Operation::Scale { factor: factor(ui, &self.text)?, rounding }),
            Wanted::Amount => {
                let amount = number(ui, &self.text, "An amount below 0 is taken off.")?;
                Some(Operation::Add { amount, rounding })
            }
        }
    }
}

fn input(ui: &mut Ui, view: &mut View<'_>, label: &str, field: Option<&Field>, text: &mut String) -> Option<Response> {
    let values = match field.map(|field| &field.ty) {
        Some(Type::Text(TextKind::Reference(kind))) => {
            let button = picker::button(ui, label, INPUT_WIDTH, words::name_of(view.snapshot, *kind, text));
            kit::focus_first(&button);
            if let Some(picked) = picker::definition(&button, view, *kind, |_| true) {
                *text = picked.key().to_owned();
            }
            return None;
        }
        Some(Type::Bool) => vec![Value::Bool(true), Value::Bool(false)],
        Some(Type::Variant(names)) => names.iter().cloned().map(Value::Variant).collect(),
        _ => {
            let input = ui.add(kit::text_box(text).desired_width(INPUT_WIDTH)).accessible_name(label);
            kit::focus_first(&input);
            return Some(input);
        }
    };
    let field = field?;
    let labels: Vec<_> = values.iter().map(|value| capitalised(&words::value(view.snapshot, field, value))).collect();
    let choices: Vec<_> = values.iter().map(Value::to_plain).zip(labels.iter().map(String::as_str)).collect();
    kit::focus_first(&kit::dropdown_known_as(ui, label, label, INPUT_WIDTH, text, &choices));
    None
}

/// `1.1`, a change such as `+10%`, or a share such as `110%`.
fn factor(ui: &mut Ui, text: &str) -> Option<f64> {
    const ADVICE: &str = "1.1 or +10% gives a tenth more, and 0.5 or -50% gives half.";
    let text = text.trim().replace('−', "-");
    let Some(percentage) = text.strip_suffix('%') else {
        let factor = number(ui, &text, ADVICE)?;
        kit::caption(ui, format!("That is {}.", change_by(factor)));
        return Some(factor);
    };
    let percent = number(ui, percentage, ADVICE)?;
    if percentage.starts_with(['+', '-']) {
        let factor = (100.0 + percent) / 100.0;
        kit::caption(ui, format!("That is {}.", change_by(factor)));
        return Some(factor);
    }
    let factor = percent / 100.0;
    let percent = rounded(percent, PERCENT_DIGITS);
    let change = change_by(factor);
    kit::caption(ui, format!("That is {percent}% of each value, so {change}. For {percent}% more, type +{percent}%."));
    Some(factor)
}

/// `10% more`.
fn change_by(factor: f64) -> String {
    let direction = if factor < 1.0 { "less" } else { "more" };
    format!("{}% {direction}", rounded((factor - 1.0).abs() * 100.0, PERCENT_DIGITS))
}

fn number(ui: &mut Ui, text: &str, advice: &str) -> Option<f64> {
    match kit::read_number(text, &[]) {
        Ok(number) => return Some(number),
        Err(error) if text.trim().is_empty() || error.is_unfinished() => {
            kit::caption(ui, advice);
        }
        Err(error) => kit::remark(ui, Tone::Error, &error.sentence()),
    }
    None
}

fn value_of(ui: &mut Ui, field: &Field, text: &str) -> Option<Value> {
    let read = if field.ty.row_schema().is_some() {
        ron_value(&field.ty, &FieldPath::of(&field.name), text)
    } else {
        plain_value(&field.ty, text)
    };
    let problem = match read {
        Ok(value) => return Some(value),
        Err(_) if is_number(field) => match number_in_its_units(field, text) {
            Ok(value) => return Some(value),
            Err(problem) => problem.to_string(),
        },
        Err(problem) => problem.to_string(),
    };
    kit::remark(ui, Tone::Error, &sentence(&problem));
    None
}
