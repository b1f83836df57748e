#include <cstdio>
#include <string>

float scale(float X);

int main(int, char **Arguments) {
  std::printf("result %f\n", scale(std::stof(Arguments[1])));
}
