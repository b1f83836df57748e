extern "C" __device__ void twice(float *Result, float X) { *Result = 2 * X; }
