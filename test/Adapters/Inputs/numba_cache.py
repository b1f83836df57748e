import sys

import numpy
import nvvmify.numba
from numba import cuda

if sys.argv[1] == "ours":
    nvvmify.numba.enable()


@cuda.jit(cache=True)
def double(x):
    x[cuda.grid(1)] *= 2


x = numpy.ones(256)
double[128, 2](x)
assert (x == 2).all()
hits = sum(double.stats.cache_hits.values())
print(f"{sys.argv[1]}: hits {hits}, adapts {'double' in nvvmify.numba.adapt_report()}")
