//! The `textures` record of a block.

use std::sync::Arc;

use crate::core::matter::block::Face;
use crate::core::schema::field::Field;
use crate::core::schema::types::{Schema, TextKind, Type};
use crate::core::schema::value::Value;

pub(super) fn schema() -> Arc<Schema> {
    let image = |name: &str, label: &str, help: &str| {
        Field::optional(name, Type::Text(TextKind::Image), help)
            .labelled(label)
            .absent_meaning("no image")
            .kept_in("textures")
    };
    let fields = vec![
        image("all", "image", "The image on every face that has none of its own."),
        image("top", "top image", "The image on the upper face."),
        image("bottom", "bottom image", "The image on the lower face."),
        image("side", "side image", "The image on the four upright faces."),
    ];
    Schema::new("Textures", fields)
}

/// The paths as they are written, with `all` filled in.
#[derive(Debug, Clone)]
pub(super) struct TexturesDef {
    top: Option<Arc<str>>,
    bottom: Option<Arc<str>>,
    side: Option<Arc<str>>,
}

impl TexturesDef {
    pub fn on(&self, face: Face) -> Option<&str> {
        match face {
            Face::Top => self.top.as_deref(),
            Face::Bottom => self.bottom.as_deref(),
            Face::Side => self.side.as_deref(),
        }
    }
}

pub(super) fn read(textures: &Value) -> Option<Box<TexturesDef>> {
    if textures.is_absent() {
        return None;
    }
    let on = |face: &str| textures.get(face).as_text().or(textures.get("all").as_text()).cloned();
    Some(Box::new(TexturesDef { top: on("top"), bottom: on("bottom"), side: on("side") }))
}

/// Writes `all` where every face has the same image, and otherwise each face's own.
#[cfg(feature = "authoring")]
pub(super) fn simplify(block: &mut Value) {
    let Some(schema) = block.get("textures").schema() else { return };
    let Some(faces) = read(block.get("textures")) else { return };
    let image = |path: &Option<Arc<str>>| path.clone().map_or(Value::Absent, Value::Text);
    let textures = if faces.top != faces.bottom || faces.top != faces.side {
        Value::record(
            schema,
            [("top", image(&faces.top)), ("bottom", image(&faces.bottom)), ("side", image(&faces.side))],
        )
    } else if faces.top.is_some() {
        Value::record(schema, [("all", image(&faces.top))])
    } else {
        Value::Absent
    };
    block.put("textures", textures);
}
