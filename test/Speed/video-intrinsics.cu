// Operations on the lanes of a word take a few instructions, and not dozens.

// RUN: %{plugin} && FileCheck %s < %t.ptx

// CHECK-NOT: {{v(sub|set|max|add|avrg)[24]}}
// CHECK: prmt
// CHECK-NOT: mul.lo

extern "C" __global__ void lanes(unsigned *P) {
  P[0] = __vsubss4(P[1], P[2]);
  P[3] = __vcmpne4(P[4], P[5]);
  P[6] = __vmaxu2(P[7], P[8]);
  P[9] = __vavgu4(P[10], P[11]);
}
