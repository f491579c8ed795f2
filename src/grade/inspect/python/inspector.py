"""Runs a copy of a Python program again and again, as the grader asks. See `session.rs`."""

from __future__ import annotations

import ast
import builtins
import contextlib
import enum
import importlib.machinery
import io
import json
import os
import sys
import time
import types
from typing import Any, BinaryIO, Dict, Tuple

from small_edits import Edit, Edits, Kinds, SourceFile, is_future, last_name

WATCHED = (ast.Name, ast.Attribute, ast.Subscript, ast.Call, ast.Compare)
MAX_TABLES = 8
MAX_LENGTH = 1 << 22
# The number of each site, by its file, line, role, text and column.
Sites = Dict[Tuple[int, int, str, str, int], int]


class Stop(BaseException):
    """Ends a run. Every later probe raises it again, in case the program catches it."""


class Probes:
    """What the rewritten program calls during one run."""

    def __init__(self, is_watched: bool, limit: int, side: int, kinds: Kinds) -> None:
        self.is_watched = is_watched
        # How many statements may run without a change in any table.
        self.limit = self.statements_left = limit
        self.side = side
        self.kinds = kinds
        self.events: list[tuple[int, str]] = []
        self.changes: list[tuple[int, int, int, int, str, int]] = []
        # For each list of rows: the site that first named it, itself, and its rows as last seen.
        self.tables: list[tuple[int, list[Any], dict[int, list[Any]]]] = []

    def at(self, site: int) -> bool:
        """Comes before each statement."""
        self.statements_left -= 1
        if self.statements_left < 0:
            raise Stop
        if self.is_watched:
            self.events.append((site, ""))
        return True

    def see(self, site: int, name: str, value: object) -> object:
        """Stands round an expression, in a watched run with no edits."""
        self.kinds.setdefault(name, set()).add(type(value))
        self.events.append((site, show(value)))
        return value

    def stored(self, site: int, value: object) -> None:
        """Comes after each statement that changes a variable, or something inside it."""
        is_too_long = isinstance(value, (str, list)) and len(value) > MAX_LENGTH
        if is_too_long or isinstance(value, int) and abs(value) > 1 << 999:
            self.statements_left = -1
        if not isinstance(value, list) or self.statements_left < 0:
            return
        is_table = value and isinstance(value[-1], list) and len(value[-1]) > 2
        is_new = is_table and all(rows is not value for _, rows, _ in self.tables)
        if is_new and len(self.tables) < MAX_TABLES:
            self.tables.append((site, value, {}))
        for index, (_, rows, last) in enumerate(self.tables):
            for r, row in enumerate(rows[: self.side]):
                old = last.get(r, [])
                if row != old and isinstance(row, list):
                    last[r] = row[:]
                    self.record_changes(index, r, old, row)

    def record_changes(self, table: int, r: int, old: list[Any], row: list[Any]) -> None:
        for c, cell in enumerate(row[: self.side]):
            if c >= len(old) or cell != old[c]:
                site = self.tables[table][0]
                self.changes.append((table, site, r, c, show(cell), len(self.events)))
                has_room = len(self.changes) < MAX_TABLES * self.side**2
                self.statements_left = self.limit if has_room else 0


def show(value: object) -> str:
    """As it is written in Python, or empty for an object, whose methods may be the student's."""
    if isinstance(value, enum.Enum):
        return value.name
    if type(value) is tuple:
        is_position = len(value) < 4 and all(type(part) in (int, str) for part in value)
        return repr(value) if is_position else ""
    is_short_text = type(value) is str and len(value) <= 80
    return repr(value) if is_short_text or type(value) in (type(None), bool, int, float) else ""


