use super::Typing;
use crate::core::assist::navigation::{Location, Mention, origin};
use crate::core::assist::symbols;
use crate::core::chemistry::substance::Phase;
use crate::core::schema::kind::Kind;
use crate::tests::fixture::{STARTER, text_of};

impl Typing {
    fn origin(&self) -> Location {
        origin(&self.snapshot, self.path, self.offset).unwrap()
    }

    fn written_at(&self, place: &Location) -> &str {
        place.span.of(text_of(&self.snapshot, &place.file))
    }
}

#[test]
fn a_key_leads_to_the_record_of_its_phase() {
    let typing = Typing::in_starter("reactions.ron", "\"wa‸ter\", phase: Gas");
    let steam = STARTER.definitions(Kind::Substance).find("water", Some(Phase::Gas)).unwrap();
    assert_eq!(typing.written_at(&typing.origin()), "water");
    assert!(steam.span.overlaps(typing.origin().span));
}

#[test]
fn an_own_field_leads_to_its_declaration_and_an_image_to_its_file() {
    let field = Typing::in_starter("blocks.ron", "hard‸ness:");
    assert_eq!(&*field.origin().file, "workshop.ron");
    assert_eq!(field.written_at(&field.origin()), "hardness");
    assert_eq!(&*Typing::in_starter("blocks.ron", "textures/sto‸ne.png").origin().file, "textures/stone.png");
}

#[test]
fn the_uses_of_a_key_include_the_settings_and_definitions_that_do_not_parse() {
    let broken = "[(name: \"oxygen\", na composition: [(substance: \"oxy‸gen\"]";
    let typing = Typing::new("blocks/more.ron", broken);
    let uses = Mention::at(&typing.snapshot, typing.path, typing.offset).unwrap().uses(&typing.snapshot);
    let count_in = |file: &str| uses.iter().filter(|place| *place.file == *file).count();
    assert!(uses.iter().all(|place| typing.written_at(place) == "oxygen"));
    assert_eq!(count_in("blocks/more.ron"), 1);
    for file in ["workshop.ron", "reactions.ron", "scenarios.ron"] {
        assert_eq!(count_in(file), text_of(&STARTER, file).matches("\"oxygen\"").count(), "{file}");
    }
}

#[test]
fn a_search_finds_keys_and_names_and_puts_the_nearest_key_first() {
    let found = |query: &str| Vec::from_iter(symbols::search(&STARTER, query).into_iter().map(symbols::label));
    assert_eq!(found("tin")[0], "tin (solid)");
    assert!(found("ORE malach").contains(&"malachite_ore".to_owned()));
    assert_eq!(found("no such thing"), [""; 0]);
}
