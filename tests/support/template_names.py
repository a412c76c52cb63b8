"""Finding the names in templates that stand for nothing, on branches that never ran too."""

import types
import typing
from collections.abc import Mapping
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

from jinja2 import nodes

_JINJAS_OWN = {"loop", "caller", "self", "super", "request"}


@cache
def _parsed(env, name):
    return env.parse(env.loader.get_source(env, name)[0])


@cache
def members(kind):
    """A type's attributes, with their types where they are declared."""
    hints = dict.fromkeys(dir(kind), Any)
    for name in list(hints):
        if isinstance(member := getattr(kind, name, None), property):
            hints[name] = get_type_hints(member.fget).get("return", Any)
    return hints | get_type_hints(kind)


def _options(kind):
    is_union = get_origin(kind) in (typing.Union, types.UnionType)
    return [each for each in get_args(kind) if each is not type(None)] if is_union else [kind]


def _is_ours(kind):
    return isinstance(kind, type) and kind.__module__.startswith("companion.")


class Reader:
    """Follows a page through what it extends, includes and imports, knowing its fields' types."""

    def __init__(self, env, slug):
        self.env, self.slug, self.faults, self.read = env, slug, set(), set()
        self._including = set()

    def page(self, template, fields):
        self._template(template, dict(fields))

    def _template(self, name, scope):
        self.read.add(name)
        tree = _parsed(self.env, name)
        scope |= {macro.name: Any for macro in tree.find_all(nodes.Macro)}
        # Blocks are drawn last, and see every name that was set outside them.
        for node in tree.body:
            if not isinstance(node, nodes.Block):
                self._visit(node, scope, name)
        for node in tree.body:
            if isinstance(node, nodes.Block):
                self._visit(node, dict(scope), name)

    def _visit(self, node, scope, file):
        """The node's type, or Any."""

        def visit(child, scope=scope):
            return self._visit(child, scope, file)

        match node:
            case nodes.Name(name=name):
                if name not in scope.keys() | self.env.globals.keys() | _JINJAS_OWN:
                    self.faults.add(f"{file}:{node.lineno} {name}")
                return scope.get(name, Any)
            case nodes.Filter(name="default"):
                return Any
            case nodes.Getattr():
                return self._attribute(visit(node.node), node, file)
            case nodes.Getitem():
                owner, _ = visit(node.node), visit(node.arg)
                return get_args(owner)[-1] if get_origin(owner) in (dict, list) else Any
            case nodes.Call(node=nodes.Name(name="url_for" | "post_to"), args=[endpoint, *_]):
                if endpoint.value not in self.env.app.view_functions:
                    self.faults.add(f"{file}:{node.lineno} {endpoint.value}")
            case nodes.Assign():
                return _bind(node.target, visit(node.node), scope)
            case nodes.AssignBlock():
                _bind(node.target, Any, scope)
            case nodes.For():
                items, inner = visit(node.iter), dict(scope)
                is_sequence = get_origin(items) in (list, tuple)
                _bind(node.target, get_args(items)[0] if is_sequence else Any, inner)
                for child in (*filter(None, [node.test]), *node.body, *node.else_):
                    visit(child, inner)
                return Any
            case nodes.Macro() | nodes.CallBlock():
                scope = scope | {argument.name: Any for argument in node.args}
            case nodes.Import() | nodes.FromImport():
                self._template(node.template.value, exports := {})
                scope |= (
                    {node.target: exports}
                    if isinstance(node, nodes.Import)
                    else {name: exports[name] for name in node.names}
                )
            case nodes.Extends():
                self._template(node.template.value, scope)
            case nodes.Include():
                for name in set(self._included(node.template)) - self._including:
                    self._including.add(name)  # a game's art imports the macro that includes it
                    self._template(name, dict(scope))
                    self._including.remove(name)
        for child in node.iter_child_nodes():
            visit(child, scope)
        return Any

    def _attribute(self, owner, node, file):
        kinds = _options(owner)
        if isinstance(owner, Mapping):  # a file of macros
            known = owner
        elif all(map(_is_ours, kinds)):
            known = {name: kind for each in kinds for name, kind in members(each).items()}
        else:
            return Any
        if node.attr not in known:
            self.faults.add(f"{file}:{node.lineno} .{node.attr}")
        return known.get(node.attr, Any)

    def _included(self, name):
        """A name that is worked out is this game's file, or one of the parts of its screen."""
        if isinstance(name, nodes.Const):
            return [name.value]
        if isinstance(name, nodes.List):
            return [each for choice in name.items for each in self._included(choice)]
        first, last = name.nodes[0].value, name.nodes[-1].value
        names = self.env.list_templates()
        if first == "games/":
            return [each for each in names if each == f"games/{self.slug}{last}"]
        choices = {each.value for each in name.nodes[1].find_all(nodes.Const)}
        if any(each.name == "phase" for each in name.find_all(nodes.Name)):
            choices |= {"deal", "night", "day"}
        return [f"{first}{choice}{last}" for choice in choices]


def _bind(target, kind, scope):
    for name in [target] if isinstance(target, nodes.Name) else target.find_all(nodes.Name):
        scope[name.name] = kind if name is target else Any