class Rewriter(ast.NodeTransformer):
    """Puts each statement inside `if _probes.at(site):`, and maybe each value in `_probes.see`."""

    def __init__(self, file: SourceFile, sites: Sites, sees_values: bool) -> None:
        self.file = file
        self.sites = sites
        self.sees_values = sees_values
        self.outer: list[ast.AST] = []

    def site(self, node: ast.stmt | ast.expr, role: str, text: str = "") -> int:
        key = (self.file.number, node.lineno, role, text, node.col_offset)
        return self.sites.setdefault(key, len(self.sites))

    def visit(self, node: ast.AST) -> Any:
        # A pattern of `match`, and an annotation, may hold only what the student wrote.
        is_pattern = type(node).__name__.startswith("Match") and not isinstance(node, ast.stmt)
        if is_pattern or isinstance(node, ast.arg):
            return node
        self.outer.append(node)
        self.generic_visit(node)
        self.outer.pop()
        if isinstance(node, ast.stmt) and not is_future(node):
            return self.statement(node)
        return self.value(node) if isinstance(node, ast.expr) and self.sees_values else node

    def statement(self, node: ast.stmt) -> ast.If:
        site = self.site(node, "loop" if isinstance(node, (ast.While, ast.For)) else "statement")
        self.file.statement_sites[node] = site
        if isinstance(node, (ast.While, ast.For)) and self.sees_values:
            counter = [self.seeing(node.target, "operand")] if isinstance(node, ast.For) else []
            node.body[:0] = ast.parse("\n".join([f"_probes.at({site})", *counter])).body
        targets = node.targets if isinstance(node, ast.Assign) else []
        if isinstance(node, (ast.AugAssign, ast.AnnAssign)) and node.value:
            targets = [node.target]
        after = [self.seeing(target, "set") for target in targets if self.sees_values]
        called = getattr(node.value, "func", None) if isinstance(node, ast.Expr) else None
        if isinstance(called, ast.Attribute):
            targets = [called.value]
        for target in targets:
            variable = self.file.text(target).split("[")[0]
            variable = variable if variable.replace(".", "").isidentifier() else "[]"
            after.append(f"_probes.stored({self.site(target, 'value', variable)}, {variable})")
        wrapper = ast.parse(f"if _probes.at({site}): pass;{';'.join(after)}").body[0]
        assert isinstance(wrapper, ast.If)
        wrapper.body[0] = node
        return wrapper

    def seeing(self, target: ast.expr, role: str) -> str:
        """Code that shows what was just assigned."""
        if isinstance(target, ast.Tuple):
            return ";".join(self.seeing(part, role) for part in target.elts)
        text = self.file.text(target)
        if not text.replace(".", "").isidentifier():
            return f"_probes.see({self.site(target, role)}, '', [])"
        return f"_probes.see({self.site(target, role, text)}, {last_name(text)!r}, {text})"

    def value(self, node: ast.expr) -> ast.expr:
        user = self.outer[-1]
        is_test = getattr(user, "test", None) is node
        is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        is_called = getattr(user, "func", None) is node
        is_used = is_read and not is_called and not isinstance(user, (ast.Expr, ast.AnnAssign))
        is_wanted = isinstance(node, WATCHED) or is_test and not isinstance(node, ast.Constant)
        if not is_used or not is_wanted or any(isinstance(it, ast.JoinedStr) for it in self.outer):
            return node
        is_operand = isinstance(node, ast.Compare) or isinstance(user, (ast.Compare, ast.BoolOp))
        text = self.file.text(node)
        site = self.site(node, "test" if is_test else "operand" if is_operand else "value", text)
        call = ast.parse(f"_probes.see({site}, {last_name(text)!r})", mode="eval").body
        assert isinstance(call, ast.Call)
        call.args.append(node)
        return ast.copy_location(call, node)


