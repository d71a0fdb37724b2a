//! The classes and enums that the export's JSON Schema describes.

use serde_json::Value as Json;

use super::spelling::string_literal;
use crate::core::kinds::own::syntax::FIELDS;

/// The class that a whole export is read into.
pub(super) const ROOT_CLASS: &str = "Catalogs";

/// Unity has a `Component`, a `Range` and a `Tool` of its own, and a game will have its `Block`.
pub(super) fn class_name(title: &str) -> String {
    format!("{title}Data")
}

#[derive(Default)]
pub(super) struct Model {
    pub classes: Vec<Class>,
    pub enums: Vec<Enum>,
}

pub(super) struct Class {
    pub name: String,
    pub description: String,
    pub members: Vec<Member>,
}

pub(super) struct Member {
    /// As the JSON has it.
    pub name: String,
    pub description: String,
    pub ty: MemberType,
    pub is_list: bool,
    /// What a new object has, in C#. `None` for zero or false.
    pub initial: Option<String>,
}

/// The type of a value, or of each value of a list.
pub(super) enum MemberType {
    Primitive(&'static str),
    Text,
    /// A string that is one of the words of the enum with this name.
    Word(String),
    Class(String),
}

impl MemberType {
    pub fn in_csharp(&self) -> &str {
        match self {
            Self::Primitive(name) => name,
            Self::Text | Self::Word(_) => "string",
            Self::Class(name) => name,
        }
    }
}

pub(super) struct Enum {
    pub name: String,
    pub words: Vec<String>,
}

impl Model {
    pub fn of(schema: &Json) -> Self {
        let mut model = Self::default();
        let mut root = schema.clone();
        // The classes stand for the declarations. JsonUtility could not write them back, having no absent numbers.
        if let Some(properties) = root["properties"].as_object_mut() {
            properties.shift_remove(FIELDS);
        }
        model.add_class(ROOT_CLASS.to_owned(), &root, text(&root["description"]));
        for (title, record) in entries(&schema["$defs"]) {
            model.add_class(class_name(title), record, text(&record["description"]));
        }
        model
    }

    /// Gives the name that the class gets.
    fn add_class(&mut self, wanted_name: String, record: &Json, description: &str) -> String {
        let name = self.unused(wanted_name);
        let place = self.classes.len();
        self.classes.push(Class { name: name.clone(), description: description.to_owned(), members: Vec::new() });
        for (field_name, field) in entries(&record["properties"]) {
            let member = self.member(field_name, field);
            self.classes[place].members.push(member);
        }
        name
    }

    fn member(&mut self, name: &str, field: &Json) -> Member {
        let description = text(&field["description"]);
        let is_list = field["type"] == "array";
        let ty = self.member_type(if is_list { &field["items"] } else { field }, description);
        let initial =
            if is_list { Some(initial_list(&field["default"])) } else { initial_value(&field["default"], &ty) };
        Member { name: name.to_owned(), description: description.to_owned(), ty, is_list, initial }
    }

    fn member_type(&mut self, node: &Json, description: &str) -> MemberType {
        if let Some(title) = text(&node["$ref"]).strip_prefix("#/$defs/") {
            return MemberType::Class(class_name(title));
        }
        let title = text(&node["title"]);
        match text(&node["type"]) {
            "object" => MemberType::Class(self.add_class(class_name(title), node, description)),
            "boolean" => MemberType::Primitive("bool"),
            "number" => MemberType::Primitive("double"),
            "integer" => MemberType::Primitive(integer_type(text(&node["format"]))),
            _ if node["enum"].is_array() => MemberType::Word(self.add_enum(title, words_of(node))),
            _ => MemberType::Text,
        }
    }

    /// Gives the name that the enum gets. Several fields may share one.
    fn add_enum(&mut self, title: &str, mut words: Vec<String>) -> String {
        words.retain(|word| !word.is_empty());
        if self.enums.iter().any(|known| known.name == title && known.words == words) {
            return title.to_owned();
        }
        let name = self.unused(title.to_owned());
        self.enums.push(Enum { name: name.clone(), words });
        name
    }

    /// The field `drops_row_kind` and the column `kind` of `drops` would give their types one name.
    fn unused(&self, mut name: String) -> String {
        while self.classes.iter().any(|class| class.name == name) || self.enums.iter().any(|known| known.name == name) {
            name.push('_');
        }
        name
    }
}

fn integer_type(format: &str) -> &'static str {
    match format {
        "uint8" => "byte",
        "uint16" => "ushort",
        "uint32" => "uint",
        "int32" => "int",
        _ => "long",
    }
}

/// With these, an object that a studio's own code makes can be written out and imported. A word that has no default
/// starts empty, so that an import asks for it.
fn initial_value(default: &Json, ty: &MemberType) -> Option<String> {
    match (ty, default) {
        (MemberType::Class(name), _) => Some(format!("new {name}()")),
        (MemberType::Text | MemberType::Word(_), _) => Some(string_literal(text(default))),
        (MemberType::Primitive(_), Json::Null | Json::Bool(false)) => None,
        (MemberType::Primitive(_), _) => Some(literal(default)),
    }
}

fn initial_list(default: &Json) -> String {
    let values: Vec<_> = default.as_array().into_iter().flatten().map(literal).collect();
    if values.is_empty() { "{ }".to_owned() } else { format!("{{ {} }}", values.join(", ")) }
}

/// C# spells a number and a flag as JSON does.
fn literal(value: &Json) -> String {
    match value {
        Json::String(text) => string_literal(text),
        _ => value.to_string(),
    }
}

fn words_of(node: &Json) -> Vec<String> {
    node["enum"].as_array().into_iter().flatten().map(|word| text(word).to_owned()).collect()
}

fn text(json: &Json) -> &str {
    json.as_str().unwrap_or_default()
}

fn entries(json: &Json) -> impl Iterator<Item = (&String, &Json)> {
    json.as_object().into_iter().flatten()
}
