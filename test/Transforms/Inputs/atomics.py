"""Prints a test of atomic operations for the arch with the given number.

The expected PTX follows NVIDIA's PTX ABI for C++ atomics: an ordering is a qualifier, but for
seq_cst, which is `fence.sc` before an access that at most acquires. Operations on i32 appear with
every ordering and scope. Every other pair of operation and type takes the next combination.
"""

import itertools
import sys

SM = int(sys.argv[1])
SCOPES = {
    "": "sys",
    "device": "gpu",
    "cluster": "cluster" if SM >= 90 else "gpu",
    "block": "cta",
    "singlethread": "cta",
}
QUALIFIERS = {
    "unordered": "relaxed",
    "monotonic": "relaxed",
    "acquire": "acquire",
    "release": "release",
    "acq_rel": "acq_rel",
    "seq_cst": "acquire",
}
ORDERINGS = {
    "load": ["unordered", "monotonic", "acquire", "seq_cst"],
    "store": ["unordered", "monotonic", "release", "seq_cst"],
    "fence": ["acquire", "release", "acq_rel", "seq_cst"],
}
SPACES = {0: "", 1: ".global", 3: ".shared"}
INTEGERS = {f"i{bits}": bits for bits in (8, 16, 32, 64, 128)}
FLOATS = {"half": 16, "bfloat": 16, "float": 32, "double": 64}
PAIRS = {f"<2 x {name}>": 2 * bits for name, bits in FLOATS.items()}
BITS = {**INTEGERS, **FLOATS, **PAIRS, "ptr": 64}
WORD_OPERATIONS = {
    **{"add": "add.u", "sub": "add.u", "and": "and.b", "or": "or.b", "xor": "xor.b"},
    **{"max": "max.s", "min": "min.s", "umax": "max.u", "umin": "min.u"},
}
FLOAT_ADDITIONS = {
    "float": "f32",
    "double": "f64",
    "half": "noftz.f16",
}
if SM >= 90:
    FLOAT_ADDITIONS["bfloat"] = "noftz.bf16"


def suffix(operation, type_):
    """The end of the opcode. What PTX lacks is a loop around `cas` on at least a word."""
    bits = BITS[type_]
    if operation in ("load", "store"):
        return f"b{bits}"
    if operation == "cmpxchg" and bits >= 16:
        return f"cas.b{bits}"
    if operation == "xchg" and bits >= 32:
        return f"exch.b{bits}"
    if operation in WORD_OPERATIONS and bits in (32, 64):
        return f"{WORD_OPERATIONS[operation]}{bits}"
    if operation in ("uinc_wrap", "udec_wrap") and bits == 32:
        return f"{operation[1:4]}.u32"
    if operation in ("fadd", "fsub") and type_ in FLOAT_ADDITIONS:
        return f"add.{FLOAT_ADDITIONS[type_]}"
    return f"cas.b{max(bits, 32)}"


def expected(operation, type_, ordering, scope, space):
    level = SCOPES[scope]
    if scope != "singlethread":
        if ordering == "seq_cst":
            yield f"fence.sc.{level};"
        elif operation == "fence":
            yield f"fence.acq_rel.{level};"
    if operation == "fence":
        return
    opcode = {"load": "ld", "store": "st"}.get(operation, "atom")
    qualifier = "relaxed" if (opcode, ordering) == ("st", "seq_cst") else QUALIFIERS[ordering]
    model = f".{qualifier}.{level}"
    if opcode == "atom" and model == ".relaxed.gpu":
        # That is PTX's default. CUDA 13.2 gives its own `cas` the widest scope, which is safe.
        scopes = ".gpu|.sys" if suffix(operation, type_).startswith("cas") else ".gpu"
        model = "{{(.relaxed)?(" + scopes + ")?}}"
    yield f"{opcode}{model}{SPACES[space]}.{suffix(operation, type_)}"


def instruction(operation, type_, model, pointer):
    align = f"align {BITS[type_] // 8}"
    if operation == "fence":
        return f"fence {model}\n  ret {type_} %v"
    if operation == "store":
        return f"store atomic {type_} %v, {pointer} {model}, {align}\n  ret {type_} %v"
    if operation == "load":
        text = f"load atomic {type_}, {pointer} {model}, {align}"
    elif operation == "cmpxchg":
        text = f"cmpxchg {pointer}, {type_} %v, {type_} %w {model} monotonic\n"
        text += f"  %r = extractvalue {{{type_}, i1}} %pair, 0"
        return f"%pair = {text}\n  ret {type_} %r"
    else:
        text = f"atomicrmw {operation} {pointer}, {type_} %v {model}"
    return f"%r = {text}\n  ret {type_} %r"


def models(operation):
    orderings = ORDERINGS.get(operation, list(QUALIFIERS)[1:])
    return list(itertools.product(orderings, SCOPES))


def cases():
    for operation in ("add", "cmpxchg", "load", "store", "fence"):
        for model in models(operation):
            yield operation, "i32", model
    loops = ["nand", "uinc_wrap", "udec_wrap", "usub_cond", "usub_sat"]
    pairs = [
        *itertools.product([*WORD_OPERATIONS, *loops], INTEGERS),
        *itertools.product(["cmpxchg"], [*INTEGERS, "ptr"]),
        *itertools.product(["xchg", "load", "store"], [*INTEGERS, *FLOATS, "ptr"]),
        *itertools.product(
            ["fadd", "fsub", "fmax", "fmin", "fmaximum", "fminimum"], [*FLOATS, *PAIRS]
        ),
    ]
    for index, (operation, type_) in enumerate(pairs):
        if BITS[type_] < 128 or SM >= 90 or operation in ("load", "store"):
            yield operation, type_, models(operation)[index * 7 % len(models(operation))]
            # libNVVM itself does some of the relaxed ones, so try all of those.
            if operation not in ORDERINGS:
                yield operation, type_, ("monotonic", "device")


for index, (operation, type_, (ordering, scope)) in enumerate(cases()):
    space = list(SPACES)[index % len(SPACES)]
    pointer = f"ptr addrspace({space}) %p"
    print(f"; CHECK-LABEL: f{index}(")
    for line in expected(operation, type_, ordering, scope, space):
        print(f"; CHECK: {line}")
    print(f"define {type_} @f{index}({pointer}, {type_} %v, {type_} %w) {{")
    print(" ", instruction(operation, type_, f'syncscope("{scope}") {ordering}', pointer))
    print("}")
