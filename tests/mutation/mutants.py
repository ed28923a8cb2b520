"""Finds the ways to weaken a condition in the checkers' source, each as a wrapper that `switch.rs` turns on."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import tree_sitter_rust
from tree_sitter import Language, Node, Parser

SWITCH = "crate::switch::"
REFUSES = re.compile(r"\brequire\(|Refusal::|\bwrong\(|Error::invalid")
CHECKS = re.compile(r"Checked|Result<\(\), Error>")
PREDICATES = re.compile(r"bool|\w+<bool(, \w+)?>")
# By operator and the value that accepts: the function of `switch.rs`, and the operators that it puts in its place.
COMPARISONS = {
    ("==", True): ("equal", ["<=", ">="]),
    ("!=", False): ("!equal", [">", "<"]),
    ("<", True): ("less", ["<="]),
    (">=", False): ("!less", [">"]),
    (">", True): ("greater", [">="]),
    ("<=", False): ("!greater", ["<"]),
}


@dataclass
class Site:
    """One wrapper, which holds a mutant for each of its changes. `{}` in an edit stands for the first one's number."""

    file: str
    function: str
    condition: str
    changes: list[str]
    node: Node
    edits: list[tuple[int, int, str]]
    number: int = field(default=0)


def text(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def part(node: Node, name: str) -> Node:
    child = node.child_by_field_name(name)
    assert child, f"{node.type} has no {name}"
    return child


def members(node: Node) -> list[Node]:
    return [child for child in node.named_children if not child.type.endswith("comment")]


def below(node: Node, kind: str) -> Iterator[Node]:
    for child in node.named_children:
        if child.type == "mod_item" and text(part(child, "name")) == "tests":
            continue
        if child.type == kind:
            yield child
        yield from below(child, kind)


def around(node: Node, *kinds: str) -> Node | None:
    parent = node.parent
    while parent and parent.type not in kinds:
        parent = parent.parent
    return parent


def callee(node: Node) -> str:
    """The last name in what a call calls."""
    return re.split(r"\W+", text(part(node, "function")))[-1] if node.type == "call_expression" else ""


def arguments(call: Node) -> list[Node]:
    return members(part(call, "arguments"))


def last(block: Node) -> Node | None:
    """What a block ends with, without any `return` and semicolon."""
    node: Node | None = block
    while node and node.type in ("block", "else_clause", "expression_statement", "return_expression"):
        node = next(reversed(members(node)), None)
    return node


def is_refusal(node: Node | None) -> bool:
    return node is not None and callee(node) == "Err" and not re.search(r"Stop::|^Err\([a-z_]+\)$", text(node))


def is_value(call: Node) -> bool:
    """Whether what follows a `?` is used, so that the call is no mere check."""
    tried = call.parent if call.parent and call.parent.type == "try_expression" else None
    return bool(tried and tried.parent and tried.parent.type not in ("expression_statement", "match_arm"))


def is_demanded(option: Node) -> bool:
    """Whether it is a refusal for the option to be empty."""
    statement = option.parent
    if not statement or statement.type != "let_declaration":
        return bool(statement and statement.type == "field_expression" and ".ok_or" in text(statement)[-12:])
    rest = text(statement.child_by_field_name("alternative")) + text(statement.next_named_sibling)
    return (
        "return" in text(statement)
        and bool(REFUSES.search(rest))
        or f"{text(part(statement, 'pattern'))}.ok_or" in rest
    )


class Finder:
    def __init__(self, sources: dict[str, bytes]) -> None:
        parser = Parser(Language(tree_sitter_rust.language()))
        self.roots = {file: parser.parse(source).root_node for file, source in sources.items()}
        self.files = {root.id: file for file, root in self.roots.items()}
        self.functions: dict[str, list[Node]] = {}
        for root in self.roots.values():
            for function in below(root, "function_item"):
                self.functions.setdefault(text(part(function, "name")), []).append(function)
        self.found: dict[tuple[int, str], Site] = {}
        self.followed: set[tuple[int, bool, bool]] = set()

    def sites(self) -> list[Site]:
        for file, root in self.roots.items():
            for call in below(root, "call_expression"):
                self.call(call)
            if file.startswith("smt/"):
                self.proof_rules(root)
            for branch in below(root, "if_expression"):
                otherwise = branch.child_by_field_name("alternative")
                if is_refusal(last(part(branch, "consequence"))):
                    self.weaken(part(branch, "condition"), False)
                elif otherwise and is_refusal(last(otherwise)):
                    self.weaken(part(branch, "condition"), True)
        return sorted(self.found.values(), key=lambda site: (site.file, site.node.start_byte))

    def proof_rules(self, root: Node) -> None:
        """These are called through a table, and refuse by giving false or nothing."""
        for function in below(root, "function_item"):
            if text(function.child_by_field_name("return_type")) == "Checked<bool>":
                self.definition(text(part(function, "name")), part(function, "body"), True, whole=True)
        for call in below(root, "call_expression"):
            if callee(call) in ("then", "then_some"):
                self.weaken(part(part(call, "function"), "value"), True)
            elif callee(call) == "filter":
                self.follow(arguments(call)[0], True, True)

    def file(self, node: Node) -> str:
        root = around(node, "source_file")
        assert root
        return self.files[root.id]

    def add(self, node: Node, changes: list[str], edits: list[tuple[int, int, str]]) -> None:
        item = around(node, "function_item", "static_item", "const_item")
        name = text(item and part(item, "name"))
        site = Site(self.file(node), name, " ".join(text(node).split()), changes, node, edits)
        self.found.setdefault((node.id, changes[0]), site)

    def wrap(self, node: Node, change: str, opening: str) -> None:
        self.add(node, [change], [(node.start_byte,) * 2 + (SWITCH + opening,), (node.end_byte,) * 2 + (")",)])

    def named(self, name: str, user: Node, returns: re.Pattern[str]) -> list[Node]:
        """The functions that a name may mean: those in the nearest of the same file, folder and crate."""
        fitting = [
            function
            for function in self.functions.get(name, [])
            if returns.fullmatch(text(function.child_by_field_name("return_type")))
        ]
        home = self.file(user)
        for start in (home, home.split("/")[0]):
            if near := [function for function in fitting if self.file(function).startswith(start)]:
                return near
        return [function for function in fitting if text(function).startswith("pub")]

    def can_refuse(self, function: Node, depth: int = 3) -> bool:
        calls = below(function, "call_expression") if depth else []
        inner = (each for call in calls for each in self.named(callee(call), call, CHECKS))
        return bool(REFUSES.search(text(function))) or any(self.can_refuse(each, depth - 1) for each in inner)

    def is_subcheck(self, call: Node) -> bool:
        return any(map(self.can_refuse, self.named(callee(call), call, CHECKS)))

    def call(self, call: Node) -> None:
        name, scope = callee(call), around(call, "function_item", "closure_expression")
        is_in_a_check = CHECKS.fullmatch(text(scope and scope.child_by_field_name("return_type")))
        is_refusing_arm = is_refusal(call) and call.parent and call.parent.type == "match_arm"
        if name in ("require", "sure", "defined"):
            self.weaken(arguments(call)[0], True)
        elif name == "filter" and is_demanded(call):
            self.follow(arguments(call)[0], True, True)
        elif (is_refusing_arm and is_in_a_check) or (not is_value(call) and self.is_subcheck(call)):
            self.wrap(call, "dropped", "dropped({}, ")

    def weaken(self, node: Node, accepts: bool, whole: bool = True) -> None:
        """Pushes a truth value towards `accepts`. Without `whole`, something around it already forces all of it."""
        inner = members(node)
        operator = text(node.child_by_field_name("operator"))
        if node.type == "parenthesized_expression":
            return self.weaken(inner[0], accepts, whole)
        if node.type == "unary_expression" and text(node).startswith("!"):
            return self.weaken(inner[0], not accepts, whole)
        if node.type == "let_chain":
            if inner[-1].type != "let_condition" and not accepts:
                self.weaken(inner[-1], accepts)
            return
        if operator == ("&&" if accepts else "||"):
            for side in inner:
                self.weaken(side, accepts)
            return
        if node.type == "let_condition":
            if callee(value := part(node, "value")) in ("find", "position") and len(arguments(value)) == 1:
                self.follow(arguments(value)[0], accepts, True)
            return
        if text(node) == str(accepts).lower():
            return
        if whole:
            self.wrap(node, str(accepts).lower(), f"forced({{}}, {str(accepts).lower()}, ")
        if operator in ("&&", "||"):
            for side in inner:
                self.weaken(side, accepts, False)
        elif (operator, accepts) in COMPARISONS:
            self.compare(node, *COMPARISONS[operator, accepts])
        else:
            self.follow(node, accepts, False)

    def compare(self, node: Node, function: str, changes: list[str]) -> None:
        operator = part(node, "operator")
        opening = "!" * function.startswith("!") + SWITCH + function.lstrip("!") + "({}, &("
        edits = [(node.start_byte,) * 2 + (opening,), (operator.start_byte, operator.end_byte, "), &(")]
        self.add(node, changes, [*edits, (node.end_byte, node.end_byte, "))")])

    def follow(self, node: Node, accepts: bool, whole: bool, fallible: bool = False) -> None:
        """Goes to where a value comes from: branches, closures, local names and the crate's predicates."""
        name = callee(node)
        if node.type == "try_expression":
            self.follow(members(node)[0], accepts, whole, True)
        elif node.type == "closure_expression":
            self.result(part(node, "body"), accepts, whole, fallible or "?" in text(node) or "Ok(" in text(node))
        elif node.type == "block":
            if node.named_children and (end := last(node)):
                self.result(end, accepts, whole, fallible)
        elif node.type == "match_expression":
            for arm in members(part(node, "body")):
                self.result(part(arm, "value"), accepts, True, fallible)
        elif node.type == "if_expression":
            for side in ("consequence", "alternative"):
                if (branch := node.child_by_field_name(side)) and (end := last(branch)):
                    self.result(end, accepts, True, fallible)
        elif node.type == "identifier":
            self.definition(text(node), node, accepts)
        elif name in ("all", "any", "is_some_and", "is_ok_and", "is_none_or") and len(arguments(node)) == 1:
            self.follow(arguments(node)[0], accepts, name not in ("all", "any") and accepts != (name == "is_none_or"))
            if name == ("all" if accepts else "any") and part(node, "function").type == "field_expression":
                method, start = part(part(node, "function"), "field"), part(node, "arguments").start_byte + 1
                self.add(node, ["any" if accepts else "all"], [(method.start_byte, start, f"weak_{name}({{}}, ")])
        elif name:
            self.definition(name, node, accepts)

    def result(self, node: Node, accepts: bool, whole: bool, fallible: bool) -> None:
        """As `weaken`, for what a function or a branch gives, which may be in `Ok` or `Some`."""
        if callee(node) in ("Ok", "Some"):
            self.weaken(arguments(node)[0], accepts, whole)
        elif fallible or node.type in ("block", "match_expression", "if_expression"):
            self.follow(node, accepts, whole, fallible)
        else:
            self.weaken(node, accepts, whole)

    def definition(self, name: str, user: Node, accepts: bool, whole: bool = False) -> None:
        scope = around(user, "function_item")
        lets = below(scope, "let_declaration") if scope else []
        earlier = [each for each in lets if text(part(each, "pattern")) == name and each.end_byte <= user.start_byte]
        for source in earlier[-1:] or self.named(name, user, PREDICATES):
            if (source.id, accepts, whole) in self.followed:
                continue
            self.followed.add((source.id, accepts, whole))
            if source.type == "function_item":
                fallible = text(part(source, "return_type")) != "bool"
                self.follow(part(source, "body"), accepts, whole, fallible)
            elif value := source.child_by_field_name("value"):
                self.weaken(value, accepts, False)
            for branch in below(source, "if_expression"):
                body = text(part(branch, "consequence"))
                if re.fullmatch(rf"{{\s*return (Ok\()?{str(not accepts).lower()}\)?;\s*}}", body):
                    self.weaken(part(branch, "condition"), False)
        for update in below(scope, "compound_assignment_expr") if scope else []:
            if text(part(update, "left")) == name and text(part(update, "operator")) == ("&=" if accepts else "|="):
                self.weaken(part(update, "right"), accepts)


def rewritten(source: bytes, sites: list[Site]) -> tuple[bytes, list[tuple[int, int, Site]]]:
    """The source with the wrappers in it, and where each of them lies."""
    edits = []
    for order, site in enumerate(sites):
        size = (site.node.end_byte - site.node.start_byte, -order)
        for start, end, new in site.edits:
            # At one place, inner wrappers close first and open last.
            rank = (0, *size) if start == site.node.end_byte else (1, -size[0], order)
            edits.append((start, rank, end, new.format(site.number).encode(), order))
    output, done = bytearray(), 0
    spans: dict[int, tuple[int, int, Site]] = {}
    for start, _, end, inserted, order in sorted(edits):
        output += source[done:start]
        first = spans[order][0] if order in spans else len(output)
        output += inserted
        spans[order], done = (first, len(output), sites[order]), end
    imports = b"\nuse crate::switch::Quantifiers as _;\n"
    return bytes(output + source[done:] + imports), list(spans.values())
