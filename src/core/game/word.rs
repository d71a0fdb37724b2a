//! A field of the export that is one of the Workshop's own words.

use serde::{Deserialize, Serialize};

/// It is written as the enum in it is. The wrapper keeps the schema's traits off the public enums.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Word<T>(pub T);

#[cfg(feature = "authoring")]
mod schema {
    use std::borrow::Cow;

    use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
    use strum::VariantArray;

    use super::Word;
    use crate::core::chemistry::rate_law::RateLaw;
    use crate::core::chemistry::substance::Phase;
    use crate::core::matter::block::Render;
    use crate::core::matter::composition::Role;

    trait Enumeration: VariantArray + Copy + Into<&'static str> {
        /// Its name in the schema and in the C#.
        const TITLE: &str;
    }

    impl Enumeration for Phase {
        const TITLE: &str = "Phase";
    }

    impl Enumeration for RateLaw {
        const TITLE: &str = "RateLaw";
    }

    impl Enumeration for Render {
        const TITLE: &str = "Render";
    }

    impl Enumeration for Role {
        const TITLE: &str = "Role";
    }

    impl<T: Enumeration> JsonSchema for Word<T> {
        fn inline_schema() -> bool {
            true
        }

        fn schema_name() -> Cow<'static, str> {
            T::TITLE.into()
        }

        fn json_schema(_: &mut SchemaGenerator) -> Schema {
            let words: Vec<&str> = T::VARIANTS.iter().map(|&variant| variant.into()).collect();
            json_schema!({"title": T::TITLE, "type": "string", "enum": words})
        }
    }
}
