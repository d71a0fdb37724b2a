//! The data classes, which the JSON export is read into.

use super::code::{Code, NAMESPACE};
use super::enums::{WORDS_CLASS, reader_of};
use super::model::{Class, Member, MemberType, Model};
use super::spelling::{field_name, member_name};

pub(super) fn write(model: &Model) -> Code {
    let mut code = Code::new();
    for class in &model.classes {
        code.gap();
        code.summary(&class.description);
        code.line("[global::System.Serializable]");
        code.open(&format!("public partial class {}", class.name));
        for member in &class.members {
            write_field(member, &mut code);
            if let MemberType::Word(enum_name) = &member.ty {
                write_enum_property(member, enum_name, class, &mut code);
            }
        }
        code.close();
    }
    code
}

fn write_field(member: &Member, code: &mut Code) {
    let brackets = if member.is_list { "[]" } else { "" };
    let declaration = format!("public {}{brackets} {}", member.ty.in_csharp(), field_name(&member.name));
    code.gap();
    code.summary(&member.description);
    match &member.initial {
        Some(initial) => code.line(&format!("{declaration} = {initial};")),
        None => code.line(&format!("{declaration};")),
    }
}

fn write_enum_property(member: &Member, enum_name: &str, class: &Class, code: &mut Code) {
    let property = member_name(&member.name, &class.name);
    let field = field_name(&member.name);
    // A property of the class could have the name of any namespace or class, so each is named from the root.
    let reader = format!("global::{NAMESPACE}.{WORDS_CLASS}.{}", reader_of(enum_name));
    code.gap();
    code.summary(&format!("The field `{}` as an enum.", member.name));
    if member.is_list {
        code.line(&format!("public {enum_name}[] {property} =>"));
        code.line(&format!("    global::System.Array.ConvertAll<string, {enum_name}>(this.{field}, {reader});"));
    } else {
        code.line(&format!("public {enum_name} {property} => {reader}(this.{field});"));
    }
}
