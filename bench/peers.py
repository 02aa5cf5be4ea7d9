"""peers.py PEER QUESTION FILE SECONDS [PIECES]: one general solver on one input.

Prints the answer, or '-' if it has no proven one, and the seconds of the solve call alone.
"""

import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path

import models

Solve = Callable[[], object]


def cpsat(program: models.Program, seconds: float, workers: int) -> Solve:
    from ortools.sat.python import cp_model

    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    variables = [model.new_bool_var("") for _ in program.costs]
    for choice in program.choices:
        model.add_exactly_one(variables[index] for index in choice)
    for clause in program.clauses:
        model.add_bool_or(variables[index] for index in clause)
    solver.parameters.num_workers, solver.parameters.max_time_in_seconds = workers, seconds
    if any(program.costs):
        model.minimize(cp_model.LinearExpr.weighted_sum(variables, program.costs))
        # Without the whole linear relaxation from the start, it proves hardly any of these maps.
        solver.parameters.linearization_level = 2
        solver.parameters.add_lp_constraints_lazily = False
        solver.parameters.root_lp_iterations = 1_000_000
        if workers != 1:
            solver.parameters.subsolvers.extend(["max_lp", "core"])
    return lambda: program.constant + round(solver.objective_value) if solver.solve(model) == cp_model.OPTIMAL else "-"


def highs(program: models.Program, seconds: float) -> Solve:
    import highspy

    solver, size = highspy.Highs(), len(program.costs)
    options = {"output_flag": False, "threads": 1, "time_limit": seconds, "mip_rel_gap": 0.0, "mip_abs_gap": 0.999}
    for option, value in options.items():
        solver.setOptionValue(option, value)
    solver.addVars(size, [0] * size, [1] * size)
    solver.changeColsCost(size, range(size), program.costs)
    solver.changeColsIntegrality(size, range(size), [1] * size)
    for rows, most in ((program.choices, 1), (program.clauses, highspy.kHighsInf)):
        for row in rows:
            solver.addRow(1, most, len(row), row, [1] * len(row))

    def solve() -> object:
        solver.run()
        is_proven = solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
        return program.constant + round(solver.getInfo().objective_function_value) if is_proven else "-"

    return solve


def cadical(clauses: list[list[int]]) -> Solve:
    from pysat.solvers import Cadical195

    solver = Cadical195(bootstrap_with=clauses)
    return lambda: "solved" if solver.solve() else "infeasible"


def xcover(options: list[list[int]]) -> Solve:
    from xcover import covers

    # The first call compiles it.
    list(covers([[0], [1]]))
    return lambda: sum(1 for _ in covers(options))


def cover_clauses(options: list[list[int]]) -> list[list[int]]:
    holders = defaultdict(list)
    for number, items in enumerate(options, 1):
        for item in items:
            holders[item].append(number)
    overlaps = {(-a, -b) for numbers in holders.values() for a in numbers for b in numbers if a < b}
    return [*holders.values(), *map(list, sorted(overlaps))]


def prepare(peer: str, question: str, rows: list[str], seconds: float, pieces: str) -> Solve:
    if question == "cameras aim":
        program = models.camera_program(rows)
        return highs(program, seconds) if peer == "HiGHS" else cpsat(program, seconds, 0 if "all" in peer else 1)
    if question == "towers aim":
        return cadical(models.tower_clauses(rows))
    options = models.placements(rows, pieces)
    return xcover(options) if question == "tiles count" else cadical(cover_clauses(options))


def main(peer: str, question: str, path: str, seconds: str, pieces: str = "L3") -> None:
    solve = prepare(peer, question, Path(path).read_text().split()[2:], float(seconds), pieces)
    print("ready", flush=True)
    start = time.perf_counter()
    print(solve(), time.perf_counter() - start)


if __name__ == "__main__":
    main(*sys.argv[1:])
