"""Prints a module that calls C's math functions, in float and in double."""

FUNCTIONS = {
    "X X": "acos acosh asin asinh atan atanh cbrt ceil cos cosh cospi erf erfc exp exp10 exp2 "
    "expm1 fabs floor j0 j1 lgamma log log10 log1p log2 logb nearbyint rint round roundeven "
    "rsqrt sin sinh sinpi sqrt tan tanh tgamma trunc y0 y1",
    "X X X": "atan2 copysign fdim fmax fmin fmod hypot nextafter pow remainder",
    "X X X X": "fma",
    "X X i32": "ldexp scalbn",
    "X i32 X": "jn yn",
    "i32 X": "ilogb",
    "i64 X": "llrint llround lrint lround",
    "X X ptr": "frexp modf",
    "X X X ptr": "remquo",
    "void X ptr ptr": "sincos sincospi",
}

for signature, names in FUNCTIONS.items():
    for float_type, suffix in ("float", "f"), ("double", ""):
        result, *types = signature.replace("X", float_type).split()
        arguments = ", ".join(f"{type_} %a{index}" for index, type_ in enumerate(types))
        for name in names.split():
            print(f"declare {result} @{name}{suffix}({arguments})")
            print(f"define void @call_{name}{suffix}(ptr %out, {arguments}) {{")
            call = f"call {result} @{name}{suffix}({arguments})"
            print(call if result == "void" else f"%r = {call}\nstore {result} %r, ptr %out")
            print("ret void\n}")
