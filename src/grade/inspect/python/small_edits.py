"""Lists the small edits that can be made to a program. They know Python, and nothing of mazes."""

from __future__ import annotations

import ast
import builtins
import contextlib
import difflib
import itertools
from typing import Any, Callable, Dict, NamedTuple, Set

OPERATORS = [["<", "<=", ">", ">=", "==", "!="], ["is", "==", "in"], ["is not", "!=", "not in"]]
OPERATORS += [["in", "not in"], ["+", "-"], ["*", "//", "%"], ["/", "//"], ["and", "or"]]
# Names of the library that are taken for each other. None changes a file.
ALIKE = ["append extend appendleft add", "pop popleft", "read readline readlines"]
ALIKE += ["strip rstrip lstrip split splitlines", "index find rfind count", "lower upper"]
ALIKE += ["min max", "any all", "int str len list"]
CONVERSIONS = ["int({})", "str({})", "list({})", "tuple({})", "{}.strip()", "{}.rstrip('\\n')"]
CONVERSIONS += ["{}.split()", "{}()", "{}[0]", "{}[1:]"]
SPECIAL_METHODS = ["__init__", "__str__", "__eq__", "__lt__"]
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
# How many lines away a statement may be moved or repeated.
NEAR = 24
# The types that each name was seen to hold.
Kinds = Dict[str, Set[type]]


class SourceFile:
    """Its tree is read as the student wrote it. Each statement is later put in a probe's `if`."""

    def __init__(self, number: int, path: str, source: str) -> None:
        self.number = number
        self.path = path
        self.source = source
        self.lines = source.encode().splitlines(keepends=True)
        self.tree = ast.parse(source)
        self.futures = [node for node in self.tree.body if is_future(node)]
        self.parents = parents_in(self.tree)
        self.statement_sites: dict[ast.AST, int] = {}

    def text(self, node: Any, part: Any = None, instead: str = "") -> str:
        """The node's source, perhaps with other text in place of a part of it."""
        if part is None:
            return self.between(start_of(node), end_of(node))
        before = self.between(start_of(node), start_of(part))
        return before + instead + self.between(end_of(part), end_of(node))

    def between(self, start: tuple[int, int], end: tuple[int, int]) -> str:
        (line, column), (last_line, last_column) = start, end
        lines = [*self.lines[line - 1 : last_line - 1], self.lines[last_line - 1][:last_column]]
        return b"".join(lines)[column:].decode(errors="replace")

    def index(self, node: ast.Subscript) -> str:
        """Such as `[column]`, for `maze[row][column]`."""
        return self.text(node)[len(self.text(node.value)) :]

    def outward(self, node: ast.AST) -> list[ast.AST]:
        return [node, *self.outward(self.parents[node])] if node in self.parents else [node]


class Change(NamedTuple):
    node: ast.AST
    field: str
    # From the field's present value to its new one, so that two edits can change one list.
    change: Callable[[Any], Any]


class Edit(NamedTuple):
    # 0 for the likeliest.
    rank: int
    # The edit can matter only to a run that gets to this statement.
    site: int | None
    file: int
    lines: list[int]
    changes: list[Change]
    # The statements at the left edge that hold the changes.
    statements: list[ast.AST]
    # It adds a statement beside its lines.
    is_beside: bool = False

    def describe(self) -> object:
        return [self.rank, self.site, [(self.file, line) for line in self.lines], self.is_beside]

    def apply(self, undo: contextlib.ExitStack) -> None:
        for node, field, change in self.changes:
            undo.callback(setattr, node, field, getattr(node, field))
            with contextlib.suppress(SyntaxError):
                setattr(node, field, change(getattr(node, field)))


