extern "C" __attribute__((device)) double __nv_exp(double);
extern "C" __attribute__((device)) float __nv_expf(float);
extern "C" int cudaConfigureCall(int, int, unsigned long = 0, void * = 0);

extern "C" __attribute__((global)) void k(double *D, float *F) {
  *D = __nv_exp(*D);
  *F = __nv_expf(*F);
}
