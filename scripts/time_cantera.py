"""Prints Cantera's median time in seconds for one of the benchmark's tasks. `cargo bench -- cantera` runs it.

load SPECIES.yaml                   reading the file
equilibrate SPECIES.yaml CHARGES    one call of Mixture.equilibrate, over the charges that it can solve
"""

import json
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cantera as ct  # type: ignore[import-not-found, unused-ignore]


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def starting_amounts(usable: list[Any], elements: Counter[str], charge: dict[str, float]) -> dict[str, float] | None:
    """Cantera starts from species, so one that has no data at the temperature is replaced by its elements."""
    by_key = {species.name.split("(")[0]: species for species in usable}
    amounts = {by_key[key].name: moles for key, moles in charge.items() if key in by_key}
    left = Counter(elements)
    for key, moles in charge.items():
        if key in by_key:
            left.subtract({element: count * moles for element, count in by_key[key].composition.items()})
    for element, moles in left.items():
        pure = next((species for species in usable if set(species.composition) == {element}), None)
        if moles > 1e-9:
            if pure is None:
                return None
            amounts[pure.name] = amounts.get(pure.name, 0) + moles / pure.composition[element]
    return amounts


def time_equilibrium(every: list[Any], kelvin: float, charge: dict[str, float]) -> float | None:
    compositions = {species.name.split("(")[0]: species.composition for species in every}
    elements: Counter[str] = Counter()
    for key, moles in charge.items():
        elements.update({element: count * moles for element, count in compositions[key].items()})
    usable = [
        species
        for species in every
        if set(species.composition) <= set(elements)
        and species.thermo.min_temp <= kelvin <= species.thermo.max_temp
        and not species.name.endswith("(aq)")
    ]
    amounts = starting_amounts(usable, elements, charge)
    if amounts is None:
        return None
    phases = [ct.Solution(thermo="ideal-gas", species=[one for one in usable if one.name.endswith("(g)")])]
    for species in (one for one in usable if not one.name.endswith("(g)")):
        # A huge density makes the pressure term vanish, as it does in the Workshop's model.
        dense: Any = {**species.input_data, "equation-of-state": {"model": "constant-volume", "density": 1e9}}
        phases.append(ct.Solution(thermo="fixed-stoichiometry", species=[ct.Species.from_dict(dense)]))
    mixture = ct.Mixture([(phase, 0.0) for phase in phases])
    mixture.T, mixture.P = kelvin, 1e5
    times = []
    for _ in range(5):
        mixture.species_moles = [amounts.get(name, 0.0) / 1000 for name in mixture.species_names]
        try:
            times.append(seconds(lambda: mixture.equilibrate("TP", solver="gibbs")))
        except ct.CanteraError:
            return None
    return statistics.median(times)


def main(task: str, species_file: str, *charge_file: str) -> None:
    if task == "load":
        print(seconds(lambda: ct.Species.list_from_file(species_file)))
        return
    every = ct.Species.list_from_file(species_file)
    charges = json.loads(Path(charge_file[0]).read_text())
    times = (time_equilibrium(every, kelvin, dict(charge)) for kelvin, charge in charges)
    print(statistics.median(taken for taken in times if taken is not None))


if __name__ == "__main__":
    main(*sys.argv[1:])
