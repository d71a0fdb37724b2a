//! A lab is out of date only if something that it reads has errors.

use super::driver::Designer;

fn breaks<'a>(designer: &'a mut Designer, name: &str) -> &'a mut Designer {
    let written = format!("name: \"{name}\",");
    designer.saves_outside("substances.ron", &written, &format!("{written} colour: 1,"))
}

#[test]
fn an_unused_broken_substance_puts_no_lab_out_of_date() {
    let mut designer = Designer::start();
    breaks(&mut designer, "Methane").sees("1 error");
    designer.clicks("Assay Lab").sees("60.00").sees_no("Out of date");
    designer.saves_outside("blocks.ron", "moles: 120", "moles: 90").sees("45.00");
    designer.clicks("All ores").sees("Cassiterite Ore").sees_no("Out of date");
    designer.clicks("Bulk Matter").sees_no("Out of date");
    designer.clicks("Chemistry Lab").sees_no("Out of date");
    designer.clicks("Reactions").sees("ΔG").sees_no("Out of date");
}

#[test]
fn a_page_keeps_its_last_good_result_while_something_else_is_broken_too() {
    let mut designer = Designer::start();
    breaks(&mut designer, "Methane").sees("1 error");
    designer.saves_outside("blocks.ron", "moles: 120", "moles: 90").clicks("Chemistry Lab");
    breaks(&mut designer, "Malachite").sees("2 errors").sees("Out of date").sees("has 1 error");
    designer.clicks("Assay Lab").sees("Out of date").sees("45.00");
}
