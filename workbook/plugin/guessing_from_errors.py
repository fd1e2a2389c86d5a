"""Guesses at the slip behind one of Python's own errors."""

import ast
import difflib
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from workbook.plugin.clues import Clues, Rule, every, name_of, parsed
from workbook.run.results import Guess
from workbook.text import guesses

MEMBERS = {
    "game": ("running", "update", "draw"),
    "inputs": ("current_state", "poll", "acknowledge"),
    "timer": ("now_ms", "sleep_ms"),
}
OWNERS = {member: owner for owner, members in MEMBERS.items() for member in members}
VALUES = r"running|current_state|step_ms|updates|draws|calls|states|alphas|\w+_per_frame"
FOREIGN = {"=>": ">=", "=<": "<=", "&&": "and", "||": "or", "++": "+= 1", "--": "-= 1"}
CONSTANTS = {"true": "True", "false": "False", "null": "None", "none": "None"}
IMPORTS = {"pytest": "import pytest", "Fraction": "from fractions import Fraction"}
IMPORTS |= {"Mock": "from unittest.mock import Mock"}


def bad_syntax(clues: Clues) -> Guess | None:
    error = clues.error
    if not isinstance(error, SyntaxError) or isinstance(error, TabError):
        return None
    if isinstance(error, IndentationError):
        above = re.match(r"expected an indented block.* line (\d+)", error.msg)
        return clues.here(guesses.NO_BODY.format(above[1]) if above else guesses.INDENTATION)
    if foreign := next((it for it in FOREIGN if it in clues.code.partition("#")[0]), None):
        return clues.here(guesses.MEANT.format(f"`{FOREIGN[foreign]}` in place of `{foreign}`"))
    if re.match(r"\s*assert [^=(]*[^=!<>]=[^=]", clues.code):
        return clues.here(guesses.MEANT.format("`==`, which compares, in place of `=`"))
    if error.msg.startswith(("invalid character", "invalid non-printable")):
        return clues.here(guesses.PASTED)
    return clues.here(guesses.COLON) if error.msg == "expected ':'" else None


def broken_method(clues: Clues) -> Guess | None:
    """A method that Python cannot call as the test does."""
    said = str(clues.error) if isinstance(clues.error, TypeError | NameError) else ""
    for method in every(ast.FunctionDef, clues.loop):
        if "takes no arguments" in said and re.fullmatch(r"_+i\w{1,3}t_*|init", method.name):
            return Guess(guesses.INIT.format(method.name))
        parameters = [argument.arg for argument in method.args.args]
        if f"GameLoop.{method.name}()" in said and parameters[:1] != ["self"]:
            return Guess(guesses.NO_SELF.format(method.name, method.lineno))
    return None


def unknown_name(clues: Clues) -> Guess | None:
    found = isinstance(clues.error, NameError) and re.search(r"'(\w+)'", str(clues.error))
    if not found:
        return None
    name, code = found[1], parsed(clues.file)
    known = [it.id for it in every(ast.Name, code) if isinstance(it.ctx, ast.Store)]
    if name in CONSTANTS:
        return clues.here(guesses.MEANT.format(CONSTANTS[name]))
    if re.search(rf"\w: {name}\b", clues.code) and name[0].isupper():
        return clues.here(guesses.ANNOTATION.format(name))
    if clues.in_the_loop and name in (*_parameters(clues), *_stored(clues)):
        return Guess(guesses.MEANT.format(f"self.{name}"))
    if isinstance(clues.error, UnboundLocalError):
        renamed = [it for it in known if it.startswith(name) or name.startswith(f"{it}_")]
        return _nearest(clues, name, renamed) or clues.here(guesses.FIRST_VALUE.format(name))
    member = "current_state" if name == "input_state" else name  # as brief 3 calls it
    if clues.in_the_loop and member in OWNERS:
        return Guess(guesses.MEANT.format(f"self.{OWNERS[member]}.{member}"))
    if statement := _import_of(name):
        return clues.here(guesses.NEEDS_IMPORT.format(statement))
    return _nearest(clues, name, [*known, *(alias.name for alias in every(ast.alias, code))])


