// NVRTC takes many minutes over this, as it instantiates a million classes.
template <int Depth, int Path> struct Tree {
  static constexpr unsigned Sum =
      Tree<Depth - 1, 2 * Path>::Sum + Tree<Depth - 1, 2 * Path + 1>::Sum;
};
template <int Path> struct Tree<0, Path> {
  static constexpr unsigned Sum = Path;
};
__global__ void slow(unsigned *Out) { *Out = Tree<20, 1>::Sum; }
