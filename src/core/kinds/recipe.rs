//! Recipes.

use std::num::NonZeroU32;
use std::sync::{Arc, LazyLock};

use super::baking::{BakeError, Header, IdOf, id_of_named, required};
use super::heat;
use super::rows::{SUBSTANCE, repeats};
use crate::core::chemistry::substance::SubstanceId;
use crate::core::chemistry::units::Kelvin;
use crate::core::matter::recipe::{ItemCount, Portion, Recipe, RecipeId};
use crate::core::matter::stacks::ItemId;
use crate::core::schema::common;
use crate::core::schema::diagnostic::Diagnostics;
use crate::core::schema::field::Field;
use crate::core::schema::kind::Kind;
use crate::core::schema::path::FieldPath;
use crate::core::schema::range::Limit;
use crate::core::schema::rule::{RuleInfo, error};
use crate::core::schema::types::{Schema, Type};
use crate::core::schema::value::Value;
use crate::core::text::phrase::quoted;

const ITEMS: &str = "items";
const MATTER: &str = "matter";
const NEEDS: &str = "needs";
const MAKES: &str = "makes";
const ITEM: &str = "item";
const COUNT: &str = "count";
const KILOGRAMS: &str = "kg";

pub(super) static SCHEMA: LazyLock<Arc<Schema>> = LazyLock::new(|| {
    let kept_items = Type::List(Box::new(Type::reference(Kind::Item)));
    let fields = vec![
        common::id(u32::MAX),
        common::key(),
        common::name(),
        Field::optional(ITEMS, Type::table(INGREDIENT.clone()), "The items that it uses up.").labelled("items used up"),
        Field::optional(MATTER, Type::table(PORTION.clone()), "The bulk matter that it uses up, in any phase.")
            .labelled("matter used up"),
        Field::optional(NEEDS, kept_items, "The items that the player must have and keeps, such as a mould.")
            .labelled("items kept")
            .absent_meaning("nothing"),
        heat::field("The heat that the player must be able to reach.").labelled("heat needed"),
        Field::required(MAKES, Type::Record(product_schema()), "What it makes."),
        common::custom("Recipe", Vec::new()),
        common::deprecated(),
        common::notes(),
        common::allow(),
    ];
    Schema::new("Recipe", fields)
});

static INGREDIENT: LazyLock<Arc<Schema>> = LazyLock::new(|| {
    let fields = vec![item_field("The item that is used up.").identifying(), count_field("How many are used up.")];
    Schema::new("Ingredient", fields)
});

static PORTION: LazyLock<Arc<Schema>> = LazyLock::new(|| {
    let fields = vec![
        Field::required(SUBSTANCE, Type::reference(Kind::Substance), "The substance that is used up.")
            .identifying()
            .starting_as(Value::text("")),
        Field::required(KILOGRAMS, Type::real(Limit::Above(0.0)), "How much of it is used up.")
            .labelled("mass")
            .measured_in("kg")
            .starting_as(Value::Real(1.0)),
    ];
    Schema::new("Portion", fields)
});

fn product_schema() -> Arc<Schema> {
    let item = item_field("The item that it makes.").labelled("item made");
    let count = count_field("How many it makes at a time.").labelled("number made");
    Schema::new("Product", vec![item, count])
}

fn item_field(help: &str) -> Field {
    Field::required(ITEM, Type::reference(Kind::Item), help).starting_as(Value::text(""))
}

fn count_field(help: &str) -> Field {
    Field::optional(COUNT, Type::whole(1, u32::MAX.into()), help).defaulting_to(Value::Whole(1))
}

/// Where the item that it makes is written.
#[cfg(feature = "gui")]
pub(crate) fn product_path() -> FieldPath {
    FieldPath::of(MAKES).join(ITEM)
}

/// Gives a recipe that is yet to be written one item to use up.
#[cfg(feature = "gui")]
pub(crate) fn set_ingredient(recipe: &mut Value, key: &str, count: u32) {
    let row = Value::record(&INGREDIENT, [(ITEM, Value::text(key)), (COUNT, Value::Whole(count.into()))]);
    recipe.put(ITEMS, Value::List(vec![row]));
}

/// Gives a recipe that is yet to be written one substance to use up.
#[cfg(feature = "gui")]
pub(crate) fn set_portion(recipe: &mut Value, key: &str, kilograms: f64) {
    let row = Value::record(&PORTION, [(SUBSTANCE, Value::text(key)), (KILOGRAMS, Value::Real(kilograms))]);
    recipe.put(MATTER, Value::List(vec![row]));
}

#[derive(Debug, Clone)]
pub(crate) struct RecipeDef {
    pub items: Vec<ItemCountDef>,
    pub matter: Vec<PortionDef>,
    pub needs: Vec<Option<Arc<str>>>,
    pub heat: Option<Kelvin>,
    pub makes: ItemCountDef,
}

