"""Prints a module that calls the generic intrinsics on vectors, and the constrained ones.

Each row gives a prefix, names, and a signature that starts with the result. A letter stands for a
type, and for the function's parameter of that type; anything else is an argument as it stands.
"""

TYPES = {
    "V": "<4 x i32>",
    "L": "<4 x i64>",
    "H": "<4 x half>",
    "F": "<4 x float>",
    "D": "<4 x double>",
    "M": "<4 x i1>",
    "P": "<4 x ptr>",
    "b": "i1",
    "i": "i32",
    "l": "i64",
    "f": "float",
    "d": "double",
    "p": "ptr",
}
SATURATING = "sadd.sat uadd.sat ssub.sat usub.sat"
EXTREMES = "smin smax umin umax"
FLOAT_EXTREMES = "minnum maxnum minimum maximum"
ROUNDINGS = "ceil floor round roundeven rint nearbyint"
REDUCTIONS = f"add mul and or xor {EXTREMES}"
FLOAT_REDUCTIONS = "fmax fmin fmaximum fminimum"
MATH = "sqrt sin cos tan asin acos atan sinh cosh tanh exp exp2 log log2 log10"
STRICT = 'metadata !"fpexcept.strict"'
ROUNDED = f'metadata !"round.dynamic",{STRICT}'
CONSTRAINED = "experimental.constrained."

ROWS = [
    ("", "bswap bitreverse ctpop", "V,V"),
    ("", "abs ctlz cttz", "V,V,i1 0"),
    ("", f"{EXTREMES} {SATURATING} sshl.sat ushl.sat clmul expect", "V,V,V"),
    ("", "scmp ucmp", "V,L,L"),
    ("", "fshl fshr", "V,V,V,V"),
    ("", "smul.fix umul.fix sdiv.fix udiv.fix", "V,V,V,i32 3"),
    ("", "smul.fix.sat umul.fix.sat sdiv.fix.sat udiv.fix.sat", "V,V,V,i32 3"),
    *[("", f"s{name}.with.overflow u{name}.with.overflow", "VM,V,V") for name in ("add", "sub")],
    ("", "smul.with.overflow umul.with.overflow", "VM,V,V"),
    ("", f"{MATH} exp10 {ROUNDINGS} trunc fabs canonicalize arithmetic.fence", "F,F"),
    ("", f"{FLOAT_EXTREMES} minimumnum maximumnum copysign pow atan2", "F,F,F"),
    ("", "fma fmuladd", "F,F,F,F"),
    ("", "sincos sincospi modf", "FF,F"),
    ("", "frexp", "FV,F"),
    ("", "ldexp", "F,F,V"),
    ("", "powi", "F,F,i"),
    ("", "lround llround lrint llrint fptosi.sat fptoui.sat", "L,F"),
    ("", "fptrunc.round", 'H,F,metadata !"round.upward"'),
    ("", "is.fpclass", "M,F,i32 3"),
    ("", "ptrmask", "P,P,L"),
    ("vector.reduce.", REDUCTIONS, "i,V"),
    ("vector.reduce.", FLOAT_REDUCTIONS, "f,F"),
    ("vector.reduce.", "fadd fmul", "f,f,F"),
    ("experimental.vector.histogram.", "add uadd.sat umin umax", ",P,i,M"),
    ("matrix.column.major.", "load", "F,p,l,i1 0,i32 2,i32 2"),
    ("matrix.column.major.", "store", ",F,p,l,i1 0,i32 2,i32 2"),
    ("vp.", "add sub mul sdiv udiv srem urem ashr lshr shl or and xor", "V,V,V,M,i"),
    ("vp.", f"{EXTREMES} {SATURATING}", "V,V,V,M,i"),
    ("vp.", "bswap bitreverse ctpop", "V,V,M,i"),
    ("vp.", "abs ctlz cttz", "V,V,i1 0,M,i"),
    ("vp.", "fshl fshr", "V,V,V,V,M,i"),
    ("vp.", f"fadd fsub fmul fdiv frem copysign {FLOAT_EXTREMES}", "F,F,F,M,i"),
    ("vp.", f"fneg fabs sqrt {ROUNDINGS} roundtozero", "F,F,M,i"),
    ("vp.", "fma fmuladd", "F,F,F,F,M,i"),
    ("vp.", "lrint llrint fptoui fptosi", "L,F,M,i"),
    ("vp.", "uitofp sitofp", "F,V,M,i"),
    ("vp.", "zext sext", "L,V,M,i"),
    ("vp.", "trunc", "V,L,M,i"),
    ("vp.", "fptrunc", "F,D,M,i"),
    ("vp.", "fpext", "D,F,M,i"),
    ("vp.", "ptrtoint", "L,P,M,i"),
    ("vp.", "inttoptr", "P,L,M,i"),
    ("vp.", "select merge", "V,M,V,V,i"),
    ("vp.", "fcmp", 'M,F,F,metadata !"oeq",M,i'),
    ("vp.", "icmp", 'M,V,V,metadata !"eq",M,i'),
    ("vp.", "is.fpclass", "M,F,i32 3,M,i"),
    ("vp.", "load", "V,p,M,i"),
    ("vp.", "gather", "V,P,M,i"),
    ("vp.reduce.", REDUCTIONS, "i,i,V,M,i"),
    ("vp.reduce.", f"fadd fmul {FLOAT_REDUCTIONS}", "f,f,F,M,i"),
    (CONSTRAINED, "fadd fsub fmul fdiv frem pow atan2", f"f,f,f,{ROUNDED}"),
    (CONSTRAINED, f"{MATH} rint nearbyint", f"f,f,{ROUNDED}"),
    (CONSTRAINED, "fma fmuladd", f"F,F,F,F,{ROUNDED}"),
    (CONSTRAINED, "powi ldexp", f"f,f,i,{ROUNDED}"),
    (CONSTRAINED, "lrint llrint", f"l,f,{ROUNDED}"),
    (CONSTRAINED, "sitofp uitofp", f"f,l,{ROUNDED}"),
    (CONSTRAINED, "fptrunc", f"f,d,{ROUNDED}"),
    (CONSTRAINED, "ceil floor round roundeven trunc", f"f,f,{STRICT}"),
    (CONSTRAINED, FLOAT_EXTREMES, f"f,f,f,{STRICT}"),
    (CONSTRAINED, "lround llround fptosi fptoui", f"l,f,{STRICT}"),
    (CONSTRAINED, "fpext", f"d,f,{STRICT}"),
    (CONSTRAINED, "fcmp fcmps", f'b,f,f,metadata !"olt",{STRICT}'),
]


def typed(argument):
    return f"{TYPES[argument]} %{argument}" if argument in TYPES else argument


for prefix, names, signature in ROWS:
    letters, *arguments = signature.split(",")
    result = ", ".join(TYPES[letter] for letter in letters) or "void"
    if len(letters) > 1:
        result = f"{{{result}}}"
    parameters = "".join(f", {typed(letter)}" for letter in TYPES if letter in arguments)
    strict = "strictfp" if prefix == CONSTRAINED else ""
    for name in names.split():
        function = f"call_{prefix}{name}".replace(".", "_")
        call = f"call {result} @llvm.{prefix}{name}({', '.join(map(typed, arguments))}) {strict}"
        print(f"; CHECK: .func {function}(")
        print(f"define void @{function}(ptr %out{parameters}) {strict} {{")
        print(f"%r = {call}\nstore {result} %r, ptr %out" if letters else call)
        print("ret void\n}")
