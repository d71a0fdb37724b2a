//! Grades, yields, assays, batches and the inventory.

use std::num::NonZeroU32;

use voxel_workshop::{
    Amount, Assayed, Band, Batch, BatchError, Catalog, ChargeError, Component, Composition, Description, Grade,
    GradeField, Grams, Instruments, Inventory, Item, ItemId, Knowledge, MassFraction, Measurement, Method, Moles,
    Origin, Phase, QuantityError, Reading, Role, SampleId, StackError, Substance, SubstanceId, SubstanceTable, Vessel,
    WorldPosition,
};

use super::bounds::{
    is_copy_value, is_default, is_display, is_eq, is_error, is_hash_key, is_ord, is_partial_ord, is_value,
};

const _: () = is_copy_value::<Grade>();
const _: () = is_partial_ord::<Grade>();
const _: fn(f64) -> Result<Grade, QuantityError> = Grade::new;
const _: fn(Grade) -> f64 = Grade::get;

const _: () = is_copy_value::<MassFraction>();
const _: () = is_partial_ord::<MassFraction>();
const _: fn(f64) -> Result<MassFraction, QuantityError> = MassFraction::new;
const _: fn(MassFraction) -> f64 = MassFraction::get;

/// `get` can be called in a `const fn`.
const fn product(grade: Grade, fraction: MassFraction) -> f64 {
    grade.get() * fraction.get()
}
const _: fn(Grade, MassFraction) -> f64 = product;

const _: () = is_hash_key::<Role>();
const _: () = is_ord::<Role>();
const _: Role = Role::PrimaryOre;
const _: Role = Role::Gangue;
const _: Role = Role::Fixed;
const _: fn(Role) -> &'static str = Role::name;

const _: () = is_value::<Component>();
const _: fn(Component) -> Substance = |component| component.substance;
const _: fn(Component) -> Moles = |component| component.moles;
const _: fn(Component) -> Role = |component| component.role;

const _: () = is_value::<Composition>();
const _: fn(&Composition) -> &[Component] = Composition::components;
const _: fn(&Composition, Grade, NonZeroU32) -> Result<Vec<Amount>, ChargeError> = Composition::yields;
const _: fn(&Composition, Grade, NonZeroU32, &mut Vessel) -> Result<(), ChargeError> = Composition::charge;

const _: () = is_copy_value::<WorldPosition>();
const _: () = is_default::<WorldPosition>();
const _: fn(f64, f64, f64) -> Result<WorldPosition, QuantityError> = WorldPosition::new;
const _: fn(WorldPosition) -> [f64; 3] = WorldPosition::coordinates;

const _: () = is_copy_value::<GradeField>();
const _: fn(&GradeField, WorldPosition) -> Grade = GradeField::grade_at;

const _: () = is_hash_key::<SampleId>();
const _: fn(u64) -> SampleId = SampleId;
const _: fn(SampleId) -> u64 = |id| id.0;
const _: fn(SampleId) -> f64 = SampleId::scatter;

const _: () = is_hash_key::<Method>();
const _: Method = Method::HandSpecimen;
const _: Method = Method::Density;
const _: Method = Method::FireAssay;
const _: fn(Method) -> &'static str = Method::name;
const _: fn(Method) -> bool = Method::consumes_sample;
const _: fn(Method, Grade, SampleId) -> Reading = Method::read_grade;
const _: fn(Method, MassFraction, SampleId) -> Reading = Method::read_fraction;

const _: () = is_hash_key::<Band>();
const _: () = is_ord::<Band>();
const _: Band = Band::Lean;
const _: Band = Band::Middling;
const _: Band = Band::Rich;
const _: fn(Band) -> &'static str = Band::name;

const _: () = is_copy_value::<Measurement>();
const _: fn(&Measurement) -> f64 = Measurement::value;
const _: fn(&Measurement) -> f64 = Measurement::uncertainty;

const _: () = is_copy_value::<Reading>();
const _: fn(Band) -> Reading = Reading::Band;
const _: fn(Measurement) -> Reading = Reading::Measurement;
const _: fn(&Reading) -> Method = Reading::method;
const _: fn(&Reading) -> (f64, f64) = Reading::bracket;
const _: fn(&Reading) -> String = Reading::narrative;

const _: () = is_copy_value::<Instruments>();
const _: () = is_default::<Instruments>();
const _: fn(&Instruments, Method, Grade, SampleId) -> Reading = Instruments::read_grade;
const _: fn(&Instruments, Method, MassFraction, SampleId) -> Reading = Instruments::read_fraction;
const _: fn(&Instruments, Method) -> Option<f64> = Instruments::uncertainty;
const _: fn(&Instruments, &Reading) -> (f64, f64) = Instruments::bracket;

const _: () = is_hash_key::<Origin>();
const _: () = is_default::<Origin>();
const _: fn(u64) -> Origin = Origin;
const _: fn(Origin) -> u64 = |origin| origin.0;
const _: Origin = Origin::MIXED;