def unknown_on_the_loop(clues: Clues) -> Guess | None:
    error = clues.error
    if not (isinstance(error, AttributeError) and type(error.obj).__name__ == "GameLoop"):
        return None
    name = error.name or ""
    stray = next((it for it in every(ast.FunctionDef, clues.loop) if it.name == name), None)
    if stray and name not in OWNERS:  # that `def` would be a protocol's
        return Guess(guesses.STRAY_METHOD.format(name, stray.lineno))
    if not clues.in_the_loop:
        return None if clues.scene.supplied else _nearest(clues, name, dir(error.obj), 0.8)
    if name in _parameters(clues):
        return Guess(guesses.NEVER_STORED.format(name))
    if name in (it.id for it in every(ast.Name, clues.loop) if isinstance(it.ctx, ast.Store)):
        return Guess(guesses.TWO_NAMES.format(name))
    if name in OWNERS:
        return Guess(guesses.MEANT.format(f"self.{OWNERS[name]}.{name}"))
    nearest = _nearest(clues, name, dir(error.obj))
    return nearest or Guess(guesses.FIRST_VALUE.format(f"self.{name}"))


def unknown_on_a_double(clues: Clues) -> Guess | None:
    error = clues.error
    if not (isinstance(error, AttributeError) and (name := error.name)):
        return None
    if type(error.obj).__name__ == "GameLoop":
        return None
    if not clues.in_the_loop:
        return _nearest(clues, name, dir(error.obj)) if clues.in_own_test else None
    if isinstance(error.obj, tuple) and len(error.obj) == 1:
        return Guess(guesses.COMMA)
    offered = [member for member in OWNERS if member in dir(error.obj)]
    if name not in OWNERS:
        return _nearest(clues, name, offered, 0.5) or _any_of(offered)
    if _is_own_double(clues, type(error.obj).__name__):
        return Guess(guesses.OLD_DOUBLE.format(name), in_the_test=True)
    if f"{OWNERS[name]}.{name}" not in clues.code:
        return Guess(guesses.MEANT.format(f"self.{OWNERS[name]}.{name}"))
    parts, owner = _parts(clues), OWNERS[name]
    stored = f"self.{owner} = {owner}" in map(ast.unparse, every(ast.Assign, clues.loop))
    theirs = stored and _parameters(clues)[: len(parts)] == parts and not clues.scene.supplied
    if offered:
        return Guess(guesses.ORDER.format(", ".join(parts)), in_the_test=theirs)
    return Guess(guesses.NO_DOUBLE, in_the_test=True) if theirs and owner == "inputs" else None


def wrong_arguments(clues: Clues) -> Guess | None:
    said = str(clues.error) if isinstance(clues.error, TypeError) else ""
    if found := re.match(r"(\w+)\.\w+\(\) missing \d+ required.* 'self'", said):
        if _is_in(clues.loop, found[1]):
            return Guess(guesses.A_CLASS.format(found[1], found[1].lower()))
        return Guess(guesses.A_CLASS.format(found[1], f"{found[1]}()"), in_the_test=True)
    if (found := re.search(r"(\w+)\.(\w+)\(\) takes", said)) and _is_own_double(clues, found[1]):
        what = f"argument of {found[2]}()"
        return (
            Guess(guesses.OLD_DOUBLE.format(what), in_the_test=True) if clues.in_the_loop else None
        )
    if not (said.startswith("GameLoop.__init__") and (found := re.search(r"'(\w+)'", said))):
        return None
    if "multiple values" in said:
        return clues.here(guesses.ORDER.format(", ".join([*_parts(clues), "step_ms"])))
    if "missing" in said and found[1] in MEMBERS and not clues.scene.supplied:
        return clues.here(guesses.LEFT_OUT.format(", ".join(_parts(clues))))
    if "missing 1" in said and found[1] not in MEMBERS:
        return Guess(guesses.DEFAULT.format(found[1]))
    alike = difflib.get_close_matches(found[1], _parameters(clues), 1, 0.7)
    if "unexpected" in said and alike and clues.scene.supplied:
        return Guess(guesses.KEYWORD.format(alike[0], found[1]))
    return _nearest(clues, found[1], _parameters(clues), 0.7) if "unexpected" in said else None


