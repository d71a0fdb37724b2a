//! How results write the public types that they hold, which have no serialized form of their own.

use serde::{Serialize, Serializer};

use crate::core::chemistry::substance::Substance;
use crate::core::vessel::charge::Amount;
use crate::core::vessel::heat::{HeatError, Kilojoules};
use crate::core::vessel::run::Run;
use crate::core::vessel::twins::CountedTwin;

#[derive(Serialize)]
struct RecordJson<'a> {
    substance: &'a str,
    phase: &'static str,
}

impl<'a> RecordJson<'a> {
    fn new(record: &'a Substance) -> Self {
        Self { substance: record.key(), phase: record.phase().name() }
    }
}

#[derive(Serialize)]
struct AmountJson<'a> {
    #[serde(flatten)]
    record: RecordJson<'a>,
    moles: f64,
    grams: f64,
}

impl<'a> AmountJson<'a> {
    fn new(amount: &'a Amount) -> Self {
        Self { record: RecordJson::new(&amount.substance), moles: amount.moles.get(), grams: amount.grams() }
    }
}

#[derive(Serialize)]
struct TwinJson<'a> {
    #[serde(flatten)]
    record: RecordJson<'a>,
    counted_as: &'a str,
}

impl<'a> TwinJson<'a> {
    fn new(twin: &'a CountedTwin) -> Self {
        Self { record: RecordJson::new(&twin.record), counted_as: twin.counted_as.key() }
    }
}

pub(in crate::core::lab) fn twins<S: Serializer>(twins: &[CountedTwin], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(twins.iter().map(TwinJson::new))
}

pub(in crate::core::lab) fn record<S: Serializer>(record: &Substance, serializer: S) -> Result<S::Ok, S::Error> {
    RecordJson::new(record).serialize(serializer)
}

pub(in crate::core::lab) fn records<S: Serializer>(records: &[Substance], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(records.iter().map(RecordJson::new))
}

pub(in crate::core::lab) fn amounts<S: Serializer>(amounts: &[Amount], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(amounts.iter().map(AmountJson::new))
}

pub(in crate::core::lab) fn final_amounts<S: Serializer>(run: &Run, serializer: S) -> Result<S::Ok, S::Error> {
    amounts(&run.amounts, serializer)
}

pub(in crate::core::lab) fn heat_if_any<S: Serializer>(
    heat: &Result<Kilojoules, HeatError>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    heat.as_ref().ok().map(|heat| heat.get()).serialize(serializer)
}

pub(in crate::core::lab) fn moles_if_any<S: Serializer>(
    amount: &Option<Amount>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    amount.as_ref().map(|amount| amount.moles.get()).serialize(serializer)
}
