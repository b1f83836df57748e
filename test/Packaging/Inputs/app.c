/* Writes the embedded cubin to standard output. */

#include "kernels.h"

#include <nvvmify/nvvmify.h>
#include <stdio.h>

int main(void) {
  fprintf(stderr, "nvvmify %s\n", nvvmify_version());
  return fwrite(kernels, sizeof(kernels), 1, stdout) != 1;
}
