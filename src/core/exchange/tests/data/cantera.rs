//! Cantera's YAML files.

use super::{account_of, assert_refused, in_phase, passed_over_in, skip_reason, state_of};
use crate::core::chemistry::substance::Phase;
use crate::core::exchange::data::options::DataOptions;
use crate::core::exchange::tests::after_data;
use crate::core::exchange::tests::samples::SPECIES;
use crate::tests::fixture::{assert_near, kelvin};

/// A made-up species.
fn species(name: &str, atoms: &str) -> String {
    let thermo = "{model: NASA7, temperature-ranges: [300, 900], data: [[3, 0, 0, 0, 0, -900, 4]]}";
    format!("- {{name: \"{name}\", composition: {{{atoms}}}, thermo: {thermo}}}\n")
}

fn in_model(model: &str, name: &str, atoms: &str) -> String {
    format!("phases:\n- {{name: one, thermo: {model}, species: [\"{name}\"]}}\nspecies:\n{}", species(name, atoms))
}

fn account_as_it_is(text: &str) -> Vec<String> {
    account_of(text, &DataOptions::default())
}

#[test]
fn every_cantera_species_is_imported_or_accounted_for() {
    let account = account_of(SPECIES, &DataOptions::default());
    assert_eq!(account, ["no Gas", "no_plus Gas", "no_2 Gas", "ar Solid", "not e-", "not AR(L)"]);

    let after = after_data(SPECIES, &DataOptions::default()).unwrap();
    let entropy = after.substance("no", None).unwrap().state_at(kelvin(500.0)).unwrap().s;
    let entropy_at_1_bar = 8.314_462_618 * (3.5 * 500f64.ln() + 1.01325f64.ln());
    assert_near(entropy, entropy_at_1_bar, 1e-3);
    assert_eq!(after.substance("ar", None).unwrap().valid_range().to_string(), "200 to 500 K");
}

#[test]
fn yaml_aliases_cannot_multiply() {
    let mut many_levels = String::from("a0: &a0 x\n");
    for level in 1..12 {
        let aliases = format!("*a{},", level - 1).repeat(9);
        many_levels += &format!("a{level}: &a{level} [{aliases}]\n");
    }
    let long_text = format!("a0: &a0 {}\nb: [{}]\n", "x".repeat(20_000), "*a0,".repeat(60));
    for bomb in [many_levels, long_text] {
        assert_refused(&format!("{SPECIES}{bomb}"), &DataOptions::default(), "over a limit");
    }
}

#[test]
fn the_phase_that_lists_a_species_decides_its_state() {
    assert_eq!(account_as_it_is(&in_model("fixed-stoichiometry", "ZrO2", "Zr: 1, O: 2")), ["zro2 Solid"]);
    assert_eq!(account_as_it_is(&in_model("ideal-condensed", "Ga(l)", "Ga: 1")), ["ga Liquid"]);
    assert_eq!(account_as_it_is(&in_model("plasma", "CH2(S)", "C: 1, H: 2")), ["ch2_s Gas"]);
    assert_eq!(account_as_it_is(&in_model("Redlich-Kwong", "Kr", "Kr: 1")), ["kr Gas"]);
    assert_eq!(account_as_it_is(&in_model("HMW-electrolyte", "K+", "K: 1, E: -1")), ["k_plus Aqueous"]);
    let melt = in_model("ideal-condensed", "Ga", "Ga: 1").replace("name: one", "name: liquid_metal");
    assert_eq!(account_as_it_is(&melt), ["ga Liquid"]);
    assert_eq!(account_as_it_is(&melt.replace("\"Ga\"", "\"Ga(s)\"")), ["ga Solid"]);
}

#[test]
fn the_water_of_an_electrolyte_is_a_liquid() {
    let brine = in_model("Debye-Huckel", "H2O", "H: 2, O: 1");
    assert!(skip_reason(&brine, &DataOptions::default()).contains("`water` has its formula and a Liquid record"));
}

#[test]
fn a_species_of_a_surface_or_an_unknown_model_is_skipped() {
    assert!(skip_reason(&in_model("ideal-surface", "O(S)", "O: 1"), &DataOptions::default()).contains("surface"));
    assert!(skip_reason(&in_model("foam", "Kr", "Kr: 1"), &DataOptions::default()).contains("`foam`"));
}

