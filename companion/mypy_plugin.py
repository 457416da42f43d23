"""A mypy plug-in that checks the fields named in `replace`, `table.change` and their like.

Each takes `**keywords`, so without it a misspelt field is found only when that line runs.
"""

from collections.abc import Callable
from functools import partial

from mypy.checker import TypeChecker
from mypy.expandtype import expand_type_by_instance
from mypy.maptype import map_instance_to_supertype
from mypy.nodes import ARG_NAMED_OPT, ARG_POS, Var
from mypy.plugin import FunctionSigContext, MethodSigContext, Plugin
from mypy.types import FunctionLike, Instance, Type, TypeVarType, get_proper_type
from mypy.typevars import fill_typevars

_TABLE, _SCREEN = "companion.table.core.Table", "companion.table.core.Screen"


def _with_fields(
    context: FunctionSigContext | MethodSigContext, struct: Type | None, positional: int = 0
) -> FunctionLike:
    """Return the signature with the struct's fields in place of its `**keywords`."""
    signature, struct = context.default_signature, get_proper_type(struct)
    if isinstance(struct, TypeVarType):
        struct = get_proper_type(struct.upper_bound)
    if not isinstance(struct, Instance):
        return signature
    fields: dict[str, Type] = {}
    for owner in struct.type.mro:
        for name, entry in owner.names.items():
            node = entry.node
            if isinstance(node, Var) and node.type and not node.is_classvar and name[0] != "_":
                within = map_instance_to_supertype(struct, owner)
                fields.setdefault(name, expand_type_by_instance(node.type, within))
    return signature.copy_modified(
        arg_types=[*signature.arg_types[:positional], *fields.values()],
        arg_kinds=[ARG_POS] * positional + [ARG_NAMED_OPT] * len(fields),
        arg_names=[*signature.arg_names[:positional], *fields],
    )


def _replace(context: FunctionSigContext) -> FunctionLike:
    given = context.args[0]
    return _with_fields(context, context.api.get_expression_type(given[0]) if given else None, 1)


def _change(context: MethodSigContext) -> FunctionLike:
    """The screen that is changed is the one whose method makes the call."""
    assert isinstance(context.api, TypeChecker)
    owner = context.api.scope.enclosing_class(context.api.scope.top_level_function())
    if owner is None or not owner.has_base(_SCREEN):
        context.api.fail("Call table.change only in a method of a screen", context.context)
        return context.default_signature
    return _with_fields(context, fill_typevars(owner))


def _part(field: str, context: MethodSigContext) -> FunctionLike:
    table = get_proper_type(context.type)
    return _with_fields(context, table.type[field].type if isinstance(table, Instance) else None)


_METHODS: dict[str, Callable[[MethodSigContext], FunctionLike]] = {
    f"{_TABLE}.change": _change,
    f"{_TABLE}.remember": partial(_part, "memory"),
    f"{_TABLE}.with_current": partial(_part, "current"),
    f"{_TABLE}.with_input": partial(_part, "input"),
}


class _StructFields(Plugin):
    def get_function_signature_hook(
        self, fullname: str
    ) -> Callable[[FunctionSigContext], FunctionLike] | None:
        return _replace if fullname == "msgspec.structs.replace" else None

    def get_method_signature_hook(
        self, fullname: str
    ) -> Callable[[MethodSigContext], FunctionLike] | None:
        return _METHODS.get(fullname)


def plugin(version: str) -> type[Plugin]:
    return _StructFields