class Edits:
    def __init__(self, files: list[SourceFile], kinds: Kinds, words: list[str], marks: list[str]):
        """`words` are the lab's texts, and `marks` those that a program puts in a maze."""
        self.files, self.kinds, self.marks = files, kinds, marks
        self.file = files[0]
        self.edits: list[Edit] = []
        nodes = [node for file in files for node in file.parents]
        values = [node.value for node in nodes if isinstance(node, ast.Constant)]
        self.words = unique(words + [it for it in values if isinstance(it, str) and len(it) <= 5])
        self.functions = [node for node in nodes if isinstance(node, ast.FunctionDef)]
        attributes = [node.attr for node in nodes if isinstance(node, ast.Attribute)]
        self.attributes = unique([name for name in attributes if name in kinds])
        # The node that now holds each node: for a statement, its probe's `if`.
        self.holders: dict[ast.AST, Any] = {}
        self.scopes: dict[ast.AST, list[Any]] = {}
        for file in files:
            self.file = file
            self.holders.update(parents_in(file.tree))
            for node in file.parents:
                self.scopes.setdefault(self.scope(node), []).append(node)

    def all(self) -> list[Edit]:
        for file in self.files:
            self.file = file
            for node in file.parents:
                outer = file.outward(node)
                is_fixed = any(isinstance(it, (ast.JoinedStr, ast.arg)) for it in outer)
                if isinstance(node, ast.expr) and not is_fixed:
                    self.edit_value(node)
                    self.edit_parts(node)
                elif isinstance(node, ast.FunctionDef):
                    self.edit_function(node)
                elif isinstance(node, ast.stmt) and not isinstance(node, DEFINITIONS):
                    self.edit_statement(node)
        return self.edits

    def edit_value(self, node: ast.expr) -> None:
        text, user = self.file.text(node), self.file.parents[node]
        is_called = getattr(user, "func", None) is node
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        kinds = self.kinds.get(last_name(text), set())
        if isinstance(node, ast.Constant) and not isinstance(user, ast.Expr):
            self.edit_constant(node)
        elif isinstance(node, (ast.Name, ast.Attribute)):
            name = last_name(text)
            others = [other for group in ALIKE if name in group.split() for other in group.split()]
            if is_called:
                # The student's functions of the same size, or any of them for an unknown name.
                sizes = {len(it.args.args) for it in self.functions if it.name == name}
                is_unknown = not sizes and not others and name not in dir(builtins)
                own = [it for it in self.functions if is_unknown or len(it.args.args) in sizes]
                others += [function.name for function in own]
            else:
                is_field = isinstance(node, ast.Attribute)
                others = self.fitting(self.attributes, kinds) if is_field else []
                self.replace(0, node, *self.fitting(self.variables(node), kinds))
            self.replace(0, node, *(text[: -len(name)] + other for other in others))
        is_thrown_away = isinstance(user, ast.Expr) and isinstance(node, ast.Call)
        if not is_read or is_called or is_thrown_away or isinstance(node, ast.Constant):
            return
        if getattr(user, "test", None) is node or kinds == {bool}:
            self.replace(1, node, f"not ({text})")
        elif isinstance(node, ast.BinOp):
            self.replace(1, node, f"({text}) + 1", f"({text}) - 1", f"({text}) % 4")
        elif kinds == {int}:
            self.replace(1, node, f"({text}) + 1", f"({text}) - 1")
        if kinds - {bool, int} or not kinds or isinstance(node, ast.Call):
            rank = 2 if isinstance(node, ast.Name) else 1
            self.replace(rank, node, *(form.format(f"({text})") for form in CONVERSIONS))

    def edit_constant(self, node: ast.Constant) -> None:
        old = node.value
        if isinstance(old, bool):
            self.replace(0, node, repr(not old))
        elif isinstance(old, int):
            self.replace(0, node, *map(repr, [old - 1, old + 1, -old]))
            self.replace(1, node, *(repr(new) for new in range(-1, 5) if abs(new - old) > 1))
            self.replace(2, node, *self.fitting(self.variables(node), {int}))
        elif isinstance(old, str):
            # A message in place of a greeting would pass, and be no clue.
            start = old.strip()[:2].lower()
            words = [word for word in self.words if len(word) <= 5 or word[:2].lower() == start]
            self.replace(0, node, *map(repr, [*words, old.lower(), old.upper()]))
            self.replace(1, node, *(repr(old + word) for word in self.words if len(word) == 1))
            self.replace(2, node, *self.fitting(self.variables(node), {str}))

    def edit_parts(self, node: ast.expr) -> None:
        """Another operator; one part alone; two parts the other way round."""
        text = self.file.text
        parts = [part for part, user in self.file.parents.items() if user is node]
        parts = sorted((part for part in parts if isinstance(part, ast.expr)), key=start_of)
        if isinstance(node, (ast.BinOp, ast.BoolOp, ast.Compare)):
            for left, right in zip(parts, parts[1:]):
                self.edit_operator(node, left, right)
        if isinstance(node, ast.Compare):
            self.edit_comparison(node)
        if isinstance(node, (ast.BinOp, ast.BoolOp, ast.UnaryOp, ast.Subscript)):
            self.replace(1, node, *map(text, parts))
        if isinstance(node, ast.BinOp) and isinstance(node.left, ast.List):
            self.replace(0, node, f"[{text(node.left)[1:-1]} for _ in range({text(node.right)})]")
        if isinstance(node, ast.BinOp) and isinstance(node.right, ast.BinOp):
            self.replace(1, node, "(" + text(node, node.right.left, text(node.right.left) + ")"))
        if isinstance(node, ast.Call):
            called = text(node.func)
            receiver = called.rpartition(".")[0]
            self.replace(1, node, *map(text, node.args[:1]), receiver, called + "()")
            extras = [", end=''", ", end=' '"] if node.args else ["0"]
            self.replace(1, node, *(text(node)[:-1] + extra + ")" for extra in extras))
        if isinstance(node, ast.Subscript) and isinstance(node.value, ast.Subscript):
            row, column = self.file.index(node.value), self.file.index(node)
            self.replace(0, node, text(node.value.value) + column + row)
        if isinstance(node, (ast.Call, ast.Tuple)) and len(parts) > 1:
            for form in CONVERSIONS[:2]:
                changes = [self.instead(part, form.format(text(part))) for part in parts[-2:]]
                self.add(1, [node], *changes)
        if isinstance(node, (ast.Call, ast.Tuple, ast.List, ast.Dict, ast.BinOp, ast.BoolOp)):
            for first, second in itertools.combinations(parts[isinstance(node, ast.Call) :][:8], 2):
                changes = [self.instead(first, text(second)), self.instead(second, text(first))]
                self.add(1, [first, second], *changes)

    def edit_operator(self, node: ast.expr, left: ast.AST, right: ast.AST) -> None:
        operator = self.file.between(end_of(left), start_of(right)).strip("() \\\r\n\t")
        before = self.file.between(start_of(node), end_of(left))
        others = [other for group in OPERATORS if operator in group for other in group]
        for other in unique([other for other in others if other != operator]):
            text = before + self.file.text(node)[len(before) :].replace(operator, f" {other} ", 1)
            self.add(0, [left, right], self.instead(node, text))

    def edit_comparison(self, node: ast.Compare) -> None:
        """A test that lacks a case, or a check that an index is in range."""
        text, last, user = self.file.text, node.comparators[-1], self.file.parents[node]
        join = " and " if isinstance(node.ops[0], (ast.NotEq, ast.NotIn)) else " or "
        if isinstance(last, ast.Constant) and isinstance(last.value, str):
            tests = [text(node, last, repr(word)) for word in self.words if len(word) == 1]
            self.replace(1, node, *(text(node) + join + test for test in tests))
        for other in user.values if isinstance(user, ast.BoolOp) else []:
            if isinstance(other, (ast.Constant, ast.Name, ast.Attribute)):
                self.replace(0, other, text(node, last, text(other)))
        cell = node.left
        if isinstance(cell, ast.Subscript) and isinstance(cell.value, ast.Subscript):
            pairs = [(self.file.index(part)[1:-1], text(part.value)) for part in (cell.value, cell)]
            fits = " and ".join(f"0 <= {index} < len({items})" for index, items in pairs)
            self.replace(2, node, f"{fits} and {text(node)}", f"not ({fits}) or {text(node)}")

    def edit_function(self, node: ast.FunctionDef) -> None:
        """A special method's name that is misspelt, or a missing `global`."""
        for name in difflib.get_close_matches(node.name, SPECIAL_METHODS):
            self.add(1, [node], Change(node, "name", constant(name)))
        assigned = unique(assigned_names(self.scopes.get(node, [])))
        shared = [name for name in assigned if name in self.variables(node)]
        for names in unique([*shared, ", ".join(shared)]) if shared else []:
            first = unwrapped(node.body)[0]
            self.add(1, [node, first], self.beside(first, f"global {names}", False))

    def edit_statement(self, node: ast.stmt) -> None:
        text, wrapper = self.file.text(node), self.holders[node]
        block = getattr(self.holders[wrapper], self.field_of(wrapper))
        index = block.index(wrapper)
        previous = next(iter(unwrapped(block[:index][-1:])), None)
        self.add_statements(node, previous, False)
        if block[-1] is wrapper and not isinstance(node, (ast.Return, ast.Break, ast.Continue)):
            self.add_statements(node, None, True)
        self.replace(1, node, "pass")
        if isinstance(node, (ast.Assign, ast.AugAssign)):
            name = self.file.text(node.targets[0] if isinstance(node, ast.Assign) else node.target)
            value = self.file.text(node.value)
            others = [f"{name} {sign} {value}" for sign in ["=", "+=", "-="]]
            self.replace(0, node, *others, f"{value} = {name}", f"{name} += 1", f"{name} -= 1")
        elif isinstance(node, ast.Expr):
            others = [text.replace(*slip, 1) for slip in [("==", "="), ("+", "+="), ("-", "-=")]]
            self.replace(0, node, *others, f"return {text}")
            others = [f"{name} = {text}" for name in self.variables(node)]
            self.replace(1, node, f"if {text}: return True", *others)
            if not isinstance(node.value, ast.Call):
                self.replace(1, node, *(f"{text}({name})" for name in self.variables(node)))
        elif isinstance(node, (ast.Break, ast.Continue)):
            self.replace(1, node, "break", "continue", "return")
        elif isinstance(node, ast.While):
            self.replace(2, node, ast.If(node.test, node.body, node.orelse))
        elif isinstance(node, ast.If):
            self.replace(2, node, ast.While(node.test, node.body, node.orelse))
            self.edit_if(node, unwrapped(block[index + 1 :]))
        # It stands one level too far in, or too far out.
        outer, removal = self.file.parents[node], self.instead(node, "pass")
        is_nested = outer in self.file.statement_sites and not isinstance(outer, DEFINITIONS)
        if block[-1] is wrapper and is_nested:
            self.add(1, [node], removal, self.beside(outer, node, True))
        if isinstance(previous, (ast.If, ast.For, ast.While)):
            self.add(1, [node], removal, Change(previous, "body", lambda body: [*body, node]))

    def edit_if(self, node: ast.If, later: list[ast.stmt]) -> None:
        # Each `if` that follows becomes an `elif`.
        joined: list[ast.If] = []
        changes, last = [], node
        for other in later:
            while last.orelse and isinstance(inner := unwrapped(last.orelse)[0], ast.If):
                last = inner
            if last.orelse or not isinstance(other, ast.If):
                break
            changes += [Change(last, "orelse", constant([other])), self.instead(other, "pass")]
            joined.append(other)
            self.add(0, joined, *changes)
            last = other
        # Two branches change places.
        second = next(iter(unwrapped(node.orelse) or later), None)
        if isinstance(second, ast.If):
            swaps = [
                Change(one, field, constant(getattr(two, field)))
                for one, two in [(node, second), (second, node)]
                for field in ["test", "body"]
            ]
            self.add(1, [node, second], *swaps)

    def add_statements(self, node: ast.stmt, previous: ast.stmt | None, is_after: bool) -> None:
        """A statement that is missing at this point, or that stands somewhere else."""
        text = self.file.text
        added = ["break", "print()", *(["continue", "return", "return True"] if is_after else [])]
        for other in self.scopes[self.scope(node)]:
            is_far = abs(getattr(other, "lineno", -NEAR) - node.lineno) > NEAR
            if is_far or other in (node, previous):
                continue
            if isinstance(other, (ast.Assign, ast.AugAssign, ast.Expr)):
                added.append(text(other))
                move = [self.instead(other, "pass"), self.beside(node, other, is_after)]
                self.add(2, [other], *move, at=node)
            elif isinstance(other, ast.Subscript) and isinstance(other.value, ast.Subscript):
                if not {"+", "-"} & set(text(other)):
                    added += [f"{text(other)} = {it}" for it in [*map(repr, self.marks), "True"]]
            elif isinstance(other, ast.Compare) and isinstance(other.ops[0], (ast.In, ast.NotIn)):
                if isinstance(other.comparators[0], ast.Name):
                    added.append(f"{other.comparators[0].id}.add({text(other.left)})")
        lines = [end_of(previous)[0]] if previous else []
        lines.append(end_of(node)[0] if is_after else node.lineno)
        for statement in unique(added):
            self.add(2, [node], self.beside(node, statement, is_after))
            self.edits[-1] = self.edits[-1]._replace(lines=lines, is_beside=True)

    def scope(self, node: ast.AST) -> ast.AST:
        outer = self.file.parents[node]
        return outer if isinstance(outer, (ast.FunctionDef, ast.Module)) else self.scope(outer)

    def variables(self, node: ast.AST) -> list[str]:
        """Those of the node's function and of its file, and the fields of `self`."""
        nearby = self.scopes[self.scope(node)] + self.scopes[self.file.tree]
        names = assigned_names(nearby) + [it.arg for it in nearby if isinstance(it, ast.arg)]
        return unique(names + [f"self.{name}" for name in self.attributes if "self" in names])

    def fitting(self, names: list[str], kinds: set[type]) -> list[str]:
        """Without those that were seen to hold only other types."""
        seen = {name: self.kinds.get(last_name(name)) for name in names}
        return [name for name, own in seen.items() if not kinds or not own or own & kinds]

    def field_of(self, node: ast.AST) -> str:
        """Where the node stands in its holder."""
        fields = ast.iter_fields(self.holders[node])
        return next(name for name, it in fields if node in (it if isinstance(it, list) else [it]))

    def instead(self, node: ast.AST, new: str | ast.AST) -> Change:
        def change(old: Any) -> Any:
            made = parsed(new, node)
            return [made if it is node else it for it in old] if isinstance(old, list) else made

        return Change(self.holders[node], self.field_of(node), change)

    def beside(self, node: ast.AST, new: str | ast.AST, is_after: bool) -> Change:
        def change(old: list[ast.AST]) -> list[ast.AST]:
            return [*old, parsed(new, node)] if is_after else [parsed(new, node), *old]

        return Change(self.holders[node], "body", change)

    def replace(self, rank: int, node: ast.stmt | ast.expr, *others: str | ast.AST) -> None:
        for other in dict.fromkeys(others):
            if other not in ("", self.file.text(node)):
                self.add(rank, [node], self.instead(node, other))

    def add(self, rank: int, places: Any, *changes: Change, at: ast.AST | None = None) -> None:
        sites = self.file.statement_sites
        site = next((sites[it] for it in self.file.outward(at or places[0]) if it in sites), None)
        tops = [self.top(change.node) for change in changes]
        lines = sorted({place.lineno for place in places})
        self.edits.append(Edit(rank, site, self.file.number, lines, list(changes), tops))

    def top(self, node: ast.AST) -> ast.AST:
        return node if self.holders[node] is self.file.tree else self.top(self.holders[node])


