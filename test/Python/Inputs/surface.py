"""Prints each public name of the package, with the parameters of what can be called."""

import inspect

import nvvmify.numba
import nvvmify.triton


def parameters(function):
    signature = inspect.signature(function)
    bare = [each.replace(annotation=each.empty) for each in signature.parameters.values()]
    return str(signature.replace(parameters=bare, return_annotation=signature.empty))


def show(name, value):
    print(name + (parameters(value) if inspect.isfunction(value) else ""))


for module in (nvvmify, nvvmify.numba, nvvmify.triton):
    for name in module.__all__:
        value = getattr(module, name)
        show(f"{module.__name__}.{name}", value)
        members = {}
        for base in reversed(getattr(value, "__mro__", ())):
            if base.__module__.startswith("nvvmify"):
                members |= inspect.get_annotations(base) | vars(base)
        for member in sorted(members):
            if not member.startswith("_") or member == "__init__":
                found = getattr(value, member, None)
                show(f"    {member}", getattr(found, "__func__", found))
