"""Prints Cantera's median time in seconds for one of the benchmark's tasks. `cargo bench -- cantera` runs it.

load SPECIES.yaml                   reading the file
equilibrate SPECIES.yaml CHARGES    one call of Mixture.equilibrate, over the charges that it can solve
adiabatic SPECIES.yaml CHARGES      one call of equilibrate("HP") on the gases alone

CHARGES is JSON: [{"kelvin": 900, "amounts": [{"key": "quartz", "moles": 2}]}].
"""

import json
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cantera as ct  # type: ignore[import-not-found, unused-ignore]

RUNS = 5
ONE_BAR_IN_PASCALS = 1e5
MOLES_PER_KILOMOLE = 1000
# What is left of an element below this is rounding.
NEGLIGIBLE_MOLES = 1e-9
# In kg/m³. A huge density makes the pressure term vanish, as it does in the Workshop's model.
HUGE_DENSITY = 1e9


@dataclass
class Charge:
    kelvin: float
    moles_by_key: dict[str, float]


def read_charges(path: str) -> list[Charge]:
    charges = []
    for listed in json.loads(Path(path).read_text()):
        moles_by_key = {amount["key"]: amount["moles"] for amount in listed["amounts"]}
        charges.append(Charge(listed["kelvin"], moles_by_key))
    return charges


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def species_by_key(species_list: list[Any]) -> dict[str, Any]:
    """The export names a species for its key and its phase, as in `water(g)`."""
    return {species.name.split("(")[0]: species for species in species_list}


def moles_of_elements(species: Any, moles: float) -> dict[str, float]:
    return {element: count * moles for element, count in species.composition.items()}


def charged_elements(all_species: list[Any], charge: Charge) -> Counter[str]:
    by_key = species_by_key(all_species)
    elements: Counter[str] = Counter()
    for key, moles in charge.moles_by_key.items():
        elements.update(moles_of_elements(by_key[key], moles))
    return elements


def can_form(species: Any, elements: Counter[str], kelvin: float) -> bool:
    has_elements = set(species.composition) <= set(elements)
    has_data = species.thermo.min_temp <= kelvin <= species.thermo.max_temp
    is_dissolved = species.name.endswith("(aq)")
    return has_elements and has_data and not is_dissolved


def pure_element(usable: list[Any], element: str) -> Any | None:
    for species in usable:
        if set(species.composition) == {element}:
            return species
    return None


def starting_moles(usable: list[Any], elements: Counter[str], charge: Charge) -> dict[str, float] | None:
    """Cantera starts from species, so one that has no data at the temperature is replaced by its elements."""
    by_key = species_by_key(usable)
    moles_by_name: dict[str, float] = {}
    unplaced = Counter(elements)
    for key, moles in charge.moles_by_key.items():
        if key in by_key:
            moles_by_name[by_key[key].name] = moles
            unplaced.subtract(moles_of_elements(by_key[key], moles))

    for element, moles in unplaced.items():
        if moles <= NEGLIGIBLE_MOLES:
            continue
        pure = pure_element(usable, element)
        if pure is None:
            return None
        moles_by_name[pure.name] = moles_by_name.get(pure.name, 0) + moles / pure.composition[element]
    return moles_by_name


def condensed_phase(species: Any) -> Any:
    equation_of_state = {"model": "constant-volume", "density": HUGE_DENSITY}
    dense: Any = {**species.input_data, "equation-of-state": equation_of_state}
    return ct.Solution(thermo="fixed-stoichiometry", species=[ct.Species.from_dict(dense)])


def empty_mixture(usable: list[Any], kelvin: float) -> Any:
    """One ideal gas, and a pure phase for each solid and liquid."""
    gases = [species for species in usable if species.name.endswith("(g)")]
    condensed = [species for species in usable if not species.name.endswith("(g)")]
    phases = [ct.Solution(thermo="ideal-gas", species=gases)]
    phases += [condensed_phase(species) for species in condensed]
    mixture = ct.Mixture([(phase, 0.0) for phase in phases])
    mixture.T = kelvin
    mixture.P = ONE_BAR_IN_PASCALS
    return mixture


def time_equilibrium(all_species: list[Any], charge: Charge) -> float | None:
    """None for a charge that Cantera cannot start from, or cannot solve."""
    elements = charged_elements(all_species, charge)
    usable = [species for species in all_species if can_form(species, elements, charge.kelvin)]
    moles_by_name = starting_moles(usable, elements, charge)
    if moles_by_name is None:
        return None

    mixture = empty_mixture(usable, charge.kelvin)
    kilomoles = [moles_by_name.get(name, 0.0) / MOLES_PER_KILOMOLE for name in mixture.species_names]
    times = []
    for _ in range(RUNS):
        mixture.species_moles = kilomoles
        try:
            times.append(seconds(lambda: mixture.equilibrate("TP", solver="gibbs")))
        except ct.CanteraError:
            return None
    return statistics.median(times)


def time_equilibria(species_file: str, charges_file: str) -> float:
    all_species = ct.Species.list_from_file(species_file)
    times = [time_equilibrium(all_species, charge) for charge in read_charges(charges_file)]
    return statistics.median(taken for taken in times if taken is not None)


def time_flame(all_species: list[Any], charge: Charge) -> float:
    elements = charged_elements(all_species, charge)
    all_gases = [species for species in all_species if species.name.endswith("(g)")]
    gases = [species for species in all_gases if set(species.composition) <= set(elements)]
    flame = ct.Solution(thermo="ideal-gas", species=gases)
    moles_by_name = {f"{key}(g)": moles for key, moles in charge.moles_by_key.items()}
    times = []
    for _ in range(RUNS):
        flame.TPX = charge.kelvin, ONE_BAR_IN_PASCALS, moles_by_name
        times.append(seconds(lambda: flame.equilibrate("HP")))
    return statistics.median(times)


def time_flames(species_file: str, charges_file: str) -> float:
    all_species = ct.Species.list_from_file(species_file)
    return statistics.median(time_flame(all_species, charge) for charge in read_charges(charges_file))


def main() -> None:
    match sys.argv[1:]:
        case ["load", species_file]:
            print(seconds(lambda: ct.Species.list_from_file(species_file)))
        case ["equilibrate", species_file, charges_file]:
            print(time_equilibria(species_file, charges_file))
        case ["adiabatic", species_file, charges_file]:
            print(time_flames(species_file, charges_file))
        case _:
            sys.exit(__doc__)


if __name__ == "__main__":
    main()