class Program:
    def __init__(self, arguments: list[str], sources: list[str]) -> None:
        """`arguments` are a script, or `-m` and a module. `sources` has each path and its text."""
        self.package = arguments[1].rpartition(".")[0] if arguments[0] == "-m" else None
        self.sites: Sites = {}
        self.kinds: Kinds = {}
        pairs = enumerate(zip(sources[::2], sources[1::2]))
        self.files = [SourceFile(number, path, text) for number, (path, text) in pairs]
        self.watched = [
            Rewriter(file, self.sites, True).visit(ast.parse(file.source)) for file in self.files
        ]
        for file in self.files:
            Rewriter(file, self.sites, False).visit(file.tree)
        # Each statement at the left edge is compiled alone, so that an edit costs only its own.
        self.compiled: dict[ast.AST, types.CodeType] = {}
        self.modules: set[str] = set()

    def run(self, edits: list[Edit], probes: Probes, typed: str, arguments: list[str]) -> object:
        loaders: Any = importlib.machinery.SourceFileLoader
        load = loaders.exec_module

        def load_copy(loader: Any, module: types.ModuleType) -> Any:
            file = next((it for it in self.files if os.path.samefile(it.path, loader.path)), None)
            if file is None:
                return load(loader, module)
            self.modules.add(module.__name__)
            self.execute(file, module, edits, probes.is_watched)

        for name in self.modules:
            sys.modules.pop(name, None)
        main = sys.modules["__main__"] = types.ModuleType("__main__")
        main.__file__, main.__package__ = self.files[0].path, self.package
        sys.argv = [self.files[0].path, *arguments]
        sys.stdin = io.TextIOWrapper(io.BytesIO(typed.encode()), "utf-8")
        screens = [Screen(), Screen()]
        streams = [io.TextIOWrapper(screen, "utf-8", write_through=True) for screen in screens]
        sys.stdout, sys.stderr = streams
        vars(builtins)["_probes"] = probes
        error, folder = "", os.getcwd()
        with contextlib.ExitStack() as undo:
            undo.callback(os.chdir, folder)
            undo.callback(setattr, loaders, "exec_module", load)
            loaders.exec_module = load_copy
            for edit in edits:
                edit.apply(undo)
            try:
                self.execute(self.files[0], main, edits, probes.is_watched)
            except SystemExit as ending:
                screens[1].write(str(ending.code).encode() if isinstance(ending.code, str) else b"")
            except BaseException as thrown:  # noqa: BLE001
                error = type(thrown).__name__
        # As at the end of a process, this closes the files that the program left open.
        vars(main).clear()
        was_stopped, probes.statements_left = probes.statements_left < 0, 0
        probes.stored(0, [])
        if was_stopped:
            return ["stopped", "", "", "", probes.changes, probes.events]
        output, errors = (screen.getvalue().decode(errors="replace") for screen in screens)
        result = "crashed" if error else "finished"
        return [result, error, output, errors, probes.changes, probes.events]

    def execute(self, file: SourceFile, module: Any, edits: list[Edit], is_watched: bool) -> None:
        tree = self.watched[file.number] if is_watched and not edits else file.tree
        for statement in tree.body:
            is_edited = any(statement in edit.statements for edit in edits)
            code = None if is_edited else self.compiled.get(statement)
            if code is None:
                alone = ast.Module([*file.futures, statement], [])
                code = compile(alone, file.path, "exec", dont_inherit=True)
                if not is_edited:
                    self.compiled[statement] = code
            exec(code, vars(module))  # noqa: S102


class Screen(io.BytesIO):
    def close(self) -> None:
        """We read it after the program is done with it."""


def request(requests: BinaryIO) -> list[str]:
    data = bytearray()
    while not data.endswith(b"\0"):
        data += requests.read(1) or sys.exit()
    return data[:-1].decode().split("\x1f")


def serve(requests: BinaryIO, replies: BinaryIO) -> None:
    def reply(value: object) -> None:
        replies.write(json.dumps(value, ensure_ascii=False).encode(errors="replace") + b"\n")
        replies.flush()

    arguments, sources, words, marks = (request(requests) for _ in range(4))
    program = Program(arguments, sources)
    sys.path[0] = os.getcwd() if program.package else os.path.dirname(program.files[0].path)
    vars(os)["system"] = vars(time)["sleep"] = lambda _: 0
    reply([[(file, line), role, text] for file, line, role, text, _ in program.sites])
    edits: list[Edit] = []
    while True:
        name, *rest = request(requests)
        if name == "edits":
            edits = Edits(program.files, program.kinds, words, marks).all()
            reply([edit.describe() for edit in edits])
        else:
            probes = Probes(name == "watch", int(rest[1]), int(rest[2]), program.kinds)
            chosen = [edits[int(number)] for number in rest[0].split()]
            reply(program.run(chosen, probes, rest[3], rest[4:]))


if __name__ == "__main__":
    with open(os.dup(0), "rb") as own_input, open(os.dup(1), "wb") as own_output:
        nothing = os.open(os.devnull, os.O_RDWR)
        os.dup2(nothing, 0)
        os.dup2(nothing, 1)
        serve(own_input, own_output)