#[derive(Debug, Clone)]
pub(crate) struct ItemCountDef {
    pub key: Option<Arc<str>>,
    pub count: Option<NonZeroU32>,
}

#[derive(Debug, Clone)]
pub(crate) struct PortionDef {
    pub key: Option<Arc<str>>,
    pub kilograms: Option<f64>,
}

pub(super) fn read(value: &Value, diagnostics: &mut Diagnostics) -> RecipeDef {
    let recipe = RecipeDef {
        items: value.get(ITEMS).rows().iter().map(ItemCountDef::read).collect(),
        matter: value.get(MATTER).rows().iter().map(PortionDef::read).collect(),
        needs: value.get(NEEDS).rows().iter().map(|key| key.as_text().cloned()).collect(),
        heat: heat::read(value),
        makes: ItemCountDef::read(value.get(MAKES)),
    };
    check_repeats(&recipe.items, |row| &row.key, |row| FieldPath::cell(ITEMS, row, ITEM), diagnostics);
    check_repeats(&recipe.matter, |row| &row.key, |row| FieldPath::cell(MATTER, row, SUBSTANCE), diagnostics);
    check_repeats(&recipe.needs, |key| key, |row| FieldPath::of(NEEDS).at_row(row), diagnostics);
    recipe
}

fn id_of_row(id_of: IdOf<'_>, kind: Kind, key: Option<&Arc<str>>) -> Result<u32, BakeError> {
    id_of_named(id_of, kind, required(key, kind.name())?)
}

impl ItemCountDef {
    fn read(row: &Value) -> Self {
        Self { key: row.get(ITEM).as_text().cloned(), count: row.get(COUNT).as_whole().and_then(NonZeroU32::new) }
    }

    fn bake(&self, id_of: IdOf<'_>) -> Result<ItemCount, BakeError> {
        let item = ItemId(id_of_row(id_of, Kind::Item, self.key.as_ref())?);
        Ok(ItemCount { item, count: required(self.count, COUNT)? })
    }
}

impl PortionDef {
    fn read(row: &Value) -> Self {
        Self { key: row.get(SUBSTANCE).as_text().cloned(), kilograms: row.get(KILOGRAMS).as_real() }
    }

    fn bake(&self, id_of: IdOf<'_>) -> Result<Portion, BakeError> {
        let substance = SubstanceId(id_of_row(id_of, Kind::Substance, self.key.as_ref())?);
        required(Portion::new(substance, required(self.kilograms, KILOGRAMS)?), KILOGRAMS)
    }
}

impl RecipeDef {
    pub fn bake(&self, header: Header, id_of: IdOf<'_>) -> Result<Recipe, BakeError> {
        let kept_item = |key: &Option<Arc<str>>| id_of_row(id_of, Kind::Item, key.as_ref()).map(ItemId);
        Ok(Recipe {
            id: RecipeId(header.id),
            key: header.key,
            name: header.name,
            is_deprecated: header.is_deprecated,
            items: self.items.iter().map(|row| row.bake(id_of)).collect::<Result<_, _>>()?,
            matter: self.matter.iter().map(|row| row.bake(id_of)).collect::<Result<_, _>>()?,
            needs: self.needs.iter().map(kept_item).collect::<Result<_, _>>()?,
            heat: self.heat,
            makes: self.makes.bake(id_of)?,
            custom: header.custom,
        })
    }
}

pub(super) static RULES: &[&RuleInfo] = &[&DUPLICATE_INGREDIENT];

static DUPLICATE_INGREDIENT: RuleInfo = error(
    "duplicate-ingredient",
    "One list of the recipe names the same item or substance twice. Add the amounts together in one row, and remove \
     the other.",
)
.shown_by(
    Kind::Recipe,
    r#"Recipe(id: 900, key: "saw_logs", name: "Saw logs", makes: (item: "oak_planks", count: 8),
    items: [(item: "oak_log"«), (item: "oak_log"¦, count: 2»)]),"#,
);

/// A row that has no key chosen yet repeats nothing.
fn check_repeats<T>(
    rows: &[T],
    key_of: fn(&T) -> &Option<Arc<str>>,
    path_of: fn(usize) -> FieldPath,
    diagnostics: &mut Diagnostics,
) {
    for repeat in repeats(rows, |row| key_of(row).as_deref().filter(|key| !key.is_empty())) {
        let key = quoted(key_of(&rows[repeat.row]).as_deref().unwrap_or_default());
        let message = format!("{key} is already in row {}", repeat.first + 1);
        diagnostics.add(&DUPLICATE_INGREDIENT, path_of(repeat.row), message);
    }
}