def parsed(new: str | ast.AST, old: ast.AST) -> ast.AST:
    """A tree that can stand in the old one's place."""
    if isinstance(new, ast.AST):
        return new if hasattr(new, "lineno") else ast.copy_location(new, old)
    if isinstance(old, ast.stmt):
        return ast.parse(new).body[0]
    is_stored = isinstance(getattr(old, "ctx", None), ast.Store)
    statement: Any = ast.parse(f"({new}) = 0" if is_stored else f"({new})").body[0]
    made: ast.AST = statement.targets[0] if is_stored else statement.value
    return made


def parents_in(tree: ast.AST) -> dict[ast.AST, ast.AST]:
    return {child: node for node in ast.walk(tree) for child in ast.iter_child_nodes(node)}


def unwrapped(block: list[ast.stmt]) -> list[ast.stmt]:
    """The student's statements, each taken out of its probe's `if`."""
    return [wrapper.body[0] for wrapper in block if isinstance(wrapper, ast.If)]


def assigned_names(nodes: list[Any]) -> list[str]:
    return [it.id for it in nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store)]


def is_future(node: ast.AST) -> bool:
    return getattr(node, "module", "") == "__future__"


def start_of(node: Any) -> tuple[int, int]:
    return node.lineno, node.col_offset


def end_of(node: Any) -> tuple[int, int]:
    return node.end_lineno, node.end_col_offset


def last_name(text: str) -> str:
    return text.split(".")[-1]


def constant(value: Any) -> Callable[[Any], Any]:
    return lambda _: value


def unique(items: list[str]) -> list[str]:
    return list(dict.fromkeys(items))