def wrong_type(clues: Clues) -> Guess | None:
    said = str(clues.error) if isinstance(clues.error, TypeError) else ""
    if "is not callable" in said and (found := re.search(rf"\.({VALUES})\(", clues.code)):
        return clues.here(guesses.A_VALUE.format(found[1]))
    if "'method'" in said and clues.in_the_loop:
        called = [call.func for call in every(ast.Call, clues.loop)]
        for it in every(ast.Attribute, clues.loop):
            if it.attr == "now_ms" and it not in called and name_of(it.value) != "self":
                return Guess(guesses.NO_BRACKETS.format(it.attr, it.lineno), it.lineno)
    if "cannot be interpreted as an integer" in said and re.search(r"[^/]/[^/]", clues.code):
        return clues.here(guesses.WHOLE_NUMBER)
    if "has no len()" in said and "SpyGame(" in clues.code:
        return clues.here(guesses.A_LIST)
    return None


def queue_of_answers(clues: Clues) -> Guess | None:
    """The article's doubles, or a mock's side_effect list, asked once more than they expect."""
    if not isinstance(clues.error, IndexError | StopIteration) or clues.scene.supplied:
        return None
    source = clues.scene.source
    in_loop = [place.line for place in clues.stack if place.filename == str(source.path)]
    asking = in_loop and re.search(r"\.(running|now_ms)\b", source.lines[in_loop[-1] - 1])
    by_a_double = not clues.in_the_loop or isinstance(clues.error, StopIteration)
    return Guess(guesses.QUEUE, in_the_test=True, brittle=True) if asking and by_a_double else None


RULES: tuple[Rule, ...] = (
    bad_syntax,
    broken_method,
    unknown_name,
    unknown_on_the_loop,
    unknown_on_a_double,
    wrong_arguments,
    wrong_type,
    queue_of_answers,
)


def _parameters(clues: Clues) -> list[str]:
    loops = (it for it in every(ast.ClassDef, clues.loop) if it.name == "GameLoop")
    inits = (f for it in loops for f in every(ast.FunctionDef, it) if f.name == "__init__")
    return [argument.arg for init in inits for argument in every(ast.arg, init.args)[1:]]


def _parts(clues: Clues) -> list[str]:
    """Those that the loop takes so far, in the order that the briefs give."""
    return [part for part in MEMBERS if part in _parameters(clues)]


def _stored(clues: Clues) -> list[str]:
    return [it.attr for it in every(ast.Attribute, clues.loop) if isinstance(it.ctx, ast.Store)]


def _is_in(code: ast.AST, class_name: str) -> bool:
    return any(it.name == class_name for it in every(ast.ClassDef, code))


def _is_own_double(clues: Clues, class_name: str) -> bool:
    return not clues.scene.supplied and _is_in(parsed(clues.scene.test), class_name)


def _import_of(name: str) -> str | None:
    from katas import doubles  # not before pytest has set up sys.path

    if getattr(getattr(doubles, name, None), "__module__", "") == doubles.__name__:
        return f"from katas.doubles import {name}"
    return f"import {name}" if name in sys.stdlib_module_names else IMPORTS.get(name)


def _nearest(clues: Clues, name: str, known: Iterable[str], cutoff: float = 0.6) -> Guess | None:
    others = [it for it in known if it != name and not it.startswith("__")]
    nearest = difflib.get_close_matches(name, others, 1, cutoff)
    return clues.here(guesses.MEANT.format(nearest[0])) if nearest else None


def _any_of(members: list[str]) -> Guess | None:
    return Guess(guesses.MEANT.format(" or ".join(members))) if members else None


def import_without_a_dot(clues: Clues) -> Guess | None:
    """In any kata, and not only for a loop."""
    name = clues.error.name if isinstance(clues.error, ModuleNotFoundError) else None
    if not (name and clues.stack and Path(clues.stack[-1].filename).with_stem(name).is_file()):
        return None
    return clues.here(guesses.NEEDS_A_DOT.format(name))
