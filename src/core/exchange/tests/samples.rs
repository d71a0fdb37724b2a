//! One small file in each format of thermochemical data.

use crate::core::chemistry::substance::Phase;
use crate::core::exchange::data::handbook::HandbookEntry;
use crate::tests::fixture::kelvin;

/// NIST Chemistry WebBook, quartz, from Chase (1998).
pub(crate) const QUARTZ: &str = "Temperature (K)\t298. to 847.\t847. to 1996.\n\
    A\t-6.076591\t58.75340\n\
    B\t251.6755\t10.27925\n\
    C\t-324.7964\t-0.131384\n\
    D\t168.5604\t0.025210\n\
    E\t0.002548\t0.025601\n\
    F\t-917.6893\t-929.3292\n\
    G\t-27.96962\t105.8092\n\
    H\t-910.8568\t-910.8568\n\
    Reference\tChase, 1998\tChase, 1998\n";

/// Some rows of Chase (1998), NIST-JANAF table Cu-004.
pub(super) const COPPER: &str = "Copper (Cu)\tCu1(cr,l)\n\
    T(K)\tCp\tS\t-[G-H(Tr)]/T\tH-H(Tr)\tdelta-f H\tdelta-f G\tlog Kf\n\
    200\t22.631\t23.730\t35.354\t-2.325\t0.\t0.\t0.\n\
    298.15\t24.442\t33.164\t33.164\t0.\t0.\t0.\t0.\n\
    500\t25.912\t46.206\t35.997\t5.105\t0.\t0.\t0.\n\
    700\t26.996\t55.103\t40.247\t10.399\t0.\t0.\t0.\n\
    900\t28.049\t62.009\t44.343\t15.899\t0.\t0.\t0.\n\
    1100\t29.479\t67.763\t48.091\t21.638\t0.\t0.\t0.\n\
    1300\t32.143\t72.871\t51.516\t27.762\t0.\t0.\t0.\n\
    1358.000\t33.353\t74.300\t52.459\t29.660\tCRYSTAL <--> LIQUID\n\
    1358.000\t32.844\t83.974\t52.459\t42.798\tTRANSITION\n\
    1400\t32.844\t84.974\t53.419\t44.177\t0.\t0.\t0.\n\
    1600\t32.844\t89.360\t57.644\t50.746\t0.\t0.\t0.\n";

/// Made-up species with constant heat capacities.
pub(super) const SPECIES: &str = "mine:
- {name: NO, composition: {N: 1, O: 1}, thermo: {model: NASA7, temperature-ranges: [200, 900], data: [[3.5, 0, 0, 0, 0, 0, 0]], reference-pressure: 1 atm}}
- {name: No+, composition: {No: 1, E: -1}, thermo: {model: Shomate, temperature-ranges: [200, 900], data: [[20, 0, 0, 0, 0, 0, 0]]}}
- {name: No, composition: {No: 1}, thermo: {model: Shomate, temperature-ranges: [200, 900], data: [[20, 0, 0, 0, 0, 0, 0]]}}
- {name: e-, composition: {E: 1}, thermo: {model: NASA7}}
- {name: AR(b), composition: {AR: 1}, thermo: {model: NASA9, temperature-ranges: [400, 500], data: [[0, 0, 3, 0, 0, 0, 0, 0, 0]]}}
- {name: AR(a), composition: {AR: 1}, thermo: {model: NASA9, temperature-ranges: [200, 400], data: [[0, 0, 3, 0, 0, 0, 0, 0, 0]]}}
- {name: AR(L), composition: {AR: 1}, thermo: {model: piecewise-Gibbs}}
";

/// Nickel, from the NASA Glenn database of McBride, Zehe and Gordon (2002).
pub(super) const NICKEL: &str = "\
Ni(cr)            Crystal Ref-Elm. <lambda trans 631K. Chase,1998 pp1697-700.
 2 j12/76 NI  1.00    0.00    0.00    0.00    0.00 1   58.6934000          0.000
    300.000    400.0007 -2.0 -1.0  0.0  1.0  2.0  3.0  4.0  0.0         4786.000
-7.689131090D+05 1.433956218D+04-1.042751331D+02 3.926261320D-01-6.986906890D-04
 4.906078910D-07 0.000000000D+00                -6.543789970D+04 5.511391170D+02
    400.000    631.0007 -2.0 -1.0  0.0  1.0  2.0  3.0  4.0  0.0         4786.000
-3.345887340D+08 3.424527970D+06-1.394425564D+04 2.825654843D+01-2.847789131D-02
 1.142789828D-05 0.000000000D+00                -1.750250768D+07 8.179861400D+04
Ni(cr)            Crystal Ref-Elm. >lambda trans 631K. Chase,1998 pp1697-700.
 2 j12/76 NI  1.00    0.00    0.00    0.00    0.00 2   58.6934000          0.000
    631.000   1200.0007 -2.0 -1.0  0.0  1.0  2.0  3.0  4.0  0.0         4786.000
 1.036354737D+09-6.813278550D+06 1.854367615D+04-2.673006535D+01 2.153531609D-02
-9.192464140D-06 1.624332987D-09                 3.771960950D+07-1.157617522D+05
   1200.000   1728.0007 -2.0 -1.0  0.0  1.0  2.0  3.0  4.0  0.0         4786.000
 2.518440662D+09-9.895465230D+06 1.609737530D+04-1.386478566D+01 6.671320910D-03
-1.698988160D-06 1.788537986D-10                 5.987658740D+07-1.087743318D+05
Ni(L)             Liquid. Ref-Elm. Chase,1998 pp1697-700.
 1 j12/76 NI  1.00    0.00    0.00    0.00    0.00 3   58.6934000          0.000
   1728.000   6000.0007 -2.0 -1.0  0.0  1.0  2.0  3.0  4.0  0.0         4786.000
 0.000000000D+00 0.000000000D+00 4.679890938D+00 0.000000000D+00 0.000000000D+00
 0.000000000D+00 0.000000000D+00                -3.216258550D+02-2.335474714D+01
";

/// Carbon dioxide and nitric oxide, from the thermodynamic data of GRI-Mech 3.0.
pub(super) const GRI_GASES: &str = "\
THERMO
   300.000  1000.000  5000.000
CO2               L 7/88C   1O   2          G   200.000  3500.000  1000.000    1
 3.85746029E+00 4.41437026E-03-2.21481404E-06 5.23490188E-10-4.72084164E-14    2
-4.87591660E+04 2.27163806E+00 2.35677352E+00 8.98459677E-03-7.12356269E-06    3
 2.45919022E-09-1.43699548E-13-4.83719697E+04 9.90105222E+00                   4
NO                RUS 78N   1O   1          G   200.000  6000.000  1000.000    1
 0.32606056E+01 0.11911043E-02-0.42917048E-06 0.69457669E-10-0.40336099E-14    2
 0.99209746E+04 0.63693027E+01 0.42184763E+01-0.46389760E-02 0.11041022E-04    3
-0.93361354E-08 0.28035770E-11 0.98446230E+04 0.22808464E+01                   4
END
";

/// A handbook's figures, made up.
pub(crate) fn made_up_oxide() -> HandbookEntry {
    HandbookEntry {
        formula: "NiO".into(),
        charge: 0,
        phase: Phase::Solid,
        formation_enthalpy: -200.0,
        entropy: 40.0,
        heat_capacity: 50.0,
        up_to: kelvin(900.0),
        name: Some("Green ore".into()),
        key: None,
        citation: Some("My book".into()),
    }
}
