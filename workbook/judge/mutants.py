"""Makes mutants: small changes to some code, each of which a test ought to notice.

Nothing here is done to the whole file for each mutant, or a long file would take quadratic time.
"""

import ast
import functools
import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from workbook.run.experiments import Change, Definition
from workbook.run.source import Source

OPPOSITES = {ast.In: ast.NotIn, ast.NotIn: ast.In, ast.Is: ast.IsNot, ast.IsNot: ast.Is}
# These fields of a node declare something, and are not what the code does.
DECLARATIONS = ("annotation", "returns", "decorator_list")

Node = ast.expr | ast.stmt
Function = ast.FunctionDef | ast.AsyncFunctionDef
Operation = ast.BinOp | ast.BoolOp | ast.UnaryOp | ast.Compare | ast.IfExp


@dataclass(frozen=True)
class Mutant:
    change: Change
    before: str
    function: str  # the one that was changed, such as "Basket.total", or "" at the top level
    statement: range  # the lines of the statement that holds the change
    top_statement: range  # those of the statement around it that is at the top level

    @property
    def path(self) -> Path:
        return self.change.path

    @property
    def line(self) -> int:
        return self.change.first_line

    @property
    def after(self) -> str:
        return self.change.text.lstrip()


@dataclass(frozen=True)
class Surroundings:
    """What a node stands in."""

    ancestors: tuple[ast.AST, ...] = ()  # outermost first, without the module
    function: str = ""
    inside: Definition | None = None


def mutants(source: Source) -> list[Mutant]:
    """Every mutant of the source, in the order of their lines. No two are alike."""
    lines = source.lines
    module = ast.parse(source.text or "")
    by_change: dict[Change, Mutant] = {}
    for statement in module.body:
        for node, around in _nodes_to_change(statement, Surroundings(), lines):
            for replacement in _replacements(node):
                if isinstance(replacement, ast.Pass) and _binds_a_nonlocal(node, around):
                    continue
                mutant = _mutant(source.path, lines, node, replacement, around)
                by_change.setdefault(mutant.change, mutant)
    return sorted(by_change.values(), key=lambda mutant: mutant.line)


def _nodes_to_change(
    node: ast.AST, around: Surroundings, lines: list[str]
) -> Iterator[tuple[Node, Surroundings]]:
    """The statements and expressions in this node."""
    if _is_left_alone(node):
        return
    within = replace(around, ancestors=(*around.ancestors, node))
    if isinstance(node, ast.ClassDef | Function):
        within = replace(within, function=f"{around.function}.{node.name}".removeprefix("."))
    elif isinstance(node, Node):
        yield node, around

    for field, value in ast.iter_fields(node):
        if field in DECLARATIONS:
            continue
        around_child = within
        if isinstance(node, Function) and field == "body" and around.inside is None:
            around_child = replace(within, inside=_definition(node, around, lines))
        children = value if isinstance(value, list) else [value]
        for child in children:
            if isinstance(child, ast.AST):
                yield from _nodes_to_change(child, around_child, lines)


def _definition(function: Function, around: Surroundings, lines: list[str]) -> Definition | None:
    """None unless the function stands at the top level, or directly in classes that do."""
    classes = []
    for ancestor in around.ancestors:
        if not isinstance(ancestor, ast.ClassDef):
            return None
        indentation = lines[ancestor.lineno - 1][: ancestor.col_offset]
        classes.append(f"{indentation}class {ancestor.name}:")
    first_line = min(node.lineno for node in (function, *function.decorator_list))
    if not lines[first_line - 1].lstrip().startswith(("@", "def", "async")):  # as after `@(`
        return None
    return Definition(tuple(classes), first_line, _lines_of(function)[-1])


def _binds_a_nonlocal(node: Node, around: Surroundings) -> bool:
    """Without such a statement the code may not even compile, which tells nothing of the tests."""
    functions = [ancestor for ancestor in around.ancestors if isinstance(ancestor, Function)]
    if not isinstance(node, ast.Assign) or not functions:
        return False
    assigned = {name.id for name in ast.walk(node) if isinstance(name, ast.Name)}
    return not assigned.isdisjoint(_shared_with_inner_functions(functions[-1]))


@functools.lru_cache(maxsize=8)
def _shared_with_inner_functions(function: Function) -> set[str]:
    names = set()
    for node in ast.walk(function):
        if isinstance(node, ast.Nonlocal) and node not in function.body:
            names.update(node.names)
    return names