const _: () = is_value::<Batch>();
const _: () = is_default::<Batch>();
const _: fn(Vec<(SubstanceId, Grams)>, Origin) -> Result<Batch, BatchError> = Batch::new;
const _: fn(Box<dyn Iterator<Item = (SubstanceId, Grams)>>, Origin) -> Result<Batch, BatchError> = Batch::new;
const _: fn(&Composition, Grade, NonZeroU32, Origin) -> Result<Batch, BatchError> = Batch::mined;
const _: fn(&Batch) -> &[(SubstanceId, Grams)] = Batch::components;
const _: fn(&Batch) -> Grams = Batch::mass;
const _: fn(&Batch) -> bool = Batch::is_empty;
const _: fn(&Batch) -> Origin = Batch::origin;
const _: fn(&Batch, SubstanceId) -> MassFraction = Batch::mass_fraction;
const _: fn(&Batch, &Batch) -> Result<Batch, BatchError> = Batch::merged;
const _: fn(&Batch, Grams) -> Result<(Batch, Batch), BatchError> = Batch::split;
const _: fn(&Batch, SubstanceId, Method, Grams, SampleId) -> Result<Assayed, BatchError> = Batch::assay;
const _: fn(&Batch, &Instruments, SubstanceId, Method, Grams, SampleId) -> Result<Assayed, BatchError> =
    Batch::assay_with;
const _: fn(&Batch, &SubstanceTable, Phase, &mut Vessel) -> Result<(), BatchError> = Batch::charge;

const _: () = is_value::<Assayed>();
const _: fn(Assayed) -> Reading = |assayed| assayed.reading;
const _: fn(Assayed) -> Batch = |assayed| assayed.remaining;
const _: fn(Assayed) -> Batch = |assayed| assayed.consumed;

const _: () = is_value::<BatchError>();
const _: () = is_error::<BatchError>();
const _: BatchError = BatchError::EmptyComponent;
const _: BatchError = BatchError::Empty;
const _: fn(SubstanceId) -> BatchError = BatchError::UnknownSubstance;
const _: fn(ChargeError) -> BatchError = BatchError::Charge;
const _: fn(QuantityError) -> BatchError = BatchError::Overflow;
const _: fn(ChargeError) -> BatchError = BatchError::from;
const _: fn(QuantityError) -> BatchError = BatchError::from;
const _: fn(BatchError) = |error| {
    if let BatchError::PartOutOfRange { asked, total, .. } = error {
        let _: Grams = asked;
        let _: Grams = total;
    }
};

const _: () = is_value::<Knowledge>();
const _: () = is_default::<Knowledge>();
const _: Knowledge = Knowledge::Unassayed;
const _: Knowledge = Knowledge::OutOfDate;
const _: fn(Band) -> Knowledge = Knowledge::Band;
const _: fn(String, Measurement) -> Knowledge = Knowledge::Measured;
const _: fn(Reading, &str) -> Knowledge = Knowledge::from_reading;
const _: fn(&Knowledge, Grams) -> Description = Knowledge::describe;

const _: () = is_value::<Description>();
const _: () = is_eq::<Description>();
const _: () = is_display::<Description>();
const _: fn(Description) -> String = |description| description.title;
const _: fn(Description) -> Option<String> = |description| description.detail;

const _: () = is_value::<Inventory>();
const _: fn(usize) -> Inventory = Inventory::new;
const _: fn(&Inventory) -> &Batch = Inventory::bulk;
const _: fn(&Inventory) -> Option<Description> = Inventory::describe;
const _: fn(&mut Inventory, &Batch) -> Result<(), BatchError> = Inventory::pick_up;
const _: fn(&mut Inventory, Grams) -> Result<Batch, BatchError> = Inventory::drop_mass;
const _: fn(&mut Inventory, &Substance, Method, Grams, SampleId) -> Result<Assayed, BatchError> = Inventory::assay;
const _: fn(&mut Inventory, &Instruments, &Substance, Method, Grams, SampleId) -> Result<Assayed, BatchError> =
    Inventory::assay_with;
const _: fn(&mut Inventory, &SubstanceTable, Phase, &mut Vessel) -> Result<(), BatchError> = Inventory::charge;
const _: fn(&Inventory) -> &[(ItemId, u32)] = Inventory::stacks;
const _: fn(&mut Inventory, &Catalog<Item>, ItemId, u32) -> Result<(), StackError> = Inventory::add_items;
const _: fn(&mut Inventory, ItemId, u32) -> Result<(), StackError> = Inventory::remove_items;

const _: () = is_value::<StackError>();
const _: () = is_eq::<StackError>();
const _: () = is_error::<StackError>();
const _: fn(ItemId) -> StackError = StackError::UnknownItem;
const _: fn(u64) -> StackError = StackError::NoRoom;
const _: fn(u64) -> StackError = StackError::NotEnough;