#[test]
fn without_a_phase_the_name_decides_and_the_user_may_correct_it() {
    let entries =
        [("Ga(liq)", "Ga: 1"), ("Kr(G)", "Kr: 1"), ("K+(aq)", "K: 1, E: -1"), ("Al(OH)", "Al: 1, O: 1, H: 1")];
    let bare_list = entries.map(|(name, atoms)| species(name, atoms)).concat();
    assert_eq!(account_as_it_is(&bare_list), ["ga Liquid", "kr Gas", "k_plus Aqueous", "al_oh Gas"]);

    let as_solid = in_phase(Phase::Solid, DataOptions::default());
    assert_eq!(account_of(&species("Ni", "Ni: 1"), &as_solid), ["ni Solid"]);
    assert_refused(&in_model("ideal-gas", "Ni", "Ni: 1"), &as_solid, "only for Gas");
}

#[test]
fn a_phase_picks_among_species_and_relabels_none() {
    let file = species("Ni(cr)", "Ni: 1") + &species("Kr", "Kr: 1");
    assert_eq!(account_of(&file, &in_phase(Phase::Solid, DataOptions::default())), ["ni Solid", "not Kr"]);
}

#[test]
fn a_constant_heat_capacity_is_read_in_the_units_of_the_file() {
    let spelled_out = "h0: -2 kcal/mol, s0: 41.84 J/K/mol, cp0: 20920 J/kmol/K";
    let by_default = "h0: -8.368e6, s0: 41840, cp0: 20920";
    let by_scope = "units: {energy: cal, quantity: mol}, h0: -2000, s0: 10, cp0: 5";
    for figures in [spelled_out, by_default, by_scope] {
        let file =
            format!("- {{name: Kr, composition: {{Kr: 1}}, thermo: {{model: constant-cp, T0: 400, {figures}}}}}");
        let state = state_of("kr", 800.0, &file, &DataOptions::default());
        assert_near(state.cp, 20.92, 1e-6);
        assert_near(state.h, -8.368 + 20.92 * 0.4, 1e-6);
        assert_near(state.s, 41.84 + 20.92 * 2f64.ln(), 1e-6);
    }
}

#[test]
fn a_range_from_0_k_starts_at_298_k() {
    let after = after_data(&species("Kr", "Kr: 1").replace("[300,", "[0,"), &DataOptions::default()).unwrap();
    assert_eq!(after.substance("kr", None).unwrap().valid_range().low(), kelvin(298.15));
}

#[test]
fn all_that_is_no_species_of_this_file_is_listed() {
    let phases = "phases:\n- {name: gas, thermo: ideal-gas, species: [{other.yaml/species: all}, {species: all}]}\n";
    let file =
        format!("{phases}species:\n{}- {{thermo: 1}}\nreactions:\n- equation: Kr => Kr\n", species("Kr", "Kr: 1"));
    assert_eq!(account_as_it_is(&file), ["kr Gas", "not entry 2 of species"]);
    let passed_over = passed_over_in(&file, &DataOptions::default());
    assert!(passed_over[0].contains("other.yaml") && passed_over[1].starts_with("1 reaction"), "{passed_over:?}");
}

#[test]
fn a_file_in_a_markdown_page_is_read_from_its_fence() {
    let page = format!("Here it is: the gas.\n\n```yaml\nspecies:\n{}```\nThat is all.\n", species("Kr", "Kr: 1"));
    assert_eq!(account_as_it_is(&page), ["kr Gas"]);
    let with_a_command = format!("{page}```sh\nls\n```\n");
    assert_eq!(passed_over_in(&with_a_command, &DataOptions::default()), ["the code block at line 8"]);
    assert_refused(
        &(species("Xe", "Xe: 1") + &page[page.find("```").unwrap()..page.rfind("That").unwrap()]),
        &DataOptions::default(),
        "second file",
    );
}

#[test]
fn a_gas_shares_a_key_with_its_liquid_but_not_with_an_isomer() {
    let names = ["C4H10,n-butane", "C4H10,isobutane", "C4H10(L),n-buta"];
    let file = names.map(|name| species(name, "C: 4, H: 10")).concat().replacen("-900", "-2000", 1);
    assert_eq!(account_as_it_is(&file), ["c4h10_n_butane Liquid", "c4h10_n_butane Gas", "c4h10_isobutane Gas"]);
}
