"""Whether a test checks anything, as far as its text tells. In doubt, it does."""

import ast
import re
from collections.abc import Iterator

from workbook.learner.findings import function_of
from workbook.run.source import Source

Definition = ast.FunctionDef | ast.ClassDef

# The names of what checks, in pytest, unittest and the libraries for approval tests.
CHECKS = re.compile(r"assert|raises|warns|fail|verify|check|expect", re.IGNORECASE)
FIXTURES_THAT_ONLY_HELP = {"self", "capsys", "mocker", "monkeypatch", "tmp_path"}


def checks_nothing(file: Source, test: str, module_under_test: str) -> bool:
    """Whether neither the test nor anything that it uses in its file can fail on purpose."""
    if not file.parses:
        return False
    module = ast.parse(file.text or "")
    function = _find(module, function_of(test).split("::"))
    if not isinstance(function, ast.FunctionDef):
        return False

    definitions = [node for node in ast.walk(module) if isinstance(node, Definition)]
    unseen = _own_imports(module, module_under_test)
    unseen |= _fixtures_of(function) - {definition.name for definition in definitions}
    used: list[Definition] = [function]
    for definition in used:  # the list grows as it is read
        for node in _nodes_that_run(definition):
            name = _name_of(node)
            if _is_a_check(node) or name in unseen:
                return False
            used += [other for other in definitions if other.name == name and other not in used]
    return True


def _find(scope: ast.Module | Definition, names: list[str]) -> Definition | None:
    """Of two definitions with one name, the later counts."""
    for node in reversed(scope.body):
        if isinstance(node, Definition) and node.name == names[0]:
            return _find(node, names[1:]) if names[1:] else node
    return None


def _own_imports(module: ast.Module, module_under_test: str) -> set[str]:
    """What it imports from the learner's other files."""
    names = set()
    for node in ast.walk(module):
        if isinstance(node, ast.ImportFrom) and node.level:
            for alias in node.names:
                if (node.module or alias.name) != module_under_test:
                    names.add(alias.asname or alias.name)
    return names


def _fixtures_of(test: ast.FunctionDef) -> set[str]:
    """Its arguments, but for those that a decorator fills, such as `parametrize`."""
    decorators = " ".join(ast.unparse(decorator) for decorator in test.decorator_list)
    filled = set(re.findall(r"\w+", decorators))
    return {argument.arg for argument in test.args.args} - filled - FIXTURES_THAT_ONLY_HELP


def _nodes_that_run(definition: Definition) -> Iterator[ast.AST]:
    if isinstance(definition, ast.FunctionDef):
        yield from definition.args.args
    for statement in definition.body:
        yield from ast.walk(statement)
        if isinstance(statement, ast.Return):
            return


def _name_of(node: ast.AST) -> str:
    match node:
        case ast.Name(id=name) | ast.Attribute(attr=name) | ast.arg(arg=name):
            return name
    return ""


def _is_a_check(node: ast.AST) -> bool:
    match node:
        case ast.Assert(test):
            return not _is_always_true(test)
        case ast.Raise() | ast.Name("AssertionError"):
            return True
        case ast.Call(function):
            return bool(CHECKS.search(_name_of(function)))
    return False


def _is_always_true(claim: ast.expr) -> bool:
    """For the assertion of a test that passes."""
    match claim:
        case ast.Constant(value):
            return bool(value)
        case ast.Tuple():
            return True
        case ast.BoolOp(ast.Or(), values):
            return any(_is_always_true(value) for value in values)
    return not any(isinstance(node, ast.Name) for node in ast.walk(claim))
