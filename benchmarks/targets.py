"""Prints a measured figure beside its target."""

missed: list[str] = []


def at_most(name: str, figure: float, target: float) -> None:
    met = figure <= target
    if not met:
        missed.append(name)
    print(f"{'met   ' if met else 'MISSED'} {name}: {figure:.3g} (at most {target:g})", flush=True)


def exit_code() -> int:
    return 1 if missed else 0