def _is_left_alone(node: ast.AST) -> bool:
    """Whether it is a protocol, an f-string, or the `if __name__` block."""
    match node:
        case ast.ClassDef(bases=bases):
            return any("Protocol" in ast.unparse(base) for base in bases)
        case ast.JoinedStr() | ast.If(test=ast.Compare(left=ast.Name("__name__"))):
            return True
    return False


def _replacements(node: Node) -> Iterator[ast.AST]:
    """What to put in the node's place: the changes of pytest-gremlins, and a few that it lacks."""
    yield from _library_replacements(node)
    match node:
        case ast.AugAssign(target, operation, value):
            for changed in _library_replacements(ast.BinOp(target, operation, value)):
                assert isinstance(changed, ast.BinOp)
                yield ast.AugAssign(target, changed.op, value)
            yield ast.copy_location(ast.Assign([target], value), node)
        case ast.Constant(int() | float() as number) if not isinstance(number, bool):
            yield ast.Constant(number + 1)
        case ast.Compare(left, [operation], right) if type(operation) in OPPOSITES:
            opposite = OPPOSITES[type(operation)]
            yield ast.Compare(left, [opposite()], right)
    if _is_worth_removing(node):
        yield ast.Pass()


def _library_replacements(node: Node) -> Iterator[ast.AST]:
    from pytest_gremlins import operators  # slow to import, and most commands need none

    for operator in (
        operators.ArithmeticOperator(),
        operators.BooleanOperator(),
        operators.BoundaryOperator(),
        operators.ComparisonOperator(),
        operators.ReturnOperator(),
    ):
        if operator.can_mutate(node):
            yield from operator.mutate(node)


def _is_worth_removing(node: Node) -> bool:
    if isinstance(node, ast.Expr):
        return isinstance(node.value, ast.Call)
    if node.col_offset == 0:
        return False  # without one of a module's constants the code only crashes
    return isinstance(node, ast.Assign | ast.AugAssign | ast.Break | ast.Continue | ast.Raise)


def _mutant(
    path: Path, lines: list[str], node: Node, replacement: ast.AST, around: Surroundings
) -> Mutant:
    """The replacement in the node's place. The rest stays as the learner wrote it."""
    code = ast.unparse(replacement)
    if isinstance(node, ast.expr) and _needs_brackets(lines, node, replacement, around):
        code = f"({code})"
    span = _lines_of(node)
    old_lines = lines[span[0] - 1 : span[-1]]
    left = _up_to(old_lines[0], node.col_offset)
    right = old_lines[-1].removeprefix(_up_to(old_lines[-1], node.end_col_offset))
    statements = [held for held in (*around.ancestors, node) if isinstance(held, ast.stmt)]
    return Mutant(
        Change(path, span[0], span[-1], left + code + right, around.inside),
        before=textwrap.dedent("\n".join(old_lines)),
        function=around.function,
        statement=_lines_of(statements[-1]),
        top_statement=_lines_of(statements[0]),
    )


def _needs_brackets(
    lines: list[str], node: ast.expr, replacement: ast.AST, around: Surroundings
) -> bool:
    if isinstance(replacement, ast.IfExp | ast.Lambda):
        return True
    parent = around.ancestors[-1]
    if not isinstance(parent, Operation):
        return False
    left = _text_between(lines, parent.lineno, parent.col_offset, node.lineno, node.col_offset)
    right = _text_between(
        lines,
        _lines_of(node)[-1],
        node.end_col_offset,
        _lines_of(parent)[-1],
        parent.end_col_offset,
    )
    code = ast.unparse(replacement)
    return _syntax_tree(f"({left}{code}{right})") != _syntax_tree(f"({left}({code}){right})")


def _text_between(
    lines: list[str], first_line: int, start: int | None, last_line: int, end: int | None
) -> str:
    *whole_lines, last = lines[first_line - 1 : last_line]
    text = "\n".join([*whole_lines, _up_to(last, end)])
    return text.removeprefix(_up_to(text, start))


def _up_to(line: str, column: int | None) -> str:
    """Columns count UTF-8 bytes."""
    return line.encode()[:column].decode()


def _lines_of(node: Node) -> range:
    return range(node.lineno, (node.end_lineno or node.lineno) + 1)


def _syntax_tree(code: str) -> str | None:
    try:
        return ast.dump(ast.parse(code))
    except SyntaxError:
        return None
